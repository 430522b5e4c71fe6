import type { Feature, Host, Records, RequestPlan, Session, Usage, Verdict } from "@omo/core";
import { ownerOf } from "./goal.ts";
import type { Loop } from "./records.ts";

export function overspent({ tokens, maxTokens, cost, maxCost, unpriced }: Loop): string | undefined {
  if (unpriced && !maxTokens) return "the host does not report costs, so --max-cost cannot hold. Use --max-tokens.";
  if (maxTokens && tokens >= maxTokens) return `it used ${tokens} tokens, and --max-tokens is ${maxTokens}.`;
  return maxCost && cost >= maxCost ? `it cost $${cost.toFixed(2)}, and --max-cost is $${maxCost}.` : undefined;
}

const SPENT = "The loop's budget is used up. Stop, and say in a few lines what is done and what is left.";

export interface LoopBudget extends Feature {
  /** A cap ended the session's loop, and the user has not written since. */
  isSpent(session: Session): boolean;
}

/** Counts what a loop's session and its children spend, and stops them in the middle of a pass at the cap. */
export function loopBudget(
  loops: Pick<Records<Loop>, "get" | "set">,
  end: (id: string) => void,
  host: Host,
): LoopBudget {
  const owners = new Map<string, Session>();
  /** Until the user's next message. */
  const stopped = new Set<string>();
  const toldFree = new Set<string>();

  function count(id: string, loop: Loop, { input, output, cost }: Usage): void {
    const unpriced = loop.unpriced || cost === undefined;
    loops.set(id, { ...loop, tokens: loop.tokens + input + output, cost: loop.cost + (cost ?? 0), unpriced });
    if (loop.maxCost && cost === 0 && input > 0 && !toldFree.has(id)) {
      toldFree.add(id);
      host.notify("The host prices this model at $0, so it does not count towards --max-cost.", "warning");
    }
  }

  function isStopped(session: Session): boolean {
    const id = ownerOf(session);
    if (id === session.id) owners.set(id, session);
    const loop = loops.get(id);
    const reason = loop && overspent(loop);
    if (!reason) return stopped.has(id);
    const owner = owners.get(id);
    // The owner is in another process, and has to find the loop to learn of this.
    if (!owner) return true;
    stopped.add(id);
    end(id);
    host.notify(`Stopped the loop: ${reason}`, "warning");
    host.failRun?.(session);
    // Not awaited, since the host may wait for this very hook to return. If it fails, the refusals below still hold.
    host.interrupt?.(owner).catch(() => {});
    return true;
  }

  return {
    name: "loop-budget",
    isSpent: ({ id }): boolean => stopped.has(id),
    onPrompt: (_, { id }): undefined => void stopped.delete(id),
    beforeRequest: (session): Partial<RequestPlan> | undefined =>
      isStopped(session) ? { finalStep: SPENT } : undefined,
    beforeTool: ({ automatic }, session): Verdict | undefined =>
      !automatic && isStopped(session) ? { deny: SPENT } : undefined,
    onEvent(event, session): void {
      if (event.type === "closed") owners.delete(session.id);
      const loop = event.type === "usage" && loops.get(ownerOf(session));
      if (loop && (loop.maxTokens || loop.maxCost)) count(ownerOf(session), loop, event.usage);
    },
  };
}
