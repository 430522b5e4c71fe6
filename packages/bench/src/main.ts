import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { checkoutPath } from "@omo/testkit";
import { markdown, requireSections, type Topic, withSection } from "./frame/index.ts";
import { canIsolate, ISOLATED, isIsolated } from "./frame/isolation.ts";
import { TOPICS } from "./topics.ts";

const PAGE = checkoutPath("docs/benchmarks.md");

const flag = { type: "boolean", default: false } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: flag, write: flag, rounds: { type: "string" }, here: flag, peers: flag },
});
const names = positionals.length > 0 ? positionals : Object.keys(TOPICS);

function refuse(problem: string): never {
  console.error(`${problem}\nUsage: pnpm bench [--quick | --write] [--rounds N] [${Object.keys(TOPICS).join("] [")}]`);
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

/** The page takes only whole runs, so that no row of it is lost. */
function requireWholeRun(isolates: boolean): void {
  if (values.quick) refuse("--write takes no quick run, which has too few samples.");
  if (process.env.OMO_TEST_HOSTS) refuse("--write needs every host. Unset OMO_TEST_HOSTS.");
  if (!isolates) refuse("--write needs the peers, which run only with `unshare` and `ip`.");
  requireSections(readFileSync(PAGE, "utf8"), names);
}

async function measureEachApart(): Promise<void> {
  const isolates = canIsolate();
  if (values.write) requireWholeRun(isolates);
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${process.platform}, Node ${process.versions.node}`;
  console.log(`# Benchmark\n\n${machine}. Timings are medians, with 95% intervals in brackets.\n`);
  if (values.quick) console.log("This is a quick run: it has too few samples to compare timings.\n");
  if (!isolates)
    console.log("Peers are left out: they run only in a network namespace, which needs `unshare` and `ip`.\n");
  for (const [name, topic] of topics) {
    await topic.prepare?.();
    const words = [name, ...(values.quick ? ["--quick"] : []), ...(values.rounds ? ["--rounds", values.rounds] : [])];
    const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1, 2), ...words, "--here"];
    const [program = "", ...args] = isolates && !topic.online ? [...ISOLATED, ...self, "--peers"] : self;
    const start = performance.now();
    const { status, stdout } = spawnSync(program, args, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
    process.stdout.write(stdout);
    console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s.\n`);
    if (status !== 0) {
      console.log(`The topic ${name} failed.\n`);
      process.exitCode = 1;
    } else if (values.write) {
      const report = `${stdout}From \`pnpm bench ${words.join(" ")}\` on ${machine}.`;
      writeFileSync(PAGE, withSection(readFileSync(PAGE, "utf8"), name, report));
    }
  }
}

await (values.here ? measureHere() : measureEachApart());
