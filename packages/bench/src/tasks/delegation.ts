import { setTimeout } from "node:timers/promises";
import { type HostName, hosts, installHosts, type ModelRequest, native, type RealHost, type Reply } from "@omo/testkit";
import { type Contender, installPeer, isPeer, openContender, PEERS } from "../contenders.ts";
import { type Budget, type Conditions, estimate, interleave, type Table, type Topic } from "../frame/index.ts";
import { delegatingCall } from "./delegating-call.ts";
import { type Cue, type Puppet, puppet } from "./puppet.ts";

const FIELD: [HostName, Contender][] = [
  ["opencode1", "bare"],
  ["opencode1", "omo"],
  ["opencode1", "oh-my-openagent"],
  ["opencode1", "oh-my-opencode-slim"],
  ["opencode2", "bare"],
  ["opencode2", "omo"],
  ["opencode2", "oh-my-opencode-slim"],
  ["codex", "bare"],
  ["codex", "omo"],
  ["standalone", "omo"],
];
const ANSWER = "Nothing to report.";
/** Lets one host finish what it does after sending a request, before the next is timed. */
const SETTLE_MS = 50;

interface Entry {
  host: RealHost;
  contender: Contender;
  parent: Puppet;
  cue: Cue;
}

async function step(entry: Entry, reply: Reply): Promise<ModelRequest> {
  entry.cue.reply(reply);
  entry.cue = await entry.parent.next();
  return entry.cue.request;
}

/** Codex's own subagent is started by one call and awaited by another. It holds one of few places until it is closed. */
async function spawnAndWait(entry: Entry): Promise<ModelRequest> {
  const own = (tool: string, input: object): Promise<ModelRequest> =>
    step(entry, native(tool, input, "multi_agent_v1"));
  const { agent_id: id } = JSON.parse((await own("spawn_agent", { message: "Do your part. [[child]]" })).latest);
  const answered = await own("wait_agent", { targets: [id] });
  await own("close_agent", { target: id });
  return answered;
}

async function delegateOnce(entry: Entry): Promise<number> {
  const { host, contender } = entry;
  await setTimeout(SETTLE_MS);
  const start = performance.now();
  const isCodexOwn = host.name === "codex" && contender === "bare";
  const { latest, receivedAt } = await (isCodexOwn
    ? spawnAndWait(entry)
    : step(entry, delegatingCall(host.name, contender)));
  if (!latest.includes(ANSWER)) throw new Error(`${host.name} with ${contender} got:\n${latest}`);
  return receivedAt - start;
}

/** From the parent's call to its next request, with a child that answers at once. */
async function delegation({ quick, peers, rounds }: Conditions): Promise<Table> {
  const opened: RealHost[] = [];
  const entries: Entry[] = [];
  try {
    for (const [name, contender] of FIELD) {
      if (!hosts().includes(name) || (isPeer(contender) && !peers)) continue;
      const host = await openContender(name, contender);
      opened.push(host);
      // Or the first delegation would also pay for a new HOME.
      await host.run({});
      const parent = puppet();
      host.start({ main: parent.step, child: () => ANSWER }, { timeoutMs: 600_000 });
      entries.push({ host, contender, parent, cue: await parent.next() });
    }
    const first = await interleave(entries, 1, delegateOnce);
    const samples = await interleave(entries, quick ? 3 : rounds(21), delegateOnce);
    const of = (name: HostName, wanted: Contender): number[] =>
      samples[entries.findIndex(({ host, contender }) => host.name === name && contender === wanted)] ?? [];
    const budget = (name: HostName): Budget => ({
      name: `Delegating on ${name}, against its built-in tool`,
      value: estimate(of(name, "omo").map((ms, round) => ms / (of(name, "bare")[round] ?? Number.NaN))),
      unit: "x",
      atMost: 1.25,
    });
    return {
      title: "Delegating to an instant child",
      note: "From the parent's call to its next request. Bare hosts use their own `task` or `subagent` tool, and Codex `spawn_agent` and then `wait_agent`.",
      rows: entries.map(({ host, contender }, index) => ({
        Host: host.name,
        With: contender,
        "First, ms": first[index]?.[0],
        "Later, ms": estimate(samples[index] ?? []),
      })),
      budgets: hosts("opencode1", "opencode2", "codex").map(budget),
    };
  } finally {
    await Promise.all(opened.map((host) => host.close()));
  }
}

export const topic: Topic = {
  prepare: () => Promise.all([installHosts(), ...PEERS.map(installPeer)]),
  run: async (conditions) => [await delegation(conditions)],
};
