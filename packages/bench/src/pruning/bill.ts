import { CACHE_READ, CACHE_WRITE } from "@omo/dcp-pruner";

/** Adds up requests, in input tokens, for two kinds of cache that never expire. */
export interface Bill {
  /** `parts[0]` is the system prompt with the tools. */
  charge(parts: readonly string[]): void;
  /** The provider reuses the longest prefix that it has seen. */
  prefix: number;
  /** Any change to the history loses all of it. */
  allOrNothing: number;
  /** Requests that did not extend the one before. */
  rewrites: number;
}

export function createBill(countTokens: (text: string) => number): Bill {
  let previous: readonly string[] = [];
  const sizes: number[] = [];
  const price = (held: number): number =>
    sizes.reduce((sum, size, index) => sum + size * (index < held ? CACHE_READ : CACHE_WRITE), 0);

  const bill: Bill = {
    prefix: 0,
    allOrNothing: 0,
    rewrites: 0,
    charge(parts): void {
      let held = 0;
      while (held < previous.length && parts[held] === previous[held]) held++;
      sizes.length = held;
      for (const part of parts.slice(held)) sizes.push(countTokens(part));
      const isRewrite = held < previous.length;
      bill.prefix += price(held);
      bill.allOrNothing += price(isRewrite ? Math.min(held, 1) : held);
      bill.rewrites += Number(isRewrite);
      previous = parts;
    },
  };
  return bill;
}
