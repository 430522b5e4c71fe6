import { CustomEditor, type ExtensionAPI, keyHint, rawKeyHint, VERSION } from "@earendil-works/pi-coding-agent";
import { matchesKey, Text } from "@earendil-works/pi-tui";
import type { Ending } from "@omo/core";
import type { UserConversation } from "../engine/user-conversation.ts";
import type { Workspace } from "../engine/workspace.ts";
import { cycleAgent, showAgent } from "./agent-switch.ts";
import { withCommands } from "./command-list.ts";
import { showFooter } from "./footer.ts";
import { onInput } from "./input.ts";
import { withMentions } from "./mentions.ts";
import { showPanel } from "./panel.ts";
import { isActive } from "./task-board.ts";
import { browseTasks } from "./task-browser.ts";
import type { Screen, TerminalUser } from "./terminal-user.ts";
import { INFO_ENTRY, registerViews } from "./tool-views.ts";

function showHeader({ ui }: Screen): void {
  ui.setHeader((_, theme) => {
    const hints = [
      rawKeyHint("/", "commands"),
      rawKeyHint("@", "files, agents"),
      rawKeyHint("!", "shell"),
      keyHint("app.interrupt", "stop"),
      keyHint("app.exit", "exit"),
    ];
    const name = `${theme.bold(theme.fg("accent", "omo"))} ${theme.fg("dim", `v${VERSION}`)}`;
    return new Text(`${name}\n${hints.join(theme.fg("muted", " · "))}`, 1, 1);
  });
}

/** Gives `onKey` first claim on the keys pressed in an empty editor. */
function listenWhileEmpty({ ui }: Screen, onKey: (key: string) => boolean): void {
  class Editor extends CustomEditor {
    override handleInput(key: string): void {
      if (this.getText() !== "" || !onKey(key)) super.handleInput(key);
    }
  }
  ui.setEditorComponent((tui, theme, keys) => new Editor(tui, theme, keys, { embedWorkingStatus: true }));
}

/** omo's part of the TUI, for one of the user's sessions. */
export function tuiExtension(
  pi: ExtensionAPI,
  workspace: Workspace,
  user: TerminalUser,
  conversation: () => UserConversation,
): void {
  const { harness } = workspace;
  let screen: Screen;
  /** Messages whose command is still running. */
  const preparing = new Set<AbortController>();

  async function stopped(ending: Ending): Promise<void> {
    const next = await harness.onStop(ending, conversation().session());
    if (next !== undefined) await conversation().carryOn(next);
  }

  function onKey(key: string): boolean {
    if (matchesKey(key, "escape")) for (const command of preparing) command.abort();
    const stopsTasks = matchesKey(key, "escape") && conversation().pi.isIdle && user.tasks.all().some(isActive);
    if (stopsTasks) void stopped({ why: "aborted" });
    else if (matchesKey(key, "tab")) void cycleAgent(screen, harness.team);
    return stopsTasks || matchesKey(key, "tab");
  }

  registerViews(pi, harness);
  pi.registerMarkdownTransformer((text) => conversation().asTyped(text), { messageTypes: ["user"] });
  pi.registerCommand("tasks", {
    description: "Look into the delegated tasks, or stop one",
    handler: () => browseTasks(screen, user.tasks, workspace),
  });

  pi.on("session_start", (_, { ui, cwd }) => {
    screen = { ui, conversation: conversation(), say: (message) => pi.appendEntry(INFO_ENTRY, message) };
    showHeader(screen);
    showFooter(screen);
    showPanel(screen, user.tasks);
    listenWhileEmpty(screen, onKey);
    ui.addAutocompleteProvider((base) => {
      const mentions = withMentions(base, cwd, () => harness.team.targets(conversation().session()).agents);
      return { ...mentions, getSuggestions: withCommands(mentions, harness) };
    });
    user.attach(screen);
    return showAgent(screen);
  });
  pi.on("session_shutdown", () => user.attach(undefined));
  pi.on("session_tree", () => showPanel(screen, user.tasks));

  pi.on("input", async (event) => {
    if (event.source === "extension") return undefined;
    const mine = new AbortController();
    preparing.add(mine);
    return onInput(screen, harness, event, mine.signal).finally(() => preparing.delete(mine));
  });
  pi.on("agent_settled", ({ aborted }) => stopped(conversation().ending(aborted)));
}
