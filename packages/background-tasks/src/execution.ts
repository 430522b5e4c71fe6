import { errorMessage, type SessionEvent } from "@omo/core";
import type { Seat } from "./pools.ts";
import { trackProgress } from "./progress.ts";
import type { TaskRecord } from "./record.ts";
import { type Patience, startWatchdog, type Watchdog } from "./watchdog.ts";

export type Facts = Partial<Pick<TaskRecord, "session" | "isolation">>;

/** What a running child is given. */
export interface TaskRun {
  id: string;
  /** Fires when the task is cancelled, stalls or is interrupted. */
  signal: AbortSignal;
  /** Any event counts as activity. Text becomes the partial output, and usage is added up. */
  report(event: SessionEvent): void;
  note(facts: Facts): void;
  /**
   * Wrap every wait for another task in this. The slot is lent out and the stale clock stops until `work` settles,
   * so a parent cannot starve its own child.
   */
  waiting<Value>(work: Promise<Value>): Promise<Value>;
  /** Moves the task to another model's queue, and waits for its turn there. */
  useModel(model: string): Promise<void>;
}

/** Resolves with the child's answer. A rejection ends the task as an error. */
export type RunChild = (run: TaskRun) => Promise<string>;

export interface Stop {
  status: "error" | "cancelled" | "interrupted";
  error: string;
}

export type Outcome = Stop | { status: "completed"; result: string };

export interface ExecutionOptions extends Patience {
  /** How long a stopped child gets to wind down before its task ends without it. */
  graceMs?: number;
  /** An empty answer completes the task, where by default it is an error. */
  allowEmpty?: boolean;
}

export interface Execution {
  /** Never rejects. The seat is still taken. */
  outcome: Promise<Outcome>;
  /** The first reason stands, even if the child answers after all. */
  stop(reason: Stop): void;
}

export interface Observer {
  /** `event` is missing when the task's state or facts changed. */
  changed(event?: SessionEvent): void;
  started(): void;
  stalled(reason: Stop): void;
  /** A child that was slow to stop had more to say, after its task had ended. */
  notedLate(facts: Facts): void;
}

/** A host that is shutting down may never confirm that a child has stopped, and its exit must not wait for that. */
const EXIT_GRACE_MS = 1000;

/** One task, from its wait in the queue to its outcome. */
export function execute(
  record: TaskRecord,
  runChild: RunChild,
  seat: Seat,
  observer: Observer,
  { graceMs = 5000, allowEmpty, ...patience }: ExecutionOptions,
): Execution {
  const controller = new AbortController();
  const track = trackProgress(record);
  let watchdog: Watchdog | undefined;
  let stopped: Stop | undefined;
  let grace: NodeJS.Timeout | undefined;
  let waits = 0;
  let over = false;
  let settle: (outcome: Outcome) => void = () => {};
  const outcome = new Promise<Outcome>((resolve) => {
    settle = resolve;
  });

  function finish(own: Outcome): void {
    over = true;
    clearTimeout(grace);
    watchdog?.stop();
    settle(stopped ?? own);
  }

  /** Without a slot, a stopped child could only wait for other tasks before it winds down. */
  async function regainSlot(): Promise<void> {
    if (waits > 0 || over || stopped) return;
    watchdog?.pause();
    await Promise.race([seat.take(record.model), aborted]);
    watchdog?.resume();
  }

  const aborted = new Promise((resolve) => controller.signal.addEventListener("abort", resolve));
  const run: TaskRun = {
    id: record.id,
    signal: controller.signal,
    report(event): void {
      if (over) return;
      track(event);
      watchdog?.see(event);
      observer.changed(event);
    },
    note(facts): void {
      if (record.endedAt) observer.notedLate(facts);
      else {
        Object.assign(record, facts);
        observer.changed();
      }
    },
    async waiting<Value>(work: Promise<Value>): Promise<Value> {
      waits++;
      watchdog?.pause();
      seat.leave();
      try {
        return await work;
      } finally {
        waits--;
        watchdog?.resume();
        await regainSlot();
      }
    },
    async useModel(model): Promise<void> {
      if (over || model === record.model) return;
      record.model = model;
      observer.changed();
      await regainSlot();
    },
  };

  async function begin(): Promise<Outcome> {
    await seat.take(record.model);
    if (stopped) return stopped;
    Object.assign(record, { status: "running", startedAt: Date.now() });
    watchdog = startWatchdog(patience, (error) => observer.stalled({ status: "error", error }));
    observer.started();
    const result = await runChild(run);
    if (result.trim() || allowEmpty) return { status: "completed", result };
    return { status: "error", error: "The child ended without an answer." };
  }

  begin().then(finish, (error) => finish({ status: "error", error: errorMessage(error) }));

  return {
    outcome,
    stop(reason): void {
      if (over) return;
      const exiting = reason.status === "interrupted";
      if (stopped && !exiting) return;
      stopped ??= reason;
      clearTimeout(grace);
      if (record.status === "queued") finish(reason);
      else grace = setTimeout(finish, exiting ? Math.min(graceMs, EXIT_GRACE_MS) : graceMs, reason);
      controller.abort(new Error(reason.error));
    },
  };
}
