import { CustomEditor, type ExtensionAPI, keyHint, rawKeyHint, VERSION } from "@earendil-works/pi-coding-agent";
import { matchesKey, Text } from "@earendil-works/pi-tui";
import { type Ending, errorMessage } from "@omo/core";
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

const SLOW_MS = 700;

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

/** Gives `onKey` first claim on the keys pressed in an empty editor. An earlier message comes back as it was typed. */
function showEditor({ ui, conversation }: Screen, onKey: (key: string) => boolean): void {
  class Editor extends CustomEditor {
    override handleInput(key: string): void {
      if (this.getText() !== "" || !onKey(key)) super.handleInput(key);
    }
    override setText(text: string): void {
      super.setText(conversation.asTyped(text));
    }
    override addToHistory(text: string): void {
      super.addToHistory(conversation.asTyped(text));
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
  /** What omo is doing between turns, such as running a command's snippet or a loop's check. */
  const chores = new Set<AbortController>();

  async function chore<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const controller = new AbortController();
    const slow = setTimeout(() => screen.ui.setStatus("omo-chore", "Running a command… esc stops it"), SLOW_MS);
    chores.add(controller);
    try {
      return await work(controller.signal);
    } finally {
      clearTimeout(slow);
      chores.delete(controller);
      screen.ui.setStatus("omo-chore", undefined);
    }
  }

  function stopChores(): void {
    for (const controller of chores) controller.abort();
  }

  /** Not awaited, since pi would hold back the user's next message meanwhile. */
  function stopped(ending: Ending): void {
    if (ending.why === "error" && ending.error.status === 401) {
      user.notify("The provider did not accept your key. Change it with /login, or pick another model.", "warning");
    }
    chore(async (signal) => {
      const next = await harness.onStop(ending, conversation().session(), { signal });
      return signal.aborted ? undefined : next;
    })
      .then((next) => (next === undefined ? undefined : conversation().carryOn(next)))
      .catch((error) => user.notify(errorMessage(error), "warning"));
  }

  function onKey(key: string): boolean {
    if (matchesKey(key, "tab")) {
      void cycleAgent(screen, harness.team);
      return true;
    }
    if (!matchesKey(key, "escape")) return false;
    const { pi: engine, session } = conversation();
    const busy = chores.size > 0 || user.tasks.all().some((task) => isActive(task) && task.owner === session().id);
    stopChores();
    if (busy && engine.isIdle) stopped({ why: "aborted" });
    return busy && engine.isIdle;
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
    showEditor(screen, onKey);
    ui.addAutocompleteProvider((base) => {
      const mentions = withMentions(base, cwd, () => harness.team.targets(conversation().session()).agents);
      return { ...mentions, getSuggestions: withCommands(mentions, harness) };
    });
    user.attach(screen);
    return showAgent(screen);
  });
  pi.on("session_shutdown", () => {
    stopChores();
    user.attach(undefined);
  });
  pi.on("session_tree", () => showPanel(screen, user.tasks));

  pi.on("input", (event) => {
    if (event.source === "extension") return undefined;
    return onInput(screen, harness, event, () =>
      chore(async (signal) => {
        const plan = await conversation().plan(event.text, signal);
        return signal.aborted ? undefined : plan;
      }),
    );
  });
  pi.on("agent_settled", ({ aborted }) => stopped(conversation().ending(aborted)));
}
