import { watch } from "node:fs";
import type { Session, ToolContext, ToolResult } from "@omo/core";
import { hasEnded, type TaskRecord } from "../record.ts";
import { describeTask } from "../report.ts";
import type { Tasks } from "../tasks.ts";
import type { CancelInput, OutputInput } from "./inputs.ts";
import type { Notices } from "./notices.ts";

/** The tools for a task that has been started. */
export interface FollowUp {
  output(input: OutputInput, context: ToolContext): Promise<ToolResult>;
  cancel(input: CancelInput, context: ToolContext): Promise<ToolResult>;
}

interface Parts {
  tasks: Tasks;
  notices: Notices;
  folder: string;
  waiting<Value>(session: Session, work: Promise<Value>): Promise<Value>;
  projectOf(session: Session): string;
}

/** Codex cuts a tool's result at 10,000 tokens. */
const RESULT_BYTES = 30_000;
const CANCELLED_BYTES = 1000;
const DEFAULT_WAIT_MS = 60_000;
const LONGEST_WAIT_MS = 600_000;

export function resultOf(task: TaskRecord, offset?: number): string {
  return describeTask(task, { maxBytes: RESULT_BYTES, offset });
}

export function createFollowUp({ tasks, notices, folder, waiting, projectOf }: Parts): FollowUp {
  const runsHere = ({ id, owner }: TaskRecord): boolean => tasks.active(owner).some((task) => task.id === id);

  function find(id: string, session: Session): TaskRecord {
    const task = tasks.get(id.trim());
    if (task && (task.owner === session.id || task.project === projectOf(session))) return task;
    const own = tasks.list(session.id).slice(-10);
    const known = own.map((each) => `${each.id} (${each.description})`).join(", ");
    throw new Error(`There is no task "${id}". ${known ? `Your latest: ${known}.` : "You have started none."}`);
  }

  function untilEnded(task: TaskRecord, timeoutMs: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        watcher?.close();
        signal.removeEventListener("abort", done);
        resolve();
      };
      const check = (): void => void tasks.wait(task.id).then((now) => (!now || hasEnded(now)) && done(), done);
      // The record's file is all that another process shares.
      const watcher = runsHere(task)
        ? undefined
        : watch(folder, (_event, name) => name?.startsWith(task.id) && check()).on("error", done);
      const timer = setTimeout(done, signal.aborted ? 0 : timeoutMs);
      signal.addEventListener("abort", done);
      check();
    });
  }

  function isBelow(task: TaskRecord | undefined, session: Session): boolean {
    return task !== undefined && (task.owner === session.id || isBelow(tasks.get(task.parent ?? ""), session));
  }

  function chosen({ taskId, all }: CancelInput, session: Session): TaskRecord[] {
    if (!taskId && !all) throw new Error("Set taskId, or all: true.");
    if (!taskId) return tasks.active(session.id);
    const task = find(taskId, session);
    if (!isBelow(task, session)) throw new Error(`Task ${task.id} belongs to another session.`);
    if (!hasEnded(task) && !runsHere(task)) throw new Error(`Task ${task.id} runs in another process.`);
    return [task];
  }

  return {
    async output({ task_id, block, timeout = DEFAULT_WAIT_MS, offset }, { session, signal }): Promise<ToolResult> {
      let task = find(task_id, session);
      if (block && !hasEnded(task)) {
        await waiting(session, untilEnded(task, Math.min(Math.max(timeout, 0), LONGEST_WAIT_MS), signal));
        task = find(task_id, session);
      }
      notices.seen(task, session);
      return { text: resultOf(task, offset && Math.max(Math.trunc(offset), 0)) };
    },
    async cancel(input, { session }): Promise<ToolResult> {
      const reports = chosen(input, session).map(async (chosenTask) => {
        const task = (await tasks.cancel(chosenTask.id, `${session.agent} cancelled it.`)) ?? chosenTask;
        notices.seen(task, session);
        return task.status === "completed" ? resultOf(task) : describeTask(task, { maxBytes: CANCELLED_BYTES });
      });
      return { text: (await Promise.all(reports)).join("\n\n") || "You have no task under way." };
    },
  };
}
