import type { Harness } from "@omo/core";
import { nextMessage } from "./next-message.ts";
import { sendLater, type Thread } from "./threads.ts";

/** Nothing can wake an idle Codex thread, so its Stop hook waits for the background work. */
export interface Stops {
  /** Returns the message to carry on with, if there is one. */
  hold(thread: Thread, reply: string, cancelled: AbortSignal): Promise<string | undefined>;
  interrupt(thread: Thread): Promise<void>;
}

/** Codex escapes what a Stop hook says, so a model that is told to write a tag may write it escaped. */
const withTags = (reply: string): string => reply.replace(/&lt;(\/?\w+)&gt;/g, "<$1>");

export function createStops(harness: Pick<Harness, "onStop">): Stops {
  const holds = new WeakMap<Thread, AbortController>();

  return {
    async hold(thread, reply, cancelled): Promise<string | undefined> {
      const [hold, over] = [new AbortController(), new AbortController()];
      holds.set(thread, hold);
      const signal = AbortSignal.any([cancelled, hold.signal]);
      const held = harness.onStop({ why: "done", reply: withTags(reply) }, thread.session, { hold: true, signal });
      // The user need not wait for the tasks. What the abandoned hold still takes goes out with their message.
      const released = nextMessage(thread.session.id, over.signal).then((): undefined => {
        if (!over.signal.aborted) void held.then((message) => sendLater(thread, message));
      });
      return Promise.race([held, released]).finally(() => {
        over.abort();
        if (holds.get(thread) === hold) holds.delete(thread);
      });
    },
    async interrupt(thread): Promise<void> {
      const hold = holds.get(thread);
      // The end of a hold counts as the interrupt.
      if (hold) hold.abort();
      else await harness.onStop({ why: "aborted" }, thread.session);
    },
  };
}
