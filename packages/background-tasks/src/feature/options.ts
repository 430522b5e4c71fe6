import type { Actor, Team, ToolContext } from "@omo/core";
import type { TasksOptions } from "../tasks.ts";
import type { PaneOptions } from "../tmux/layout.ts";

export interface TasksFeatureOptions extends Omit<TasksOptions, "store" | "onProblem"> {
  team: Pick<Team, "assign" | "canDelegate" | "targets" | "limitsOf">;
  /** Where records, patches and isolated checkouts go. */
  folder: string;
  /** Where the merge of an isolated task is written down while it is under way, so that a kill can be undone. */
  journal?: string;
  /** How many children may stand between the user's session and the last one, that one included. */
  maxDepth?: number;
  /** Tell a parent when its background task ends. On by default. */
  notices?: boolean;
  /** Add the fix to a bad delegation's error. On by default. */
  retryHints?: boolean;
  /**
   * Turns `load_skills` into the text that goes before the child's brief. It rejects, with a message for the model,
   * when a skill is unknown or denied; nothing is started then. `context` is that of the parent's call.
   */
  loadSkills?(ids: readonly string[], child: Omit<Actor, "id">, context: ToolContext): Promise<string>;
  /** Show background tasks in tmux panes. */
  panes?: PaneOptions;
}
