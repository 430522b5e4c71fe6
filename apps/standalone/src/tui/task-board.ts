import type { Theme, ThemeColor } from "@earendil-works/pi-coding-agent";
import { formatTokens } from "@earendil-works/pi-coding-agent/modes/interactive/components/footer.js";
import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import { splitModel, type TaskView } from "@omo/core";
import { oneLine } from "../printable.ts";

/** The tasks of this process, as last reported. */
export interface TaskBoard {
  update(task: TaskView): void;
  all(): TaskView[];
  /** One listener at a time: the screen that is open. */
  watch(listener: (() => void) | undefined): void;
}

export const isActive = ({ status }: TaskView): boolean => status === "queued" || status === "running";

export function createTaskBoard(): TaskBoard {
  const tasks = new Map<string, TaskView>();
  let changed: (() => void) | undefined;
  return {
    update(task): void {
      tasks.set(task.id, task);
      changed?.();
    },
    all: () => [...tasks.values()],
    watch(listener): void {
      changed = listener;
    },
  };
}

const COLORS: Record<TaskView["status"], ThemeColor> = {
  queued: "dim",
  running: "accent",
  completed: "success",
  error: "error",
  cancelled: "muted",
  interrupted: "warning",
};
const WIDE_COLUMNS = 120;
const NARROW_NAME_COLUMNS = 18;

export const formatCost = (dollars = 0): string => (dollars ? `$${dollars.toFixed(dollars < 0.1 ? 3 : 2)}` : "");

function elapsed({ startedAt, endedAt = Date.now() }: TaskView): string {
  if (startedAt === undefined) return "";
  const seconds = Math.floor((endedAt - startedAt) / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${String(seconds % 60).padStart(2, "0")}s`;
}

function cellsOf(task: TaskView, theme: Theme, wide: boolean): string[] {
  const { id, status, agent, category, model = "", usage, description, tool, parent } = task;
  const name = (text: string): string => (wide ? text : truncateToWidth(text, NARROW_NAME_COLUMNS, "…"));
  const tokens = usage.input + usage.output;
  return [
    theme.fg(COLORS[status], status),
    theme.fg("dim", wide ? id : ""),
    name((parent ? "└ " : "") + oneLine(category ?? agent)),
    theme.fg("muted", name(oneLine(wide ? model : splitModel(model).model))),
    theme.fg("muted", elapsed(task)),
    theme.fg("muted", tokens ? `${formatTokens(tokens)} tok` : ""),
    theme.fg("muted", formatCost(usage.cost)),
    oneLine(description) + (tool && isActive(task) ? theme.fg("dim", ` · ${oneLine(tool)}`) : ""),
  ];
}

/** A line for each task, in columns: state, id, agent, model, time, tokens, cost and description. */
export function taskRows(tasks: readonly TaskView[], theme: Theme, width: number): string[] {
  const rows = tasks.map((task) => cellsOf(task, theme, width >= WIDE_COLUMNS));
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => visibleWidth(row[column] ?? ""))));
  return rows.map((row) => {
    const cells = row.flatMap((cell, column) =>
      widths[column] ? cell + " ".repeat(widths[column] - visibleWidth(cell)) : [],
    );
    return truncateToWidth(cells.join("  ").trimEnd(), width, "…");
  });
}
