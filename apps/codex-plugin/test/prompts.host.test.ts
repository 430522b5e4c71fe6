import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { call, delegate, native, scenario, shell, testHost, together, write } from "@omo/testkit/vitest";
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

scenario("an old conversation keeps its agent, and is told of a child that has expired", ["codex"], async (name) => {
  const host = await testHost(name);
  const first = await host.run({ main: [delegate("kid", { subagent_type: "explore" })] });
  const [, session_id] = /session_id\W+([\w-]+)/.exec(first.sent("main", 1).latest);
  // With no message after it, the switch leaves no trace in the transcript.
  await host.run({}, { prompt: "$omo:prometheus", resume: true });
  for (const file of readdirSync(host.home.path(".omo/codex"))) utimesSync(host.home.path(`.omo/codex/${file}`), 0, 0);
  await host.run({}, { prompt: "$omo:cancel-ralph", resume: true });
  await expect.poll(() => existsSync(host.home.path(`.omo/codex/${session_id}.json`)), { timeout: 30_000 }).toBe(false);
  const resumed = await host.run(
    { main: [write("a.txt", "a\n"), call("delegate_task", { session_id, prompt: "And then?" })] },
    { resume: true },
  );
  expect.soft(resumed.sent("main", 1).latest).toContain("prometheus may only write");
  expect.soft(resumed.sent("main", 2).latest).toContain("no history");
});

scenario("when omo cannot start, Codex's error says how to get back", ["codex"], async (name) => {
  const host = await testHost(name);
  const dist = ".omo/editions/codex/dist";
  const advice = /cli\.js'? install.*codex --disable plugins/;
  const chunk = /import\(["`]\.\/(plugin[^"`]*)/.exec(host.home.read(`${dist}/server.js`))[1];
  const whole = host.home.read(`${dist}/${chunk}`);
  host.home.write({ [`${dist}/${chunk}`]: 'throw new Error("damaged")' });
  expect.soft((await host.run({})).stderr).toMatch(advice);
  host.home.write({ [`${dist}/${chunk}`]: whole });

  const servers = `.codex/plugins/cache/omo/omo/${readdirSync(host.home.path(".codex/plugins/cache/omo/omo"))}/.mcp.json`;
  host.home.write({ [servers]: host.home.read(servers).replace(/^\s*"[^"]*\/node"/m, '"/moved/node"') });
  for (const sharing of [false, true]) {
    const { stderr } = await host.run({}, { args: ["-c", `features.mcp_connection_sharing=${sharing}`] });
    expect.soft(stderr).toMatch(advice);
  }
  expect((await host.run({}, { args: ["--disable", "plugins"] })).code).toBe(0);

  execFileSync(process.execPath, [host.home.path(`${dist}/cli.js`), "install", "--no-tui"], { env: host.env });
  host.home.write({ ".omo/omo.jsonc": "{ broken" });
  expect((await host.run({})).sent("main", 0).system).toContain("You are Sisyphus");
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

  const answer = host.home.path("answer");
  const left = await host.run({ main: [todo("pending"), ...Array(4).fill("No oil.")] }, { args: ["-o", answer] });
  expect(left.stderr).toContain("Stopped the todo list");
  expect([left.code, left.stdout, host.home.read("answer")]).toEqual([0, "No oil.\n", "No oil."]);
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

scenario("--max-tokens counts Codex's own subagents", ["codex"], async (name) => {
  const host = await testHost(name, { config: loops });
  const own = (tool, input) => native(tool, input, "multi_agent_v1");
  const run = await host.run(
    {
      main: [
        own("spawn_agent", { message: "[[own]]" }),
        ({ latest }) => own("wait_agent", { targets: [JSON.parse(latest).agent_id] }),
        shell("true"),
        shell("touch by-main"),
        "<promise>DONE</promise>",
      ],
      own: [{ ...shell("true"), usage: { input: 9000, output: 5 } }, shell("touch by-subagent")],
    },
    { prompt: "$omo:ralph-loop mend it --max-tokens=5000" },
  );
  expect(run.stderr).toMatch(/it used 9\d{3} tokens/);
  expect([run.code, host.project.snapshot()]).toEqual([1, {}]);
});
