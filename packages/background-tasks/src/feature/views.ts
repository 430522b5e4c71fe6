import { errorMessage, type Host } from "@omo/core";
import type { Tasks } from "../tasks.ts";
import type { PaneOptions } from "../tmux/layout.ts";
import type { Panes } from "../tmux/panes.ts";

/** Feeds the host's live view and the tmux panes. Returns the function that closes the panes. */
export function showTasks(
  tasks: Tasks,
  host: Host,
  options: PaneOptions | undefined,
  onProblem: (message: string) => void,
): () => Promise<void> {
  const report = (error: unknown): void => onProblem(`Could not show a task in tmux: ${errorMessage(error)}`);
  const env = options?.env ?? process.env;
  let panes: Promise<Panes> | undefined;

  tasks.subscribe((task, event) => {
    if (event?.type !== "output") host.showTask?.(task);
    if (!options || !env.TMUX || !env.TMUX_PANE || !task.background) return;
    panes ??= import("../tmux/panes.ts").then(({ createPanes }) => createPanes(options, report));
    panes.then(({ show }) => show(task, event)).catch(report);
  });
  return async () => panes?.then(({ close }) => close()).catch(report);
}
