import { existsSync, utimesSync } from "node:fs";
import { call, scenario, shell, testHost, together, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

const loops = { ralph_loop: { enabled: true } };
const agentsIn = ({ system }) => Array.from(system.matchAll(/<omo_agent name="(.+)">/g), ([, name]) => name);

scenario("$omo: switches agent for good, and notices reach the user", ["codex"], async (name) => {
  const host = await testHost(name, { config: { agents: { atlas: { model: "local/other" } } } });
  const first = await host.run({}, { prompt: "$omo:prometheus What is `$omo:atlas`?" });
  expect(agentsIn(first.sent("main", 0))).toEqual(["prometheus"]);

  const refused = await host.run({}, { prompt: "$omo:explore Look.", resume: true });
  expect([refused.requests, refused.code]).toEqual([[], 1]);
  expect(refused.stderr).toContain("explore is a subagent");

  const resumed = await host.run({}, { prompt: "Go on.", resume: true });
  expect(agentsIn(resumed.sent("main", 0))).toEqual(["prometheus"]);

  const fork = host.model.play({ main: [write("a.txt", "a\n")] });
  await host.launch(["exec", "fork", /session id: (\S+)/.exec(first.stderr)[1], "Write it."]).exited;
  expect(fork.requests[1].latest).toContain("prometheus may only write");

  const switched = await host.run({}, { prompt: "$omo:agent atlas Do it.", resume: true });
  expect(agentsIn(switched.sent("main", 0))).toEqual(["prometheus", "prometheus", "atlas"]);
  expect(switched.sent("main", 0).latest).not.toContain("runs a command");
  expect(switched.stderr).toContain("local/other is configured here, but a plugin cannot change Codex's model");
});

scenario("the first request has omo's tools, however slowly omo starts", ["codex"], async (name) => {
  const host = await testHost(name);
  const server = ".omo/editions/codex/dist/server.js";
  host.home.write({ [server]: `await new Promise((go) => setTimeout(go, 1500));\n${host.home.read(server)}` });
  expect((await host.run({})).sent("main", 0).toolNames).toContain("delegate_task");
});

scenario("a conversation keeps its agent when its record has expired", ["codex"], async (name) => {
  const host = await testHost(name);
  const first = await host.run({}, { prompt: "$omo:prometheus Plan." });
  const record = host.home.path(`.omo/codex/${/session id: (\S+)/.exec(first.stderr)[1]}.json`);
  utimesSync(record, 0, 0);
  await host.run({}, { resume: true });
  await expect.poll(() => existsSync(record), { timeout: 30_000 }).toBe(false);
  const resumed = await host.run({ main: [write("a.txt", "a\n")] }, { resume: true });
  expect(resumed.sent("main", 1).latest).toContain("prometheus may only write");
  expect(agentsIn(resumed.sent("main", 0))).toEqual(["prometheus"]);
});

scenario("maxSteps counts replies, whenever their calls start", ["codex", "codex-code-mode"], async (name) => {
  const host = await testHost(name, { config: { agents: { sisyphus: { maxSteps: 3 } } } });
  // Patches run one by one, so the later ones start after the reply is complete.
  const several = (step) => together(shell(`touch ${step}a`), write(`${step}b`, "x\n"), write(`${step}c`, "x\n"));
  await host.run({ main: [several(1), several(2), several(3)] });
  expect(Object.keys(host.project.snapshot())).toEqual(["1a", "1b", "1c", "2a", "2b", "2c"]);
});

scenario("open todos resume the turn without Codex's plan tool", ["codex"], async (name) => {
  const host = await testHost(name);
  const todo = (status) =>
    call("use_tool", { name: "todowrite", arguments: { todos: [{ content: "Oil it", status }] } });
  const run = await host.run({ main: [todo("pending"), "Later.", todo("completed"), "Oiled."] });
  expect(run.sent("main", 0).system).toMatch(/keep a todo list[\s\S]*use_tool names: .*todowrite/);
  expect(run.sent("main", 2).latest).toContain("Oil it");
  expect([run.code, run.of("main").length]).toEqual([0, 4]);
});

scenario("a command runs, with its check inside the sandbox", ["codex"], async (name) => {
  const check = `const fs = require("node:fs");
    try { fs.writeFileSync(process.env.HOME + "/escaped", "") } catch {}
    if (!fs.existsSync("fixed")) { console.log("on stdout"); console.error("on stderr"); process.exitCode = 3 }`;
  const host = await testHost(name, { config: loops, files: { "check.cjs": check } });
  const done = "<promise>DONE</promise>";
  const run = await host.run(
    { main: [shell("true"), done, shell("touch fixed"), "&lt;promise&gt;DONE&lt;/promise&gt;"] },
    { prompt: '$omo:ralph-loop "mend it" --until="node check.cjs"' },
  );
  expect(run.sent("main", 0).system).toContain("runs a command");
  expect(run.sent("main", 2).latest).toMatch(/on stdout[\s\S]*on stderr/);
  expect(run.of("main")).toHaveLength(4);
  expect(existsSync(host.home.path("escaped"))).toBe(false);
});

scenario("the agent and its loop outlast a compaction", ["codex"], async (name) => {
  const host = await testHost(name, { config: loops, hostConfig: { model_auto_compact_token_limit: 50_000 } });
  const run = await host.run(
    { main: [{ ...shell("true"), usage: { input: 60_000, output: 5 } }, "A summary.", "<promise>DONE</promise>"] },
    { prompt: "$omo:hephaestus $omo:ralph-loop polish the lantern" },
  );
  const after = run.sent("main", 2);
  expect(after.results).toEqual([]);
  expect(agentsIn(after)).toEqual(["hephaestus"]);
  expect(after.system).toContain("polish the lantern");
});

scenario("Codex's command rules hold for what omo runs", ["codex"], async (name) => {
  const rules = 'prefix_rule(pattern=["touch", "a b"], decision="forbidden")\n';
  const host = await testHost(name, { config: loops, home: { ".codex/rules/own.rules": rules } });
  const run = await host.run(
    { main: [shell("true"), "<promise>DONE</promise>"] },
    { prompt: `$omo:ralph-loop "mend it" --until="true && touch 'a b'"` },
  );
  expect(run.stderr).toContain("Codex's rules forbid `touch a b`");
  expect(run.code).toBe(1);
  expect(host.project.snapshot()).toEqual({});
});
