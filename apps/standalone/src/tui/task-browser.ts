import { randomUUID } from "node:crypto";
import type { Theme } from "@earendil-works/pi-coding-agent";
import type { StoredMessage } from "@omo/core";
import { callSummary } from "../call-summary.ts";
import { createArchive } from "../engine/archive.ts";
import { NOTICE_MESSAGE } from "../engine/user-conversation.ts";
import type { Workspace } from "../engine/workspace.ts";
import { printable } from "../printable.ts";
import { showDialog } from "./dialog.ts";
import { isActive, type TaskBoard, taskRows } from "./task-board.ts";
import type { Screen } from "./terminal-user.ts";

const LIST_MARGIN = 6;

function transcript(messages: readonly StoredMessage[], theme: Theme): string {
  const lines = messages.map(({ role, text, tool, input }) => {
    if (role === "tool") return `${theme.bold(printable(tool ?? ""))} ${theme.fg("accent", callSummary(input))}`;
    return role === "user" ? theme.fg("muted", printable(text)) : printable(text);
  });
  return lines.join("\n") || theme.fg("dim", "It has not started yet.");
}

/** `/tasks`: lists the tasks, shows what one was told and has done, and can stop it. */
export async function browseTasks({ ui, conversation }: Screen, board: TaskBoard, workspace: Workspace): Promise<void> {
  for (;;) {
    const tasks = board.all().toReversed();
    if (tasks.length === 0) return ui.notify("No tasks yet. `omo tasks list` has those of earlier runs.");
    const choices = tasks.map(({ id }) => ({ value: id, label: id }));
    const labels = (width: number): string[] =>
      taskRows(board.all().slice(0, tasks.length).reverse(), ui.theme, width - LIST_MARGIN);
    const id = await showDialog(ui, { kind: "question", title: "Tasks", body: "", choices, labels });
    const task = board.all().find((each) => each.id === id);
    if (!task) return;

    const stored = task.session ? await createArchive().read(task.session) : undefined;
    const session = conversation.session();
    const stoppable = isActive(task) && task.owner === session.id;
    const action = await showDialog(ui, {
      kind: "question",
      title: `${task.id} · ${task.status} · ${callSummary(task)}`,
      body: transcript(stored?.messages ?? [], ui.theme),
      choices: [{ value: "back", label: "Back" }, ...(stoppable ? [{ value: "stop", label: "Stop this task" }] : [])],
    });
    if (action !== "stop") continue;
    const access = workspace.consent.access(session, randomUUID(), new AbortController().signal);
    const { text } = await workspace.harness.runTool("background_cancel", { taskId: task.id }, session, access);
    // The agent is waiting for a result that will not come.
    const content = `The user stopped a task. ${text}`;
    return conversation.pi.sendCustomMessage({ customType: NOTICE_MESSAGE, content, display: true });
  }
}
