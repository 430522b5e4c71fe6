import { createHash, randomBytes } from "node:crypto";
import { isRunning } from "@omo/core";
import * as z from "zod";

const time = z.number().min(0).max(8.64e15);

export const recordSchema = z.object({
  id: z.string().regex(/^bg_[a-z0-9]+$/),
  /** Whoever asked for it; in omo, a session. */
  owner: z.string(),
  /** The task that its owner was running, which takes this one with it when it ends. */
  parent: z.string().optional(),
  project: z.string().optional(),
  description: z.string(),
  prompt: z.string().optional(),
  agent: z.string(),
  category: z.string().optional(),
  /** `provider/model`, which picks its queue. */
  model: z.string().optional(),
  background: z.boolean(),
  status: z.enum(["queued", "running", "completed", "error", "cancelled", "interrupted"]),
  createdAt: time,
  startedAt: time.optional(),
  endedAt: time.optional(),
  /** The process that runs it. */
  process: z.object({ pid: z.int().positive(), started: z.string().optional() }),
  /** The child's conversation, which a later task can continue. */
  session: z.string().optional(),
  /** The tool that it is running. */
  tool: z.string().optional(),
  /** The answer of a completed task; for any other, its output so far. */
  result: z.string(),
  /** Why it did not complete. */
  error: z.string().optional(),
  openTodos: z.array(z.string()).optional(),
  usage: z.object({ input: z.number(), output: z.number(), cost: z.number().optional() }),
  /** It is to work in a copy of the project. `isolation` follows once it has begun. */
  isolated: z.boolean().optional(),
  isolation: z
    .object({
      folder: z.string(),
      /** The files whose changes came back. */
      applied: z.array(z.string()).optional(),
      /** Holds the changes that did not come back, for `reason`. */
      patch: z.string().optional(),
      reason: z.string().optional(),
    })
    .optional(),
  /** Its owner knows how it ended. */
  delivered: z.boolean(),
});

export type TaskRecord = z.infer<typeof recordSchema>;
export type TaskStatus = TaskRecord["status"];

export function hasEnded({ status }: Pick<TaskRecord, "status">): boolean {
  return status !== "queued" && status !== "running";
}

/** A stored record as it stands now: a killed process cannot write down that it was interrupted. */
export function asItStands(record: TaskRecord): TaskRecord {
  if (hasEnded(record) || isRunning(record.process, record.createdAt)) return record;
  return { ...record, status: "interrupted", error: "Its process ended.", tool: undefined };
}

/** One owner's ids begin alike, so that its records are found without reading anyone else's. */
export function idPrefix(owner: string): string {
  return `bg_${createHash("sha256").update(owner).digest("hex").slice(0, 4)}`;
}

export function newTaskId(owner: string): string {
  return idPrefix(owner) + randomBytes(5).toString("hex");
}
