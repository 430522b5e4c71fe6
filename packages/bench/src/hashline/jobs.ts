import type { Contender } from "./contenders.ts";
import { loadCorpus } from "./corpus.ts";
import { measureSafety, type Tally } from "./safety.ts";
import { measureSpeed, type Timing } from "./speed.ts";

const SIZES = [100, 2000, 100_000, 1_000_000];
export const FILES = 500;

/** The measurements that run on Node and on Bun alike. omo is the first contender. */
export const JOBS = {
  async speed(contenders: readonly Contender[], packages: readonly string[], quick: boolean): Promise<Timing[]> {
    const files = loadCorpus(packages, FILES);
    const timings: Timing[] = [];
    for (const lines of quick ? SIZES.slice(0, 2) : SIZES) {
      timings.push(...(await measureSpeed(contenders, files, lines, quick ? 100 : 1500)));
    }
    return timings;
  },
  async safety(contenders: readonly Contender[], packages: readonly string[], quick: boolean): Promise<Tally[][]> {
    const files = loadCorpus(packages, FILES);
    const tallies: Tally[][] = [];
    for (const contender of contenders) tallies.push(await measureSafety(contender, files, quick ? 100 : 4000));
    return tallies;
  },
};

export type Jobs = typeof JOBS;
