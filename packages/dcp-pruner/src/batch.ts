import type { Candidate } from "./strategies.ts";

/** Prices, in input tokens. */
export const CACHE_READ = 0.1;
export const CACHE_WRITE = 1.25;

export interface Cache {
  /** How many characters of the history the provider holds. */
  cached: number;
  /** A change anywhere loses all of it, and not only what follows the change. */
  allOrNothing: boolean;
}

/** What the next request costs extra when it is `saving` shorter, and differs from `offset` on. */
export function rewriteCost({ cached, allOrNothing }: Cache, offset: number, saving: number): number {
  const lost = Math.max(cached - (allOrNothing ? 0 : offset), saving);
  return (lost - saving) * CACHE_WRITE - lost * CACHE_READ;
}

export interface Outlook {
  /** How many more requests would carry a candidate, at a guess. */
  stay(candidate: Candidate): number;
  /** The most that a rewrite may cost. */
  mostCost: number;
}

/** The newest candidates, as many as gain most over the cost of rewriting the cache from the oldest of them on. */
export function worthwhile(candidates: readonly Candidate[], cache: Cache, { stay, mostCost }: Outlook): Candidate[] {
  let saving = 0;
  let expected = 0;
  let count = 0;
  let bestGain = 0;
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index] as Candidate;
    saving += candidate.saving;
    expected += candidate.saving * stay(candidate) * CACHE_READ;
    const cost = rewriteCost(cache, candidate.entry.offset, saving);
    if (cost > mostCost || expected - cost <= bestGain) continue;
    bestGain = expected - cost;
    count = index + 1;
  }
  return candidates.slice(0, count);
}
