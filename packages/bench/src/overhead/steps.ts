import { type HostName, hosts } from "@omo/testkit";
import { type Contender, isPeer, PEERS } from "../contenders.ts";
import { type Budget, type Estimate, estimate, share, type Topic } from "../frame/index.ts";
import { type Entry, fieldTopic, label } from "./field.ts";
import { readInTurns, STEP_FILES, STEPS, type ToolStep } from "./read-in-turns.ts";

const ROUNDS = 3;

export const topic: Topic = fieldTopic({ files: STEP_FILES }, async ({ entries, find, overBare }, conditions) => {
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
  function addedBudget(name: HostName): Budget {
    const addedBy = (contender: Contender): Estimate | undefined => overBare(find(name, contender), stepMs);
    const [best] = PEERS.flatMap((peer) => addedBy(peer) ?? []).sort((a, b) => a.median - b.median);
    const title = `Time added to a step on ${name}: half of the best peer's`;
    return { name: title, unit: "ms", value: addedBy("omo"), atMost: share(0.5, best) };
  }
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
      ...hosts("opencode1", "opencode2", "codex", "codex-code-mode").map(addedBudget),
      {
        name: "Requests of omo that change the prefix",
        value: ours.length > 0 ? ours.flatMap(stepsOf).filter(({ stable }) => !stable).length : undefined,
        atMost: 0,
      },
    ],
  };
});
