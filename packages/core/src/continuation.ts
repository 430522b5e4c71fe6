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
  /** Waiting messages, to send along with a prompt or a tool result. */
  news(session: Session): string | undefined;
  /** `wish` asks the features whether to go on. */
  stopped(
    ending: Ending,
    session: Session,
    options: StopOptions,
    wish: (ending: Ending) => Promise<string | undefined>,
  ): Promise<string | undefined>;
  forget(session: Session): void;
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

export function createContinuation(host: Host): Continuation {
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
    news: inbox.take,
    async stopped(ending, session, { hold, signal }, wish): Promise<string | undefined> {
      const turn = turns.of(session);
      const stop = supersede(turn);
      turn.session = session;
      if (ending.why === "error" && !hold && turn.state !== "halted") turn.state = "failed";
      else if (ending.why !== "done") turn.state = "halted";
      const wished = await wish(ending);
      if (mayResume(turn) && (hold || !host.wake)) {
        await inbox.settled(session, signal ? AbortSignal.any([stop, signal]) : stop);
      }
      if (stop.aborted || !mayResume(turn)) return undefined;
      if (signal?.aborted) {
        turn.state = "halted";
        await wish({ why: "aborted" });
        return undefined;
      }
      const message = inbox.take(session) ?? wished;
      turn.state = message === undefined ? "idle" : "working";
      return message;
    },
    forget(session): void {
      inbox.forget(session);
      turns.forget(session);
    },
  };
}
