import { setTimeout } from "node:timers/promises";
import { type HostName, hosts, installHosts, interfaceArgs, native, openTui } from "@omo/testkit";
import { type Contender, installPeer, isPeer, openContender, PEERS } from "../contenders.ts";
import { type Conditions, estimate, type Table, type Topic } from "../frame/index.ts";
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
  ["codex", "omo"],
  ["standalone", "omo"],
];
/** Long enough for the parent to have gone idle. */
const IDLE_MS = 400;

interface Sample {
  ms: number;
  extraSteps: number;
}

/** A notice that lacks the result costs the parent a step to fetch it. */
async function untilResult(parent: Puppet, answer: string): Promise<{ cue: Cue; extraSteps: number }> {
  for (let extraSteps = 0; extraSteps < 5; extraSteps++) {
    const cue = await parent.next();
    if (cue.request.latest.includes(answer)) return { cue, extraSteps };
    const id = cue.request.latest.match(/bg_\w+/g)?.at(-1);
    cue.reply(id ? native("background_output", { task_id: id }) : "Waiting.");
  }
  throw new Error("The parent never got the result.");
}

async function measure(name: HostName, contender: Contender, rounds: number): Promise<Sample[]> {
  const usesHostsTool = contender === "bare" || contender === "oh-my-opencode-slim";
  const env = usesHostsTool ? { OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS: "true" } : undefined;
  const host = await openContender(name, contender, { env });
  const [parent, child] = [puppet(), puppet()];
  host.model.play({ main: parent.step, child: child.step });
  const tui = openTui(host, { args: interfaceArgs(host, "Hello.") });
  try {
    const samples: Sample[] = [];
    let cue = await parent.next();
    for (let round = 0; round < rounds; round++) {
      cue.reply(delegatingCall(name, contender, true));
      (await parent.next()).reply("Waiting.");
      const working = await child.next();
      await setTimeout(IDLE_MS);
      const [answer, start] = [`Finding number ${round}.`, performance.now()];
      working.reply(answer);
      const arrived = await untilResult(parent, answer);
      cue = arrived.cue;
      samples.push({ ms: cue.request.receivedAt - start, extraSteps: arrived.extraSteps });
    }
    return samples;
  } finally {
    await tui.close();
    await host.close();
  }
}

/** From a background child's answer to the request in which its idle parent has it. */
async function wake({ quick, peers, rounds }: Conditions): Promise<Table> {
  const table = { title: "A result reaches an idle parent", rows: [], budgets: [] } as Required<Omit<Table, "note">>;
  for (const [name, contender] of FIELD) {
    if (!hosts().includes(name) || (isPeer(contender) && !peers)) continue;
    // oh-my-openagent takes seconds a round.
    const samples = await measure(name, contender, quick || contender === "oh-my-openagent" ? 3 : rounds(11));
    const value = estimate(samples.map(({ ms }) => ms));
    const steps = Math.max(...samples.map(({ extraSteps }) => extraSteps));
    table.rows.push({ Host: name, With: contender, ms: value, "Extra model steps": steps });
    if (contender !== "omo") continue;
    table.budgets.push(
      { name: `Result to parent on ${name}`, value, unit: "ms", atMost: 200 },
      { name: `Extra model steps on ${name}`, value: steps, atMost: 0 },
    );
  }
  return {
    ...table,
    note: "In each host's terminal interface, from the child's answer to the parent's request with it. Bare OpenCode 1 and oh-my-opencode-slim need that host's experimental background subagents, which are switched on for them. On Codex, omo holds the parent's turn open.",
  };
}

export const topic: Topic = {
  prepare: () => Promise.all([installHosts(), ...PEERS.map(installPeer)]),
  run: async (conditions) => [await wake(conditions)],
};
