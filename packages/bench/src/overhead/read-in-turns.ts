import { setTimeout } from "node:timers/promises";
import { extendsUnchanged, gate, type RealHost, read, type Tree } from "@omo/testkit";
import { interleave } from "../frame/index.ts";

export const STEPS = 30;
/** Lets one host finish what it does after sending a request, before the next host's step is timed. */
const SETTLE_MS = 25;

const source = (file: number): string =>
  Array.from({ length: 100 }, (_, line) => `export const value${line} = compute(${file}, ${line});\n`).join("");

export const STEP_FILES: Tree = Object.fromEntries(
  Array.from({ length: STEPS }, (_, file) => [`src/file${file}.ts`, source(file)]),
);

export interface ToolStep {
  /** From the model's reply to the next request. */
  ms: number;
  stable: boolean;
}

/** Has each host read every file. All of them run at once, and the model lets them take one step at a time in turn. */
export async function readInTurns(hosts: readonly RealHost[]): Promise<ToolStep[][]> {
  const conversations = [];
  for (const host of hosts) {
    const gates = Array.from({ length: STEPS + 1 }, () => gate());
    const main = gates.map(
      ({ opened }, step) =>
        () =>
          opened.then(() => (step < STEPS ? read(`src/file${step}.ts`) : "Done.")),
    );
    const running = host.start({ main }, { timeoutMs: 600_000 });
    await running.request("main", 0);
    conversations.push({ gates, running, host });
  }
  const steps = await interleave(conversations, STEPS, async ({ gates, running, host }, step): Promise<ToolStep> => {
    await setTimeout(SETTLE_MS);
    const previous = await running.request("main", step);
    gates[step]?.open();
    const next = await running.request("main", step + 1);
    if (!next.latest.includes(`compute(${step}, 99)`))
      throw new Error(`A read failed on ${host.name}:\n${next.latest}`);
    return { ms: next.receivedAt - (previous.answeredAt ?? Number.NaN), stable: extendsUnchanged(previous, next) };
  });
  for (const { gates } of conversations) gates[STEPS]?.open();
  await Promise.all(conversations.map(({ running }) => running.done));
  return steps;
}
