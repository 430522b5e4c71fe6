import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { markdown, type Topic } from "./frame/index.ts";
import { canIsolate, ISOLATED, isIsolated } from "./frame/isolation.ts";
import { TOPICS } from "./topics.ts";

const flag = { type: "boolean", default: false } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: flag, rounds: { type: "string" }, here: flag, peers: flag },
});
const names = positionals.length > 0 ? positionals : Object.keys(TOPICS);

function refuse(problem: string): never {
  console.error(`${problem}\nUsage: pnpm bench [--quick] [--rounds N] [${Object.keys(TOPICS).join("] [")}]`);
  process.exit(1);
}

if (!/^[1-9]\d*$/.test(values.rounds ?? "1")) refuse("--rounds takes a whole number from 1.");
const rounds = (usual: number): number => Number(values.rounds ?? (values.quick ? 1 : usual));

const topics = new Map<string, Topic>();
for (const name of names) {
  const load = TOPICS[name] ?? refuse(`There is no topic named ${name}.`);
  topics.set(name, (await load()).topic);
}

async function measureHere(): Promise<void> {
  for (const topic of topics.values()) {
    const tables = await topic.run({ quick: values.quick, rounds, peers: values.peers && isIsolated() });
    for (const table of tables) console.log(markdown(table));
  }
}

async function measureEachApart(): Promise<void> {
  const isolates = canIsolate();
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${process.platform}, Node ${process.versions.node}`;
  console.log(`# Benchmark\n\n${machine}. Timings are medians, with 95% intervals in brackets.\n`);
  if (values.quick) console.log("This is a quick run: it has too few samples to compare timings.\n");
  if (!isolates)
    console.log("Peers are left out: they run only in a network namespace, which needs `unshare` and `ip`.\n");
  for (const [name, topic] of topics) {
    await topic.prepare?.();
    const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1, 2), name, "--here"];
    if (values.quick) self.push("--quick");
    if (values.rounds) self.push("--rounds", values.rounds);
    const [program = "", ...args] = isolates && !topic.online ? [...ISOLATED, ...self, "--peers"] : self;
    const start = performance.now();
    const { status } = spawnSync(program, args, { stdio: ["ignore", "inherit", "inherit"] });
    console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s.\n`);
    if (status === 0) continue;
    console.log(`The topic ${name} failed.\n`);
    process.exitCode = 1;
  }
}

await (values.here ? measureHere() : measureEachApart());
