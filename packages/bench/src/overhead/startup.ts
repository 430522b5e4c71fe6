import type { Contender } from "../contenders.ts";
import { type Estimate, estimate, interleave, median, share, type Topic } from "../frame/index.ts";
import { type Entry, fieldTopic, label, requireLoaded, startsDifferently } from "./field.ts";

const ROUNDS = 7;

export const topic: Topic = fieldTopic(
  { includes: startsDifferently },
  async ({ entries, find, overBare }, conditions) => {
    const samples = await interleave(entries, conditions.rounds(ROUNDS), async (entry) => {
      const { startedAt, endedAt, sent, code, stderr } = await entry.host.run({});
      if (code !== 0) throw new Error(`${entry.host.name} with ${entry.contender} ended with ${code}:\n${stderr}`);
      requireLoaded(entry, sent("main", 0), find(entry.host.name, "bare")?.request);
      return { turn: endedAt - startedAt, request: sent("main", 0).receivedAt - startedAt };
    });
    const samplesOf = (entry: Entry): (typeof samples)[number] => samples[entries.indexOf(entry)] ?? [];
    const turnMs = (entry: Entry): number[] => samplesOf(entry).map(({ turn }) => turn);
    const addedBy = (contender: Contender): Estimate | undefined => overBare(find("opencode1", contender), turnMs);
    const [standalone, rival] = [find("standalone", "omo"), find("opencode2", "bare")];
    return {
      title: "Start-up",
      note: "One turn that the model answers at once, from launch to exit, in a warm HOME. The turn in a new HOME is a single run.",
      rows: entries.map((entry) => ({
        ...label(entry),
        "One turn, ms": estimate(turnMs(entry)),
        "Added, ms": overBare(entry, turnMs),
        "To first request, ms": median(samplesOf(entry).map(({ request }) => request)),
        "In a new HOME, ms": entry.coldMs,
      })),
      budgets: [
        {
          name: "Start-up added to opencode1: a quarter of oh-my-openagent's",
          unit: "ms",
          value: addedBy("omo"),
          atMost: share(0.25, addedBy("oh-my-openagent")),
        },
        {
          name: "The standalone's turn: half of bare opencode2's",
          unit: "ms",
          value: standalone && estimate(turnMs(standalone)),
          atMost: share(0.5, rival && estimate(turnMs(rival))),
        },
      ],
    };
  },
);
