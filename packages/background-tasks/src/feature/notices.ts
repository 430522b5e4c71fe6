import type { Inbox, Session, Slot } from "@omo/core";
import { hasEnded, type TaskRecord } from "../record.ts";
import { describeTask } from "../report.ts";
import type { Tasks } from "../tasks.ts";

/** Tells each parent once how its background tasks ended. */
export interface Notices {
  expect(session: Session, task: { id: string; ended: Promise<TaskRecord> }): void;
  /** The owner has the ending in a tool's result, so it needs no notice. */
  seen(task: TaskRecord, session: Session): void;
  /** Tells it now that its tasks were stopped, so that nothing arrives after the user's next message. */
  interrupted(session: Session): void;
  /** Sends what an earlier process could not. */
  recover(session: Session): void;
  /** What a child that is being continued never heard of its own tasks. It counts as delivered. */
  missed(owner: string): string[];
  /** A notice is waiting for the session. */
  ready(session: Session): boolean;
  forget(session: Session): void;
  /** Withdraws every notice, which leaves them to the next process. */
  silence(): void;
}

/** Codex cuts what a hook adds at about 2,500 tokens. */
const NOTICE_BYTES = 8000;
export const BY_INTERRUPT = "The user interrupted.";

/** An answer cannot close its notice early, and so pass the rest off as the user's words. */
function noticeOf(task: TaskRecord): string {
  const text = describeTask(task, { maxBytes: NOTICE_BYTES }).replace(/<(?=\/background-task)/gi, "&lt;");
  return `<background-task>\n${text}\n</background-task>`;
}

export function createNotices(tasks: Tasks, inbox: Inbox, enabled: boolean): Notices {
  const pending = new Map<string, Map<string, { slot: Slot; filled: boolean }>>();

  function reserve(session: Session, id: string): void {
    const slots = pending.get(session.id) ?? new Map();
    pending.set(session.id, slots.set(id, { slot: inbox.reserve(session), filled: false }));
  }

  function settle({ id, owner }: TaskRecord): void {
    pending.get(owner)?.delete(id);
    tasks.amend(id, { delivered: true });
  }

  const untold = (owner: string): TaskRecord[] =>
    enabled ? tasks.list(owner).filter((task) => hasEnded(task) && !task.delivered) : [];

  function post(task: TaskRecord): void {
    const entry = pending.get(task.owner)?.get(task.id);
    if (!entry || entry.filled) return;
    entry.filled = enabled;
    if (enabled) entry.slot.fill(noticeOf(task), () => settle(task));
    else entry.slot.drop();
  }

  return {
    expect(session, { id, ended }): void {
      reserve(session, id);
      void ended.then(post);
    },
    seen(task, session): void {
      if (task.owner !== session.id || !hasEnded(task) || task.delivered) return;
      pending.get(session.id)?.get(task.id)?.slot.drop();
      settle(task);
    },
    interrupted(session): void {
      for (const task of tasks.active(session.id)) post({ ...task, status: "cancelled", error: BY_INTERRUPT });
    },
    recover(session): void {
      for (const task of untold(session.id)) {
        if (pending.get(session.id)?.has(task.id)) continue;
        reserve(session, task.id);
        post(task);
      }
    },
    missed(owner): string[] {
      const found = untold(owner);
      for (const task of found) settle(task);
      return found.map(noticeOf);
    },
    ready: (session): boolean => [...(pending.get(session.id)?.values() ?? [])].some(({ filled }) => filled),
    forget: (session): void => void pending.delete(session.id),
    silence(): void {
      const slots = [...pending.values()].flatMap((each) => [...each.values()]);
      pending.clear();
      // Dropping the last empty slot would send the filled ones.
      for (const { slot } of slots.sort((a, b) => Number(b.filled) - Number(a.filled))) slot.drop();
    },
  };
}
