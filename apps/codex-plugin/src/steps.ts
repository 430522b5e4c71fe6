import type { ConfiguredHarness } from "@omo/harness";
import type { Thread } from "./threads.ts";

/**
 * Reports the steps of Codex's own threads to the harness, without the hook before each request that would delay it.
 * A step counts when its reply is complete. Its tools can start before or after that, which matters only to `maxSteps`.
 */
export interface Steps {
  beforeTool(thread: Thread): Promise<unknown>;
  replied(thread: Thread): Promise<void>;
  forget(thread: Thread): void;
}

export function createSteps(harness: ConfiguredHarness): Steps {
  const counted = new WeakMap<Thread, Promise<unknown>>();
  const settledAtReply = new WeakMap<Thread, number | undefined>();

  const isLimited = ({ kind, session }: Thread): boolean =>
    kind !== "child" && harness.team.role(session)?.maxSteps !== undefined;

  function count(thread: Thread): Promise<unknown> {
    const counting = counted.get(thread) ?? harness.beforeRequest(thread.session);
    counted.set(thread, counting);
    return counting;
  }

  return {
    // Once another step has settled, this call cannot be a late one of the last reply.
    beforeTool: async (thread) =>
      isLimited(thread) && thread.transcript.read().settledSteps !== settledAtReply.get(thread) && count(thread),
    async replied(thread): Promise<void> {
      const counting = count(thread);
      counted.delete(thread);
      if (isLimited(thread)) settledAtReply.set(thread, thread.transcript.read().settledSteps);
      await counting;
    },
    forget(thread): void {
      counted.delete(thread);
      settledAtReply.delete(thread);
    },
  };
}
