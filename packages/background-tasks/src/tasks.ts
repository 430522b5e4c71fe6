import { errorMessage, ownProcess, type SessionEvent } from "@omo/core";
import { type Execution, type ExecutionOptions, execute, type Facts, type RunChild, type Stop } from "./execution.ts";
import { type Concurrency, createPools } from "./pools.ts";
import { asItStands, hasEnded, newTaskId, type TaskRecord } from "./record.ts";
import type { TaskStore } from "./store.ts";

export interface TasksOptions extends Concurrency, ExecutionOptions {
  /** Without one, records last as long as this object. */
  store?: TaskStore;
  /** A record could not be saved, or a listener threw. The task goes on. */
  onProblem?(message: string): void;
}

export type TaskSpec = Pick<TaskRecord, "owner" | "description" | "agent"> &
  Partial<Pick<TaskRecord, "parent" | "project" | "prompt" | "category" | "model" | "background" | "session">> &
  Partial<Pick<TaskRecord, "isolated" | "isolation">>;

/** `event` is missing when the task's state or facts changed. */
export type TaskListener = (task: TaskRecord, event?: SessionEvent) => void;

export interface Tasks {
  /** The record is stored before this returns. `ended` never rejects. */
  start(spec: TaskSpec, runChild: RunChild): { id: string; ended: Promise<TaskRecord> };
  /** Finds the tasks of other and earlier processes too. */
  get(id: string): TaskRecord | undefined;
  /** Oldest first, with those of other and earlier processes. */
  list(owner?: string): TaskRecord[];
  /** The owner's unfinished tasks that run here. */
  active(owner: string): TaskRecord[];
  /** Resolves when a task that runs here ends; for any other, at once. */
  wait(id: string): Promise<TaskRecord | undefined>;
  /** Stops a task that runs here, with its descendants. Resolves like `wait`. */
  cancel(id: string, reason?: string): Promise<TaskRecord | undefined>;
  /** Like `cancel`, for a task whose owner has gone away and may come back. */
  interrupt(id: string, reason: string): void;
  /** Adds to the record of a task that runs here or has ended. */
  amend(id: string, facts: Facts & { delivered?: boolean }): void;
  /** Returns the function that unsubscribes. */
  subscribe(listener: TaskListener): () => void;
  /** Ends every unfinished task as interrupted. */
  close(): Promise<void>;
}

interface Live {
  record: TaskRecord;
  execution: Execution;
  ended: Promise<TaskRecord>;
  children: Set<Live>;
  stopping?: Stop;
  saving?: NodeJS.Timeout;
}

/** Streamed text is saved this often; the end of a step is saved at once. */
const SAVE_EVERY_MS = 250;
const SHUT_DOWN: Stop = { status: "interrupted", error: "Its process ended." };
const ORPHANED: Stop = { status: "cancelled", error: "The task that started it ended." };

export function createTasks({ store, onProblem, ...options }: TasksOptions = {}): Tasks {
  const pools = createPools(options);
  const process = ownProcess();
  const live = new Map<string, Live>();
  const owned = new Map<string, Set<Live>>();
  const unsaved = new Map<string, TaskRecord>();
  const listeners = new Set<TaskListener>();
  let closed = false;

  function attempt(what: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      onProblem?.(`${what}: ${errorMessage(error)}`);
    }
  }

  function save(record: TaskRecord): void {
    unsaved.set(record.id, record);
    attempt("Could not save a task, so it will not outlive this process", () => {
      store?.write(record);
      if (store) unsaved.delete(record.id);
    });
  }

  function changed(task: Live, event?: SessionEvent, isUrgent = !event || event.type === "tool-start"): void {
    const saveNow = (): void => {
      clearTimeout(task.saving);
      task.saving = undefined;
      save(task.record);
    };
    if (isUrgent) saveNow();
    else task.saving ??= setTimeout(saveNow, SAVE_EVERY_MS);
    for (const listener of listeners) attempt("A task listener failed", () => listener({ ...task.record }, event));
  }

  function stop(task: Live, reason: Stop): void {
    task.stopping ??= reason;
    task.execution.stop(reason);
    stopChildren(task);
  }

  function stopChildren({ children, stopping }: Live): void {
    for (const child of children) stop(child, stopping?.status === "interrupted" ? stopping : ORPHANED);
  }

  function start(spec: TaskSpec, runChild: RunChild): ReturnType<Tasks["start"]> {
    const record: TaskRecord = {
      id: newTaskId(spec.owner),
      ...spec,
      background: spec.background ?? true,
      status: "queued",
      createdAt: Date.now(),
      process,
      result: "",
      usage: { input: 0, output: 0 },
      delivered: false,
    };
    const parent = spec.parent === undefined ? undefined : live.get(spec.parent);
    const siblings = owned.get(spec.owner) ?? new Set();
    const seat = pools.seat();
    const execution = execute(
      record,
      runChild,
      seat,
      {
        changed: (event) => changed(task, event),
        // After a kill it is interrupted either way, and its session is about to be saved.
        started: () => changed(task, undefined, false),
        stalled: (reason) => stop(task, reason),
        notedLate: (facts) => amend(record.id, facts),
      },
      options,
    );
    const ended = execution.outcome.then((outcome) => {
      Object.assign(record, outcome, { endedAt: Date.now(), tool: undefined });
      live.delete(record.id);
      parent?.children.delete(task);
      if (siblings.delete(task) && siblings.size === 0) owned.delete(spec.owner);
      stopChildren(task);
      changed(task);
      seat.leave();
      return { ...record };
    });
    const task: Live = { record, execution, ended, children: new Set() };
    live.set(record.id, task);
    owned.set(spec.owner, siblings.add(task));
    parent?.children.add(task);
    changed(task);
    if (closed) stop(task, SHUT_DOWN);
    else if (spec.parent !== undefined && (!parent || parent.stopping)) stop(task, ORPHANED);
    return { id: record.id, ended };
  }

  function get(id: string): TaskRecord | undefined {
    const here = live.get(id)?.record ?? unsaved.get(id);
    if (here) return { ...here };
    const stored = store?.read(id);
    return stored && asItStands(stored);
  }

  function amend(id: string, facts: Parameters<Tasks["amend"]>[1]): void {
    const task = live.get(id);
    if (task) Object.assign(task.record, facts);
    attempt(`Could not update task ${id}`, () => {
      const record = get(id);
      if (record && hasEnded(record)) save({ ...record, ...facts });
    });
  }

  async function wait(id: string): Promise<TaskRecord | undefined> {
    return live.get(id)?.ended ?? get(id);
  }

  return {
    start,
    get,
    wait,
    list(owner): TaskRecord[] {
      const here = [...unsaved.values(), ...Array.from(live.values(), ({ record }) => record)];
      const all = [...(store?.list(owner).map(asItStands) ?? []), ...here.map((record) => ({ ...record }))];
      return [...new Map(all.map((record) => [record.id, record])).values()]
        .filter((record) => owner === undefined || record.owner === owner)
        .sort((a, b) => a.createdAt - b.createdAt);
    },
    active: (owner): TaskRecord[] => Array.from(owned.get(owner) ?? [], ({ record }) => ({ ...record })),
    cancel(id, reason = "It was cancelled."): Promise<TaskRecord | undefined> {
      const task = live.get(id);
      if (task) stop(task, { status: "cancelled", error: reason });
      return wait(id);
    },
    interrupt(id, error): void {
      const task = live.get(id);
      if (task) stop(task, { status: "interrupted", error });
    },
    amend,
    subscribe(listener): () => void {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close(): Promise<void> {
      closed = true;
      const tasks = [...live.values()];
      for (const task of tasks) {
        stop(task, SHUT_DOWN);
        // The process may not last until the child has wound down.
        if (task.saving) changed(task);
      }
      await Promise.all(tasks.map(({ ended }) => ended));
      // A disk that was full may have room by now.
      for (const record of [...unsaved.values()]) save(record);
    },
  };
}
