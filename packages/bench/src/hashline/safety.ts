import type { Contender } from "./contenders.ts";
import { type Corpus, joinLines } from "./corpus.ts";
import { SCENARIOS, type StaleCase, staleCases } from "./stale-cases.ts";

export interface Tally {
  scenario: string;
  trials: number;
  /** Trials whose edit could rightly land. */
  valid: number;
  wrong: number;
  needless: number;
  /** The most wrong accepts that the scenario's rate explains: three standard deviations above it. */
  allowed: number;
}

const REPLACEMENT = "  EDITED";

/** The file after the stale edit, or undefined when it was rejected. */
async function play(
  contender: Contender,
  { before, after, own, reread, ...range }: StaleCase,
): Promise<string | undefined> {
  const file = await contender.open(joinLines(before));
  const write = await file.read();
  if (own) await write([{ first: own.at, last: own.at + own.removed - 1, lines: own.added }])();
  // After an editor's own edit this changes nothing, unless that editor got the edit wrong.
  await file.overwrite(joinLines(after));
  if (reread) await file.read();
  const diff = await write([{ ...range, lines: [REPLACEMENT] }])();
  const content = await file.content();
  return diff === undefined && content === joinLines(after) ? undefined : content;
}

export async function measureSafety(contender: Contender, corpus: Corpus, trials: number): Promise<Tally[]> {
  const tallies: Tally[] = [];
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    const expected = (trials * scenario.allowed) / 100;
    const allowed = Math.ceil(expected + 3 * Math.sqrt(expected));
    const tally = { scenario: name, trials, valid: 0, wrong: 0, needless: 0, allowed };
    for (const stale of staleCases(corpus, scenario, trials, 2027)) {
      const { after, target, first, last } = stale;
      const right =
        target === undefined ? undefined : joinLines(after.toSpliced(target, last - first + 1, REPLACEMENT));
      const result = await play(contender, stale);
      if (right !== undefined) tally.valid++;
      if (result !== right) tally[result === undefined ? "needless" : "wrong"]++;
    }
    tallies.push(tally);
  }
  return tallies;
}

/** Needless rejections as a share of all valid edits, in percent. */
export function needlessPercent(tallies: readonly Tally[]): number {
  const total = (key: "needless" | "valid"): number => tallies.reduce((sum, tally) => sum + tally[key], 0);
  return (100 * total("needless")) / total("valid");
}
