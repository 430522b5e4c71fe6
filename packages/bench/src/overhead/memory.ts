import { interleave, median, share, type Topic } from "../frame/index.ts";
import { type Entry, fieldTopic, label, startsDifferently } from "./field.ts";
import { peakMemory } from "./peak-memory.ts";

const ROUNDS = 3;

/** Apart from start-up, because watching memory takes a share of the CPU. */
export const topic: Topic = fieldTopic({ includes: startsDifferently }, async ({ entries, find }, conditions) => {
  const samples = await interleave(entries, conditions.rounds(ROUNDS), ({ host }) => peakMemory(host.start({})));
  function peak(entry: Entry | undefined): number | undefined {
    const known = entry && samples[entries.indexOf(entry)]?.flatMap((megabytes) => megabytes ?? []);
    return known?.length ? median(known) : undefined;
  }
  return {
    title: "Peak memory",
    note: "The most that the host and all its processes held at once during one turn. A program's own file counts once, however many processes run it.",
    rows: entries.map((entry) => ({ ...label(entry), MB: peak(entry) })),
    budgets: [
      {
        name: "The standalone's memory: half of bare opencode2's",
        unit: "MB",
        value: peak(find("standalone", "omo")),
        atMost: share(0.5, peak(find("opencode2", "bare"))),
      },
    ],
  };
});
