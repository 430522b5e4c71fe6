import {
  countTokens,
  type HostName,
  hosts,
  installHosts,
  type RealHost,
  TOKEN_BUDGETS,
  type TokenCount,
} from "@omo/testkit";
import { type Contender, contendersOn, installPeer, isPeer, openContender, PEERS } from "./contenders.ts";
import {
  added,
  type Budget,
  type Conditions,
  type Estimate,
  estimate,
  interleave,
  median,
  type Table,
  type Topic,
} from "./frame/index.ts";
import { peakMemory } from "./peak-memory.ts";
import { readInTurns, STEP_FILES, STEPS, type ToolStep } from "./tool-steps.ts";

interface Entry {
  contender: Contender;
  host: RealHost;
  tokens: TokenCount;
  tools: number;
  turnMs: number[];
  firstRequestMs: number[];
  megabytes: number[];
  steps: ToolStep[];
}

type Find = (host: HostName, contender: Contender) => Entry | undefined;

const stepMs = ({ steps }: Entry): number[] => steps.map(({ ms }) => ms);
const turnMs = (entry: Entry): number[] => entry.turnMs;
const stableSteps = ({ steps }: Entry): number => steps.filter(({ stable }) => stable).length;
const label = ({ host, contender }: Entry): Table["rows"][number] => ({ Host: host.name, With: contender });
const share = (part: number, whole: number | undefined): number | undefined =>
  whole === undefined ? undefined : part * whole;

async function enter(contender: Contender, host: RealHost): Promise<Entry> {
  // The first run fills the host's caches, as a user's would have.
  await host.run({});
  const request = (await host.run({})).sent("main", 0);
  const samples = { turnMs: [], firstRequestMs: [], megabytes: [], steps: [] };
  return { contender, host, tokens: await countTokens(request), tools: request.tools.length, ...samples };
}

async function sample(entries: Entry[], { quick }: Conditions): Promise<void> {
  await interleave(entries, quick ? 1 : 21, async (entry) => {
    const { startedAt, endedAt, sent, code, stderr } = await entry.host.run({});
    if (code !== 0) throw new Error(`${entry.host.name} with ${entry.contender} ended with ${code}:\n${stderr}`);
    entry.turnMs.push(endedAt - startedAt);
    entry.firstRequestMs.push(sent("main", 0).receivedAt - startedAt);
  });
  // Apart from the timed runs, because watching memory takes a share of the CPU.
  await interleave(entries, quick ? 1 : 3, async ({ host, megabytes }) => {
    const peak = await peakMemory(host.start({}));
    if (peak) megabytes.push(peak);
  });
  for (const name of hosts()) {
    const rivals = entries.filter(({ host }) => host.name === name);
    for (let round = 0; round < (quick ? 1 : 5); round++) {
      const steps = await readInTurns(rivals.map(({ host }) => host));
      for (const [index, rival] of rivals.entries()) rival.steps.push(...(steps[index] ?? []));
    }
  }
}

function overBare(find: Find, entry: Entry | undefined, samples: (entry: Entry) => number[]): Estimate | undefined {
  const bare = entry && find(entry.host.name, "bare");
  return entry && bare && entry !== bare ? added(samples(entry), samples(bare)) : undefined;
}

function tokenTable(entries: Entry[], find: Find): Table {
  const addedTokens = (entry: Entry | undefined): number | undefined =>
    overBare(find, entry, ({ tokens }) => [tokens.total])?.median;
  return {
    title: "First request",
    note: "o200k tokens of the messages' text and the tools' JSON.",
    rows: entries.map((entry) => ({
      ...label(entry),
      Tokens: entry.tokens.total,
      Added: addedTokens(entry),
      System: entry.tokens.system,
      "Tool schemas": entry.tokens.tools,
      Tools: entry.tools,
    })),
    budgets: hosts().map((name): Budget => {
      const omo = find(name, "omo");
      return name === "standalone"
        ? { name: "The standalone's whole first request", value: omo?.tokens.total, atMost: TOKEN_BUDGETS[name] }
        : { name: `Tokens added to ${name}`, value: addedTokens(omo), atMost: TOKEN_BUDGETS[name] };
    }),
  };
}

function turnTable(entries: Entry[], find: Find): Table {
  const startUp = (contender: Contender): Estimate | undefined => overBare(find, find("opencode1", contender), turnMs);
  const memory = (entry: Entry | undefined): number | undefined =>
    entry?.megabytes.length ? median(entry.megabytes) : undefined;
  const [standalone, rival] = [find("standalone", "omo"), find("opencode2", "bare")];
  return {
    title: "Start-up and memory",
    note: "One turn that the model answers at once, from launch to exit, in a warm HOME.",
    rows: entries.map((entry) => ({
      ...label(entry),
      "One turn, ms": estimate(entry.turnMs),
      "Added, ms": overBare(find, entry, turnMs),
      "To first request, ms": median(entry.firstRequestMs),
      "Peak memory, MB": memory(entry),
    })),
    budgets: [
      {
        name: "Start-up added to opencode1: a quarter of oh-my-openagent's",
        unit: "ms",
        value: startUp("omo"),
        atMost: share(0.25, startUp("oh-my-openagent")?.median),
      },
      {
        name: "The standalone's turn: half of bare opencode2's",
        unit: "ms",
        value: standalone && estimate(standalone.turnMs),
        atMost: share(0.5, rival && median(rival.turnMs)),
      },
      {
        name: "The standalone's memory: half of bare opencode2's",
        unit: "MB",
        value: memory(standalone),
        atMost: share(0.5, memory(rival)),
      },
    ],
  };
}

function stepTable(entries: Entry[], find: Find): Table {
  const addedBy = (contender: Contender): Estimate | undefined => overBare(find, find("opencode1", contender), stepMs);
  const peers = PEERS.flatMap((peer) => addedBy(peer)?.median ?? []);
  const ours = entries.filter(({ contender }) => contender !== "bare" && !isPeer(contender));
  return {
    title: "Tool steps",
    note: `${STEPS} reads of 100-line files in one conversation, timed from the model's reply to the next request.`,
    rows: entries.map((entry) => ({
      ...label(entry),
      "Step, ms": estimate(stepMs(entry)),
      "Added, ms": overBare(find, entry, stepMs),
      "Requests that extend the last unchanged": `${stableSteps(entry)}/${entry.steps.length}`,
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
        value: ours.reduce((sum, entry) => sum + entry.steps.length - stableSteps(entry), 0),
        atMost: 0,
      },
    ],
  };
}

/** What omo and its peers add to each host. */
export const topic: Topic = {
  async prepare(): Promise<void> {
    await installHosts();
    for (const peer of PEERS) await installPeer(peer);
  },
  async run(conditions): Promise<Table[]> {
    const opened: RealHost[] = [];
    const entries: Entry[] = [];
    const find: Find = (name, contender) =>
      entries.find((entry) => entry.host.name === name && entry.contender === contender);
    try {
      for (const name of hosts()) {
        for (const contender of contendersOn(name, conditions.peers)) {
          const host = await openContender(name, contender, { files: STEP_FILES });
          opened.push(host);
          const entry = await enter(contender, host);
          // A host says nothing when a plugin fails to load.
          if (entry.tokens.system === find(name, "bare")?.tokens.system)
            throw new Error(`${contender} did not load on ${name}.`);
          entries.push(entry);
        }
      }
      await sample(entries, conditions);
    } finally {
      for (const host of opened) await host.close();
    }
    return [tokenTable, turnTable, stepTable].map((table) => table(entries, find));
  },
};
