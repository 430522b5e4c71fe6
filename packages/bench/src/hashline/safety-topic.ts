import type { Table, Topic } from "../frame/index.ts";
import { PUBLIC_NAMES, publicPackages } from "../public-code.ts";
import { installBunAndPeer, ON_BUN, onBun } from "./bun.ts";
import { omo } from "./contenders.ts";
import { FILES, JOBS } from "./jobs.ts";
import { needlessPercent, type Tally } from "./safety.ts";

const wrong = (tally: Tally | undefined): number | undefined => tally && (100 * tally.wrong) / tally.trials;
const needless = (tally: Tally | undefined): number | undefined =>
  tally?.valid ? (100 * tally.needless) / tally.valid : undefined;

/** What becomes of an edit whose anchors are stale or wrong. */
export const topic: Topic = {
  prepare: () => Promise.all([installBunAndPeer(), publicPackages()]),
  async run({ quick, peers }): Promise<Table[]> {
    const [ours = [], theirs] = await (peers
      ? onBun("safety", quick)
      : JOBS.safety([omo()], await publicPackages(), quick));
    const strict = ours.filter(({ allowed }) => allowed === 0);
    return [
      {
        title: "Hashline: stale edits",
        note: `${ours[0]?.trials} seeded trials a scenario on ${FILES} files from ${PUBLIC_NAMES}${peers ? `; ${ON_BUN}` : ""}. Wrong accepts are a share of all edits, needless rejections of those that could rightly land.`,
        rows: ours.map((tally, index) => ({
          Scenario: tally.scenario,
          "omo wrong, %": wrong(tally),
          "omo needless, %": needless(tally),
          "oh-my-pi wrong, %": wrong(theirs?.[index]),
          "oh-my-pi needless, %": needless(theirs?.[index]),
        })),
        budgets: [
          {
            name: `Wrong accepts in the ${strict.length} scenarios that allow none`,
            value: strict.reduce((sum, tally) => sum + tally.wrong, 0),
            atMost: 0,
          },
          ...ours
            .filter(({ allowed }) => allowed > 0)
            .map((tally) => ({ name: `Wrong accepts: ${tally.scenario}`, value: tally.wrong, atMost: tally.allowed })),
          { name: "Needless rejections overall", value: needlessPercent(ours), unit: "%", atMost: 5 },
        ],
      },
    ];
  },
};
