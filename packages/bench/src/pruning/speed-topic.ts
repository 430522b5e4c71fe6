import { createPruner, type PruneSettings } from "@omo/dcp-pruner";
import { type Estimate, estimate, interleave, type Table, type Topic, time } from "../frame/index.ts";
import { MIXES, type Step, scripted, sourceFiles } from "./conversations.ts";
import { outgoing, pretendToSave } from "./omo.ts";
import { installPeer, openPeer, PEER } from "./peer.ts";

const SIZES = [100, 1000, 10_000];
/** The peer numbers at most 9,999 messages. */
const PEER_MOST = 1000;
const WARM_UP = 30;

/** Each call times the pass for the next request of one conversation, which is `size` long after the warm-up. */
function nextPass(steps: readonly Step[], size: number, settings: Partial<PruneSettings>): () => Promise<number> {
  const pruner = createPruner({ ...settings, save: pretendToSave });
  let count = size - WARM_UP;
  while (count < size) pruner.pass(outgoing(steps, count++));
  return () => {
    // Hosts hand over new objects each time.
    const request = outgoing(
      steps.map((step) => ({ ...step, result: { ...step.result } })),
      count++,
    );
    return time(() => pruner.pass(request));
  };
}

export const topic: Topic = {
  prepare: () => Promise.all([installPeer(), sourceFiles()]),
  async run({ rounds, peers }): Promise<Table[]> {
    const samples = rounds(41);
    const steps = scripted(
      await sourceFiles(),
      { ...MIXES.mixed, search: 2 } as (typeof MIXES)[string],
      Math.max(...SIZES) + samples,
    );
    const peer = peers ? await openPeer() : undefined;
    const rows: Record<string, Estimate | undefined>[] = [];
    for (const size of SIZES) {
      const own = steps.slice(0, size + samples);
      const replay = size <= PEER_MOST ? await peer?.replay(own, "idle") : undefined;
      let count = size;
      await replay?.(count);
      const subjects = {
        Defaults: nextPass(own, size, {}),
        Masking: nextPass(own, size, { maskAfter: 10 }),
        "First pass of a process": () => time(() => createPruner({ save: pretendToSave }).pass(outgoing(own, size))),
        ...(replay && { [PEER]: () => replay(++count).then(replay.lastMs) }),
      };
      const timings = await interleave(Object.values(subjects), samples, (measure) => measure());
      rows.push(Object.fromEntries(Object.keys(subjects).map((name, index) => [name, estimate(timings[index] ?? [])])));
    }
    peer?.close();
    const [, thousand, tenThousand] = rows;
    return [
      {
        title: "Pruning: one pass, in ms",
        note: "Before each request of a scripted conversation, without the host's work or the disk. A first pass, as after a restart, has to read every exchange. The peer's tokenizer is replaced by a division, in its favour.",
        rows: rows.map((row, index) => ({ Exchanges: SIZES[index], ...row })),
        budgets: ["Defaults", "Masking"].flatMap((name) => [
          { name: `${name}, 1,000 exchanges`, value: thousand?.[name], unit: "ms", atMost: 2 },
          {
            name: `${name}, time per exchange at 10,000 against 1,000`,
            value: (tenThousand?.[name]?.median ?? Number.NaN) / (thousand?.[name]?.median ?? Number.NaN) / 10,
            atMost: 2,
          },
        ]),
      },
    ];
  },
};
