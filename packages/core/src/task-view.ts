import type { Usage } from "./model.ts";

/** A delegated task, as a live view shows it. */
export interface TaskView {
  id: string;
  /** The session that delegated it. */
  owner: string;
  /** The task that its owner runs, if any. */
  parent?: string;
  description: string;
  agent: string;
  category?: string;
  model?: string;
  background: boolean;
  status: "queued" | "running" | "completed" | "error" | "cancelled" | "interrupted";
  createdAt: number;
  startedAt?: number;
  endedAt?: number;
  usage: Usage;
  /** The child's session. */
  session?: string;
  /** The tool that it is running. */
  tool?: string;
}
