/** A median, with the interval that holds the true one with about 95% confidence. */
export interface Estimate {
  median: number;
  low: number;
  high: number;
}

export function estimate(samples: readonly number[]): Estimate {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (rank: number): number => sorted[rank] ?? Number.NaN;
  const last = sorted.length - 1;
  // Ranks from the binomial distribution, which assumes nothing about the shape of the samples.
  const rank = Math.max(0, Math.round((sorted.length - 1.96 * Math.sqrt(sorted.length)) / 2) - 1);
  return { median: (at(Math.floor(last / 2)) + at(Math.ceil(last / 2))) / 2, low: at(rank), high: at(last - rank) };
}

export const median = (samples: readonly number[]): number => estimate(samples).median;

/** What `samples` adds to `baseline`, compared round by round so that a change in load cancels out. */
export const added = (samples: readonly number[], baseline: readonly number[]): Estimate =>
  estimate(samples.map((sample, round) => sample - (baseline[round] ?? Number.NaN)));

/** Measures each subject once a round, with another going first each time. Returns each subject's samples. */
export async function interleave<Subject, Sample>(
  subjects: readonly Subject[],
  rounds: number,
  measure: (subject: Subject, round: number) => Sample | Promise<Sample>,
): Promise<Sample[][]> {
  const entries = subjects.map((subject) => ({ subject, samples: [] as Sample[] }));
  for (let round = 0; round < rounds; round++) {
    const first = round % entries.length;
    for (const { subject, samples } of [...entries.slice(first), ...entries.slice(0, first)]) {
      samples.push(await measure(subject, round));
    }
  }
  return entries.map(({ samples }) => samples);
}

/** In milliseconds. */
export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A limit that is part of another contender's figure, where that was measured. */
export function share(part: number, whole: number | Estimate | undefined): number | Estimate | undefined {
  if (typeof whole !== "object") return whole === undefined ? undefined : part * whole;
  return { median: part * whole.median, low: part * whole.low, high: part * whole.high };
}
