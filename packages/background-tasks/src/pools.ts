import { splitModel } from "@omo/core";
import PQueue from "p-queue";

/** Each rule is one pool, and a task counts against the first that matches. 0 means no limit. */
export interface Concurrency {
  /** By `provider/model`. */
  modelConcurrency?: Readonly<Record<string, number>>;
  providerConcurrency?: Readonly<Record<string, number>>;
  defaultConcurrency?: number;
}

/** One task's place in the pools. */
export interface Seat {
  /** Resolves once the task holds a slot for the model, or has left. It gives up a slot in any other pool. */
  take(model: string | undefined): Promise<void>;
  leave(): void;
}

const DEFAULT_LIMIT = 5;

export function createPools(limits: Concurrency): { seat(): Seat } {
  const pool = (limit: number): PQueue => new PQueue({ concurrency: limit || Number.POSITIVE_INFINITY });
  const byName = (rules: Readonly<Record<string, number>> = {}): Map<string, PQueue> =>
    new Map(Object.entries(rules).map(([name, limit]) => [name.toLowerCase(), pool(limit)]));
  const models = byName(limits.modelConcurrency);
  const providers = byName(limits.providerConcurrency);
  const others = pool(limits.defaultConcurrency ?? DEFAULT_LIMIT);
  const poolOf = (model: string): PQueue => models.get(model) ?? providers.get(splitModel(model).provider) ?? others;

  function seat(): Seat {
    let claim: { queue: PQueue; granted: Promise<void>; end(): void } | undefined;
    // Work that has begun goes ahead of work that has not.
    let priority = 0;

    function leave(): void {
      claim?.end();
      claim = undefined;
    }

    function take(model = ""): Promise<void> {
      const queue = poolOf(model.toLowerCase());
      if (claim?.queue === queue) return claim.granted;
      leave();
      let end = (): void => {};
      const ended = new Promise<void>((resolve) => {
        end = resolve;
      });
      // A claim that ends in the queue stays there and passes its turn on, as removing it would cost a search.
      const turn = new Promise<void>((grant) => {
        const hold = (): Promise<void> => {
          grant();
          return ended;
        };
        void queue.add(hold, { priority });
      });
      priority = 1;
      claim = { queue, granted: Promise.race([turn, ended]), end };
      return claim.granted;
    }

    return { take, leave };
  }

  return { seat };
}
