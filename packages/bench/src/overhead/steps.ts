import { hosts } from "@omo/testkit";
import { type Contender, isPeer, PEERS } from "../contenders.ts";
import { type Estimate, estimate, type Topic } from "../frame/index.ts";
import { type Entry, fieldTopic, label } from "./field.ts";
import { readInTurns, STEP_FILES, STEPS, type ToolStep } from "./read-in-turns.ts";

const ROUNDS = 2;

const options = { files: STEP_FILES, includes: (host: string): boolean => host !== "codex-code-mode" };

export const topic: Topic = fieldTopic(options, async ({ entries, find, overBare }, conditions) => {
  const taken = new Map<Entry, ToolStep[]>();
  const stepsOf = (entry: Entry): ToolStep[] => taken.get(entry) ?? [];
  for (const name of hosts()) {
    const rivals = entries.filter(({ host }) => host.name === name);
    for (let round = 0; round < conditions.rounds(ROUNDS); round++) {
      const steps = await readInTurns(rivals.map(({ host }) => host));
      for (const [index, rival] of rivals.entries()) taken.set(rival, [...stepsOf(rival), ...(steps[index] ?? [])]);
    }
  }
  const stepMs = (entry: Entry): number[] => stepsOf(entry).map(({ ms }) => ms);
  const addedBy = (contender: Contender): Estimate | undefined => overBare(find("opencode1", contender), stepMs);
  const peers = PEERS.flatMap((peer) => addedBy(peer)?.median ?? []);
  const ours = entries.filter(({ contender }) => contender !== "bare" && !isPeer(contender));
  return {
    title: "Tool steps",
    note: `${STEPS} reads of 100-line files in one conversation, timed from the model's reply to the next request. On Codex a read is a shell command, but with hashline_edit it is \`hashline_read\`, which starts no process.`,
    rows: entries.map((entry) => ({
      ...label(entry),
      "Step, ms": estimate(stepMs(entry)),
      "Added, ms": overBare(entry, stepMs),
      "Requests that extend the last unchanged": `${stepsOf(entry).filter(({ stable }) => stable).length}/${stepsOf(entry).length}`,
    })),
    budgets: [
      {
        name: "Time added to a step on opencode1: half of the best peer's",
        unit: "ms",
        value: addedBy("omo"),
        atMost: peers.length > 0 ? Math.min(...peers) / 2 : undefined,
      },
      {
        name: "Requests of omo that change the prefix",
        value: ours.length > 0 ? ours.flatMap(stepsOf).filter(({ stable }) => !stable).length : undefined,
        atMost: 0,
      },
    ],
  };
});
