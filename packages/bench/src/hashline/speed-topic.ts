import { type Budget, type Estimate, estimate, median, type Table, type Topic } from "../frame/index.ts";
import { publicPackages } from "../public-code.ts";
import { installBunAndPeer, ON_BUN, onBun } from "./bun.ts";
import { omo } from "./contenders.ts";
import { JOBS } from "./jobs.ts";
import { measureIdentical, type Timing } from "./speed.ts";

/** Round by round, so that a change in load cancels out. */
function speedUp({ ms: [ours = [], theirs = []] }: Timing): Estimate {
  return estimate(ours.map((own, round) => (theirs[round] ?? Number.NaN) / own));
}

function target({ job, lines }: Timing): number | undefined {
  if (job === "annotate") return lines >= 2000 ? 1 : undefined;
  return lines >= 2000 ? 10 : 5;
}

function speedTable(onNode: readonly Timing[], raced: readonly Timing[] | undefined): Table {
  const entries = onNode.map((timing, index) => ({ timing, race: raced?.[index] }));
  return {
    title: "Hashline: speed",
    note: `Files are in memory${raced ? `; ${ON_BUN}` : ""}. An edit follows a read, whose snapshot each editor takes outside the clock; applyEdits keeps no state, and races the peer's single edit. omo is given its edits as objects and also writes a reply with fresh anchors; the peer parses its patch text and writes no reply. The peer's annotate only numbers lines.`,
    rows: entries.map(({ timing, race }) => ({
      Job: timing.job,
      Lines: timing.lines,
      "omo on Node, ms": median(timing.ms[0] ?? []),
      "omo on Bun, ms": race && median(race.ms[0] ?? []),
      "oh-my-pi on Bun, ms": race && median(race.ms[1] ?? []),
      "Times as fast": race && speedUp(race),
    })),
    budgets: entries.flatMap(({ timing, race }): Budget[] => {
      const atLeast = target(timing);
      const name = `${timing.job}, ${timing.lines.toLocaleString("en-US")} lines`;
      return atLeast === undefined ? [] : [{ name, value: race && speedUp(race), unit: "times", atLeast }];
    }),
  };
}

async function identicalTable(quick: boolean): Promise<Table> {
  const sizes = quick ? [10_000, 100_000] : [10_000, 100_000, 1_000_000];
  const times: number[] = [];
  for (const lines of sizes) times.push(await measureIdentical(omo(), lines, quick ? 100 : 800));
  const [smaller = Number.NaN, larger = Number.NaN] = times.slice(-2);
  return {
    title: "Hashline: rebasing in a file of identical lines",
    note: "Every line is a candidate, and the range is a tenth of the file. On Node.",
    rows: sizes.map((lines, index) => ({ Lines: lines, "Rejection, ms": times[index] })),
    budgets: [{ name: "Time for ten times the lines", value: larger / smaller, unit: "times", atMost: 20 }],
  };
}

/** The library alone. */
export const topic: Topic = {
  prepare: () => Promise.all([installBunAndPeer(), publicPackages()]),
  async run({ quick, peers }): Promise<Table[]> {
    const raced = peers ? await onBun("speed", quick) : undefined;
    return [speedTable(await JOBS.speed([omo()], await publicPackages(), quick), raced), await identicalTable(quick)];
  },
};
