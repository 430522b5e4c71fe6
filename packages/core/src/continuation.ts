import { errorMessage } from "./error-message.ts";
import type { Ending } from "./event.ts";
import type { StopOptions } from "./harness.ts";
import type { Host } from "./host.ts";
import { createInbox, type Inbox } from "./inbox.ts";
import type { Session } from "./session.ts";
import { sessionState } from "./session-state.ts";

/** The one owner of prompts that the user did not type: at most one for each stop, and none after an interrupt. */
export interface Continuation {
  inbox: Inbox;
  /** The user wrote, which lifts an interrupt. */
  prompted(session: Session): void;
  working(session: Session): void;
  halt(session: Session): void;
  /** Waiting messages, to send along with a prompt or a tool result. */
  news(session: Session): string | undefined;
  stopped(ending: Ending, session: Session, options?: StopOptions): Promise<string | undefined>;
  forget(session: Session): void;
}

/** The features, as one. */
export interface StopListener {
  onStop(ending: Ending, session: Session): Promise<unknown>;
  carryOn(reply: string, session: Session, signal: AbortSignal): Promise<string | undefined>;
  onIdle(session: Session): void;
}

interface Turn {
  /** After an interrupt it is `halted`, which only the user ends. `failed` is the same, but new messages wake it. */
  state: "working" | "idle" | "failed" | "halted";
  /** As it last stopped, since the user may have switched agent after a task began. */
  session?: Session;
  lastStop?: AbortController;
}

/** A stop that is still being held must not take messages into a turn that has since ended. */
function supersede(turn: Turn): AbortSignal {
  turn.lastStop?.abort();
  turn.lastStop = new AbortController();
  return turn.lastStop.signal;
}

const mayResume = ({ state }: Turn): boolean => state === "working" || state === "idle";

export function createContinuation(host: Host, features: StopListener): Continuation {
  const turns = sessionState<Turn>(() => ({ state: "working" }));
  const inbox = createInbox(wakeIfIdle, host.maxMessageBytes);

  function wakeIfIdle(session: Session): void {
    const turn = turns.of(session);
    const message = (turn.state === "idle" || turn.state === "failed") && host.wake ? inbox.take(session) : undefined;
    if (message === undefined) return;
    turn.state = "working";
    host.wake?.(turn.session ?? session, message).catch((error) => {
      turn.state = "halted";
      inbox.reserve(session).fill(message);
      host.notify(`Could not wake the conversation; it gets the news with your next message: ${errorMessage(error)}`);
    });
  }

  async function wish(
    reply: string,
    session: Session,
    { hold, signal }: StopOptions & { signal: AbortSignal },
  ): Promise<string | undefined> {
    if (hold || !host.wake) await inbox.settled(session, signal);
    return !signal.aborted && inbox.isEmpty(session) ? features.carryOn(reply, session, signal) : undefined;
  }

  return {
    inbox,
    prompted(session): void {
      const turn = turns.of(session);
      turn.lastStop?.abort();
      turn.state = "working";
    },
    working(session): void {
      const turn = turns.of(session);
      if (turn.state === "idle") turn.state = "working";
    },
    halt(session): void {
      const turn = turns.of(session);
      turn.lastStop?.abort();
      turn.state = "halted";
    },
    news: inbox.take,
    async stopped(ending, session, { hold, signal } = {}): Promise<string | undefined> {
      const turn = turns.of(session);
      const stop = supersede(turn);
      turn.session = session;
      if (ending.why === "error" && !hold && turn.state !== "halted") turn.state = "failed";
      else if (ending.why !== "done") turn.state = "halted";
      await features.onStop(ending, session);
      if (ending.why !== "done" || !mayResume(turn)) return undefined;
      const wished = await wish(ending.reply, session, { hold, signal: AbortSignal.any([stop, signal ?? stop]) });
      if (stop.aborted) return undefined;
      if (signal?.aborted) {
        turn.state = "halted";
        await features.onStop({ why: "aborted" }, session);
        return undefined;
      }
      const message = wished ?? inbox.take(session);
      turn.state = message === undefined ? "idle" : "working";
      if (message === undefined && !inbox.awaits(session)) features.onIdle(session);
      return message;
    },
    forget(session): void {
      inbox.forget(session);
      turns.forget(session);
    },
  };
}
