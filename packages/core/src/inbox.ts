import type { Session } from "./session.ts";
import { sessionState } from "./session-state.ts";

/** A message that is still to come. Until it is filled or dropped, its session has work under way. */
export interface Slot {
  fill(text: string, onDelivered?: () => void): void;
  /** Withdraws the message, if it has not been delivered. */
  drop(): void;
}

/** The only way for a feature to reach a session between prompts, so that two never wake it at once. */
export interface Inbox {
  reserve(session: Session): Slot;
  /** Some slot is still empty. */
  awaits(session: Session): boolean;
}

export interface InboxReader {
  /** The waiting messages as one, as many as fit, which counts as delivering them. */
  take(session: Session): string | undefined;
  /** No message is waiting or expected. */
  isEmpty(session: Session): boolean;
  /** Resolves when a message is ready, nothing more is expected, or the signal fires. */
  settled(session: Session, signal?: AbortSignal): Promise<void>;
  forget(session: Session): void;
}

interface Letter {
  text?: string;
  onDelivered?: () => void;
}

interface Box {
  expected: Set<Letter>;
  ready: Set<Letter>;
  waiters: Set<() => void>;
  timer?: NodeJS.Timeout;
}

/** Messages this close together travel as one, which saves the model a step. */
const GATHER_MS = 50;

export function createInbox(
  onReady: (session: Session) => void,
  maxBytes = Number.POSITIVE_INFINITY,
): Inbox & InboxReader {
  const boxes = sessionState<Box>(() => ({ expected: new Set(), ready: new Set(), waiters: new Set() }));

  function announce(box: Box, session: Session): void {
    clearTimeout(box.timer);
    box.timer = undefined;
    if (box.ready.size === 0 && box.expected.size > 0) return;
    if (box.waiters.size > 0) for (const waiter of box.waiters) waiter();
    else if (box.ready.size > 0) onReady(session);
  }

  return {
    reserve(session): Slot {
      const box = boxes.of(session);
      const letter: Letter = {};
      box.expected.add(letter);
      return {
        fill(text, onDelivered): void {
          if (!box.expected.delete(letter)) return;
          box.ready.add(Object.assign(letter, { text, onDelivered }));
          if (box.expected.size === 0) clearTimeout(box.timer);
          if (box.expected.size === 0 || !box.timer) {
            box.timer = setTimeout(announce, box.expected.size === 0 ? 0 : GATHER_MS, box, session);
          }
        },
        drop(): void {
          box.ready.delete(letter);
          if (box.expected.delete(letter) && box.expected.size === 0) announce(box, session);
        },
      };
    },
    awaits: (session): boolean => boxes.of(session).expected.size > 0,
    isEmpty: (session): boolean => boxes.of(session).expected.size + boxes.of(session).ready.size === 0,
    take(session): string | undefined {
      const { ready } = boxes.of(session);
      if (ready.size === 0) return undefined;
      const letters: Letter[] = [];
      let bytes = 0;
      for (const letter of ready) {
        bytes += Buffer.byteLength(`${letter.text}\n\n`);
        if (bytes > maxBytes && letters.length > 0) break;
        ready.delete(letter);
        letters.push(letter);
      }
      for (const letter of letters) letter.onDelivered?.();
      return letters.map((letter) => letter.text).join("\n\n");
    },
    async settled(session, signal): Promise<void> {
      const box = boxes.of(session);
      if (box.ready.size > 0 || box.expected.size === 0 || signal?.aborted) return;
      await new Promise<void>((resolve) => {
        const waiter = (): void => {
          box.waiters.delete(waiter);
          signal?.removeEventListener("abort", waiter);
          resolve();
        };
        box.waiters.add(waiter);
        signal?.addEventListener("abort", waiter);
      });
    },
    forget(session): void {
      const box = boxes.of(session);
      box.expected.clear();
      box.ready.clear();
      announce(box, session);
      boxes.forget(session);
    },
  };
}
