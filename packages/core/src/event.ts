import type { ModelError, Usage } from "./model.ts";

export interface Todo {
  content: string;
  status: "pending" | "in_progress" | "completed" | "cancelled";
}

export const isOpenTodo = ({ status }: Todo): boolean => status === "pending" || status === "in_progress";

/** What adapters report as a session runs, for children as for the user's own. */
export type SessionEvent =
  /** This process first meets a user's session, before its first prompt. `transcript` is the host's file, if any. */
  | { type: "opened"; resumed: boolean; transcript?: string }
  /** The host replaced the session's history with a summary. */
  | { type: "compacted" }
  /** The user took back the latest messages, so the model has lost what they told it. */
  | { type: "rewound" }
  /** The model streamed something. `text` is the new part of its answer; reasoning and tool arguments have none. */
  | { type: "output"; text?: string }
  /** One model request ended, and cost this much. */
  | { type: "usage"; usage: Usage }
  /** `timeoutMs` is the call's own limit, when it has one. */
  | { type: "tool-start"; id: string; tool: string; timeoutMs?: number }
  | { type: "tool-end"; id: string }
  /** The session waits for the user, at a permission prompt or a question, until `answered`. */
  | { type: "asking" }
  | { type: "answered" }
  | { type: "todos"; todos: readonly Todo[] }
  /** Sent by omo, not by adapters: a turn ended well, and nothing is left to resume it. */
  | { type: "idle" }
  /** Sent by omo: the agent is at its `maxSteps`, and has no tools until the user writes. */
  | { type: "out-of-steps" }
  /** The session is gone for good. */
  | { type: "closed" };

/** How a turn ended. `reply` is the model's last text. */
export type Ending = { why: "done"; reply: string } | { why: "aborted" } | { why: "error"; error: ModelError };
