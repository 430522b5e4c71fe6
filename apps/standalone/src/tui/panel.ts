import type { Theme } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import type { TaskView, Todo } from "@omo/core";
import { oneLine } from "../printable.ts";
import { isActive, type TaskBoard, taskRows } from "./task-board.ts";
import type { Screen } from "./terminal-user.ts";

const MAX_ROWS = 4;
const TICK_MS = 1000;

export function todoRow({ content, status }: Todo, theme: Theme): string {
  const text = oneLine(content);
  if (status === "in_progress") return theme.fg("accent", `[>] ${text}`);
  if (status === "pending") return `[ ] ${text}`;
  return theme.fg("dim", status === "completed" ? `[x] ${text}` : `[-] ${theme.strikethrough(text)}`);
}

function todoLines(todos: readonly Todo[], theme: Theme): string[] {
  const open = todos.filter(({ status }) => status === "pending" || status === "in_progress");
  if (open.length === 0) return [];
  const heading = theme.fg("dim", `Todos: ${todos.length - open.length} of ${todos.length} done`);
  return [heading, ...open.slice(0, MAX_ROWS).map((todo) => todoRow(todo, theme))];
}

function taskLines(tasks: readonly TaskView[], theme: Theme, width: number): string[] {
  if (tasks.length === 0) return [];
  const active = tasks.filter(isActive);
  const running = active.filter(({ status }) => status === "running");
  const shown = new Set([...new Set([...running, ...active, ...tasks.toReversed()])].slice(0, MAX_ROWS));
  const hints = [active.length > 0 && "esc stops them", "/tasks shows more"].filter(Boolean).join(", ");
  const heading = theme.fg("dim", `Tasks: ${tasks.length - active.length} of ${tasks.length} ended (${hints})`);
  return [
    heading,
    ...taskRows(
      tasks.filter((task) => shown.has(task)),
      theme,
      width,
    ),
  ];
}

/** Above the editor: open todos, and the tasks that have been under way since the user's last message. */
export function showPanel({ ui, conversation }: Screen, board: TaskBoard): void {
  ui.setWidget("omo", (tui) => {
    let todos = conversation.todos();
    let since = Date.now();
    const redraw = (): void => tui.requestRender();
    const clock = setInterval(() => board.all().some(isActive) && redraw(), TICK_MS).unref();
    const unsubscribe = conversation.pi.subscribe((event) => {
      if (event.type === "message_start" && event.message.role === "user") since = Date.now();
      if (event.type === "turn_end") todos = conversation.todos();
    });
    board.watch(redraw);
    return {
      render(width): string[] {
        const tasks = board.all().filter(({ endedAt = since }) => endedAt >= since);
        const lines = [...todoLines(todos, ui.theme), ...taskLines(tasks, ui.theme, width - 1)];
        return lines.map((line) => truncateToWidth(` ${line}`, width, "…"));
      },
      invalidate(): void {},
      dispose(): void {
        clearInterval(clock);
        unsubscribe();
        board.watch(undefined);
      },
    };
  });
}
