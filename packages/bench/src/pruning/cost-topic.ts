import { tokenCounter } from "@omo/testkit";
import type { Budget, Table, Topic } from "../frame/index.ts";
import { PUBLIC_NAMES } from "../public-code.ts";
import { type Bill, createBill } from "./bill.ts";
import { MIXES, type Step, scripted, sourceFiles } from "./conversations.ts";
import { omoReplay, type Replay } from "./omo.ts";
import { type Habit, installPeer, openPeer, PEER, type Peer } from "./peer.ts";

/** About what OpenCode's system prompt and tools take. */
const SYSTEM = " word".repeat(5000);
const HABITS: Record<Habit, string> = {
  idle: "Peer, idle",
  strategies: "Peer, strategies",
  summaries: "Peer, summaries",
};
const CACHES = {
  prefix: "the cache holds the longest prefix",
  allOrNothing: "any change loses the cached history",
};
type Cache = keyof typeof CACHES;
type Count = (text: string) => number;

/** The bill after each request. */
async function billsOf(replay: Replay, length: number, count: Count): Promise<Omit<Bill, "charge">[]> {
  const bill = createBill(count);
  const bills: Omit<Bill, "charge">[] = [];
  for (let step = 0; step <= length; step++) {
    const { system = "", parts } = await replay(step);
    bill.charge([SYSTEM + system, ...parts]);
    bills.push({ ...bill });
  }
  return bills;
}

type Bills = Awaited<ReturnType<typeof billsOf>>;
interface Result {
  mix: string;
  none: Bills;
  omo: Record<Cache, { plain: Bills; masked: Bills }>;
  peer: Partial<Record<Habit, Bills>>;
}

async function measure(mix: string, steps: Step[], count: Count, peer?: Peer): Promise<Result> {
  const run = (replay: Replay): Promise<Bills> => billsOf(replay, steps.length, count);
  const both = async (allOrNothing: boolean): Promise<Result["omo"][Cache]> => ({
    plain: await run(omoReplay(steps, {}, allOrNothing)),
    masked: await run(omoReplay(steps, { maskAfter: 10 }, allOrNothing)),
  });
  const omo = { prefix: await both(false), allOrNothing: await both(true) };
  const result: Result = { mix, none: await run(omoReplay(steps)), omo, peer: {} };
  for (const habit of Object.keys(HABITS) as Habit[]) {
    // A long replay of the peer is slow, and only this habit can set the bar there.
    const length = habit === "strategies" ? steps.length : 200;
    if (peer) result.peer[habit] = await billsOf(await peer.replay(steps, habit), length, count);
  }
  return result;
}

function table(results: readonly Result[], cache: Cache, lengths: readonly number[]): Table {
  const percent = ({ none }: Result, bills: Bills | undefined, step: number): number | undefined =>
    bills?.[step] && (100 * bills[step][cache]) / (none[step]?.[cache] ?? Number.NaN);
  const budgets = results.flatMap((result): Budget[] => {
    const { plain, masked } = result.omo[cache];
    const own = (step: number): number => percent(result, plain, step) ?? Number.NaN;
    const peerAt = (step: number): number | undefined =>
      result.peer.idle &&
      Math.min(
        ...[result.peer.idle, result.peer.strategies].map(
          (bills) => percent(result, bills, step) ?? Number.POSITIVE_INFINITY,
        ),
      );
    return [
      { name: "masking, 200 steps", value: percent(result, masked, 200), atMost: 50 },
      {
        name: "defaults, at the worst step to stop",
        value: Math.max(...plain.map((_, step) => own(step))),
        atMost: 105,
      },
      ...lengths.slice(1).flatMap((step) => [
        { name: `defaults, ${step} steps, against no pruning`, value: own(step), atMost: 99.9 },
        { name: `defaults, ${step} steps, against the peer`, value: own(step), atMost: peerAt(step) },
      ]),
    ].map((budget) => ({ ...budget, name: `${result.mix}: ${budget.name}`, unit: "%" }));
  });
  return {
    title: `Pruning: billed input, where ${CACHES[cache]}`,
    note: `Scripted conversations over files from ${PUBLIC_NAMES}, in o200k tokens, with a cache read at 0.1 and a write at 1.25, as a percentage of no pruning. Nothing compacts and nothing is fetched back. The peer, ${PEER}, prunes only when the model calls its tool: "idle" never does, "strategies" does every 25 steps on one short message, and "summaries" also trades all but the last 10 steps for a short text, which loses them. Its calls are not billed. The bar is the lower of the first two.`,
    rows: results.flatMap((result) =>
      lengths.map((step) => ({
        Mix: result.mix,
        Steps: step,
        "No pruning, thousands": Math.round((result.none[step]?.[cache] ?? Number.NaN) / 1000),
        Defaults: percent(result, result.omo[cache].plain, step),
        Masking: percent(result, result.omo[cache].masked, step),
        "Masking's batches": result.omo[cache].masked[step]?.rewrites,
        ...Object.fromEntries(
          Object.entries(HABITS).map(([habit, name]) => [name, percent(result, result.peer[habit as Habit], step)]),
        ),
      })),
    ),
    budgets,
  };
}

export const topic: Topic = {
  prepare: () => Promise.all([installPeer(), sourceFiles()]),
  async run({ quick, peers }): Promise<Table[]> {
    const lengths = quick ? [20, 200] : [20, 200, 1000];
    const corpus = await sourceFiles();
    const countOnce = await tokenCounter();
    const peer = peers ? await openPeer() : undefined;
    const results: Result[] = [];
    for (const [mix, shares] of Object.entries(MIXES)) {
      const counts = new Map<string, number>();
      const count: Count = (text) => counts.get(text) ?? counts.set(text, countOnce(text)).get(text) ?? 0;
      results.push(await measure(mix, scripted(corpus, shares, Math.max(...lengths)), count, peer));
    }
    peer?.close();
    return (Object.keys(CACHES) as Cache[]).map((cache) => table(results, cache, lengths));
  },
};
