import { relative } from "node:path";
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import type { Session } from "@omo/core";
import type { Answer } from "@omo/harness/dialogs";
import type { User } from "../engine/user.ts";
import type { UserConversation } from "../engine/user-conversation.ts";
import { oneLine, printable } from "../printable.ts";
import { showDialog } from "./dialog.ts";
import { drawDiff } from "./diff.ts";
import { createTaskBoard, type TaskBoard } from "./task-board.ts";

export interface Screen {
  ui: ExtensionUIContext;
  conversation: UserConversation;
  /** Adds a line to the conversation that the model does not see. */
  say(message: string): void;
}

/** The person at the TUI. It outlives the screen, which is rebuilt for each session. */
export interface TerminalUser extends User {
  tasks: TaskBoard;
  attach(screen: Screen | undefined): void;
}

const REFUSED = "The user denied this call.";

const nameOf = ({ agent, ancestors }: Session): string => (ancestors.length > 0 ? `${agent} (subagent)` : agent);

export function terminalUser(): TerminalUser {
  const tasks = createTaskBoard();
  const waiting: ((screen: Screen) => void)[] = [];
  let current: Screen | undefined;

  function onScreen(show: (screen: Screen) => void): void {
    if (current) show(current);
    else waiting.push(show);
  }

  return {
    tasks,
    attended: true,
    showTask: tasks.update,
    attach(screen): void {
      current = screen;
      // pi draws the session's history after its extensions have started.
      if (screen) setImmediate(() => waiting.splice(0).forEach(onScreen));
    },
    notify(message, level): void {
      onScreen(({ ui, say }) => (level === "warning" ? ui.notify(printable(message), level) : say(printable(message))));
    },
    async wake({ id }, message): Promise<void> {
      const conversation = current?.conversation;
      if (conversation?.session().id !== id) throw new Error("you have left it, so /resume it first.");
      await conversation.pi.waitForIdle();
      await conversation.carryOn(message);
    },
    async approve({ session, question, change }, signal): Promise<Answer> {
      const { ui } = await new Promise<Screen>(onScreen);
      const scopes = question.remember ?? [];
      const preview = change
        ? `\n\n${ui.theme.fg("muted", oneLine(relative(session.cwd, change.path)))}\n${drawDiff(change.diff)}`
        : "";
      const reach = scopes.length > 0 ? `\n\n${ui.theme.fg("dim", `Always covers ${oneLine(scopes.join(", "))}`)}` : "";
      const choice = await showDialog(
        ui,
        {
          kind: "permission",
          title: `${nameOf(session)} needs permission`,
          body: printable(question.ask) + reach + preview,
          choices: [
            { value: "once", label: "Allow once" },
            ...(scopes.length > 0 ? [{ value: "always", label: "Always allow, until omo exits" } as const] : []),
            { value: "deny", label: "Deny" },
            { value: "redirect", label: "Deny, and say what to do instead" },
          ],
        },
        signal,
      );
      if (choice === "once" || choice === "always") return choice;
      const advice = choice === "redirect" ? await ui.input("What should it do instead?", undefined, { signal }) : "";
      return { refusal: advice ? `${REFUSED} They said: ${advice}` : `${REFUSED} Do not try it another way.` };
    },
    async question(session, { question, options }, signal): Promise<string | undefined> {
      const { ui } = await new Promise<Screen>(onScreen);
      const labels = [...options.map(oneLine), "Type an answer"];
      const choices = labels.map((label, index) => ({ value: String(index), label }));
      const dialog = {
        kind: "question",
        title: `${nameOf(session)} asks`,
        body: printable(question),
        choices,
      } as const;
      const choice = await showDialog(ui, dialog, signal);
      if (choice === undefined) return undefined;
      return options[Number(choice)] ?? ((await ui.input(printable(question), undefined, { signal })) || undefined);
    },
  };
}
