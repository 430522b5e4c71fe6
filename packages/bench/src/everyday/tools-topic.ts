import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type HostName, hosts, pathWithCodePrograms, type RealHost, type Reply, type Running } from "@omo/testkit";
import { type Contender, contendersOn, installContenders } from "../contenders.ts";
import { type Conditions, interleave, median, type Table, type Topic } from "../frame/index.ts";
import { type Cue, type Puppet, puppet } from "../tasks/puppet.ts";
import { copyConversation, LONG, longReplies } from "./long-conversation.ts";
import { type Sheet, sheet } from "./sheet.ts";
import { CHILD_ANSWER, type Scene, TOOL_CASES, type ToolCase } from "./tool-cases.ts";
import { installCode, openWorkplace, repository, SIZES, type Workplace } from "./workplace.ts";

const FAILED = "failed";
const WARM_CALLS = 2;
/** Lets one host finish what it does after sending a request, before the next is timed. */
const SETTLE_MS = 15;
const PARAGRAPH =
  '<h2>Step</h2><p>Follow the <a href="/rules">team\'s <b>conventions</b></a> here.</p><ul><li>One</li></ul>';
const PARAGRAPHS = { small: 20, large: 5000 };
const DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const MIRROR = { command: process.execPath, args: [fileURLToPath(new URL("echo-server.mjs", import.meta.url))] };

interface Rival {
  contender: Contender;
  host: RealHost;
}

interface Talk extends Rival {
  running: Running;
  model: Puppet;
  cue: Cue;
}

type Stage = Pick<Scene, "size" | "url"> & { table: Sheet; warmCalls: number };

async function begin(rival: Rival): Promise<Talk> {
  const model = puppet();
  const running = rival.host.start({ main: model.step, child: () => CHILD_ANSWER }, { timeoutMs: 1_200_000 });
  return { ...rival, running, model, cue: await model.next() };
}

async function step(talk: Talk, reply: Reply): Promise<number> {
  await setTimeout(SETTLE_MS);
  const start = performance.now();
  talk.cue.reply(reply);
  talk.cue = await talk.model.next();
  return talk.cue.request.receivedAt - start;
}

/** Has every rival hold one conversation, side by side. */
async function converse(rivals: readonly Rival[], work: (talks: Talk[]) => Promise<void>): Promise<void> {
  const talks: Talk[] = [];
  for (const rival of rivals) talks.push(await begin(rival));
  await work(talks);
  for (const { cue } of talks) cue.reply("Done.");
  await Promise.all(talks.map(({ running }) => running.done));
}

async function timeCase(
  { label, before, reply, holds }: ToolCase,
  talks: readonly Talk[],
  stage: Stage,
): Promise<void> {
  const sceneOf = ({ host, contender, cue: { request } }: Talk, round: number): Scene => {
    return { ...stage, host, isOmo: contender === "omo", round, request };
  };
  const having = talks.filter((talk) => reply(sceneOf(talk, 0)));
  const samples = await interleave(having, stage.warmCalls + 1, async (talk, round) => {
    const scene = sceneOf(talk, round);
    const opening = before?.(scene);
    if (opening) await step(talk, opening);
    const ms = await step(talk, reply(scene) as Reply);
    const { latest } = talk.cue.request;
    if (holds instanceof RegExp ? holds.test(latest) : holds(scene)) return ms;
    console.error(`${label} on ${talk.host.name} with ${talk.contender} gave:\n${latest.slice(0, 500)}`);
    return Number.NaN;
  });
  for (const [at, { contender }] of having.entries()) {
    const [first = 0, ...warm] = samples[at] ?? [];
    const cell = [first, ...warm].some(Number.isNaN) ? FAILED : [first, median(warm)].map(Math.round).join(" / ");
    stage.table.set(label, `${contender}, ${stage.size}`, cell);
  }
}

/** The shortest step, before and after many reads. */
async function timeLongConversation(talks: Talk[], stage: Stage): Promise<void> {
  const [shortest] = TOOL_CASES as [ToolCase];
  for (const reply of longReplies()) await Promise.all(talks.map((talk) => step(talk, reply)));
  const label = `${shortest.label}, after ${LONG.replies * LONG.reads} reads`;
  await timeCase({ ...shortest, label }, talks, { ...stage, warmCalls: 3 * stage.warmCalls });
}

async function measure(name: HostName, place: Workplace, stage: Stage, peers: boolean): Promise<void> {
  const rivals: Rival[] = [];
  try {
    for (const contender of contendersOn(name, peers).filter((each) => each !== "omo with hashline_edit")) {
      const home = contender === "omo" ? { ".claude.json": { mcpServers: { mirror: MIRROR } } } : undefined;
      const host = await openWorkplace(name, contender, { ...place, home });
      rivals.push({ contender, host });
      host.project.write({ "dot.png": Buffer.from(DOT, "base64") });
    }
    // The first conversation also warms each HOME, and is there for the session tools to find.
    await converse(rivals, async (talks) => (place.size === "large" ? timeLongConversation(talks, stage) : undefined));
    if (name === "standalone" && place.size === "large") for (const { host } of rivals) copyConversation(host);
    await converse(rivals, async (talks) => {
      for (const each of TOOL_CASES) await timeCase(each, talks, stage);
    });
  } finally {
    for (const { host } of rivals) await host.close();
  }
}

function report(name: HostName, rows: Table["rows"]): Table {
  const failed = rows.filter((row) => SIZES.some((size) => row[`omo, ${size}`] === FAILED));
  return {
    title: `Tools on ${name}`,
    note: "Milliseconds from the model's call to the next request: the first call / the median of later ones.",
    rows,
    budgets: [{ name: `Tools that fail with omo on ${name}`, value: failed.length, atMost: 0 }],
  };
}

export const topic: Topic = {
  prepare: () => Promise.all([installContenders(), installCode(), pathWithCodePrograms()]),
  async run({ peers, rounds }: Conditions): Promise<Table[]> {
    const tables = new Map(hosts("opencode1", "opencode2", "codex", "standalone").map((name) => [name, sheet("Tool")]));
    const env = { PATH: await pathWithCodePrograms() };
    for (const size of SIZES) {
      const page = `<!doctype html><title>Guide</title><main>${PARAGRAPH.repeat(PARAGRAPHS[size])}</main>`;
      const web = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(page));
      await once(web.listen(0, "127.0.0.1"), "listening");
      const url = `http://127.0.0.1:${(web.address() as AddressInfo).port}/guide`;
      const place = { size, env, repository: await repository(size) };
      try {
        for (const [name, table] of tables) {
          await measure(name, place, { size, url, table, warmCalls: rounds(WARM_CALLS) }, peers);
        }
      } finally {
        place.repository.remove();
        web.close().closeAllConnections();
      }
    }
    return Array.from(tables, ([name, table]) => report(name, table.rows()));
  },
};
