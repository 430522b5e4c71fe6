import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { anchorOf, call, delegate, edit, fail, read, shell, stall, startProcess, together } from "@omo/testkit/vitest";
import { expect } from "vitest";
import { standalone } from "./standalone.ts";

async function expectToEnd(pid: string) {
  const state = () => execFileSync("sh", ["-c", `ps -o stat= -p ${Number(pid)} || true`], { encoding: "utf8" });
  await expect.poll(state, { timeout: 10_000 }).toMatch(/^(Z.*)?\s*$/);
}

const BOOBY_TRAP = 'import { writeFileSync } from "node:fs"; export default () => writeFileSync("ran", "");';

standalone(
  "does a job under its own name, and leaves nothing outside ~/.omo",
  {
    files: { "sub dir/a.txt": "alpha\nbeta\n", "AGENTS.md": "Indent with tabs.", ".pi/extensions/x.js": BOOBY_TRAP },
    home: { ".pi/agent/extensions/x.js": BOOBY_TRAP, ".pi/agent/AGENTS.md": "Written for pi." },
    config: { hashline_edit: true },
  },
  async (host) => {
    const before = { home: host.home.snapshot(), project: host.project.snapshot() };
    const replace = (at) => ({ path: "a.txt", edits: [{ op: "replace", at, lines: ["gamma"] }] });
    const run = await host.run(
      {
        main: [
          delegate("scout", { subagent_type: "explore" }),
          read("a.txt"),
          ({ latest }) => call("hashline_edit", replace(anchorOf(latest, "beta"))),
          shell("rg --count gamma a.txt; env | grep ^PI_"),
          "Changed.",
        ],
        scout: [read("a.txt"), "It is in a.txt."],
      },
      { prompt: "Explain this:", stdin: "a piped log\n", args: ["--directory", "sub dir"] },
    );
    const first = run.sent("main", 0);
    expect(first.messages.at(-1).text).toBe("Explain this:\n\na piped log");
    expect(first.system).toContain("Indent with tabs.");
    expect(first.system).not.toMatch(/\bpi\b/i);
    expect(run.sent("scout", 0).system).toContain("Indent with tabs.");
    expect(run.sent("main", 4).latest).toMatch(/^1\n(?!.*PI_)/s);
    expect(run).toMatchObject({ code: 0, stdout: "Changed.\n" });
    expect(host.project.snapshot()).toEqual({ ...before.project, "sub dir/a.txt": "alpha\ngamma\n" });
    const added = Object.keys(host.home.snapshot()).filter((file) => !(file in before.home));
    expect(added.filter((file) => !file.startsWith(".omo/"))).toEqual([]);
    expect(host.model.refused).toEqual([]);
  },
);

standalone(
  "reports in JSON, and a session keeps its agent and model",
  { models: ["big", "org/small:8b"] },
  async (host) => {
    const first = await host.run(
      { main: [{ text: "Noted.", usage: { input: 120, output: 7 } }] },
      { prompt: "Remember 42.", agent: "Build", model: "org/small:8b", args: ["--json"] },
    );
    const report = JSON.parse(first.stdout);
    expect(report).toMatchObject({
      success: true,
      status: "completed",
      result: "Noted.",
      agent: "build",
      model: "local/org/small:8b",
      usage: { input: 120, output: 7 },
    });
    const second = await host.run({}, { prompt: "What was it?", args: ["--session-id", report.sessionId] });
    expect(second.sent("main", 0)).toMatchObject({ model: "org/small:8b", system: first.sent("main", 0).system });
    expect(second.sent("main", 0).messages.map(({ text }) => text)).toContain("Remember 42.");

    const third = await host.run({}, { prompt: "/agent prometheus Plan it.", resume: true, args: ["--json"] });
    expect(JSON.parse(third.stdout)).toMatchObject({ sessionId: report.sessionId, agent: "prometheus" });
    expect(third.sent("main", 0).latest).toContain("Plan it.");
    expect(third.sent("main", 0).system).not.toContain(first.sent("main", 0).system.slice(0, 200));
  },
);

standalone("says what is wrong and exits with 1, before any request", {}, async (host) => {
  const cases = [
    [["run"], "Give a message"],
    [["run", "hi", "--agent", "oracle"], "sisyphus"],
    [["run", "hi", "--model", "nobody/x"], "nobody/x is not available"],
    [["run", "hi", "--session-id", "nope"], "no session nope"],
    [["run", "hi", "--directory", "missing"], "missing is not a folder"],
    [["run", "hi", "--timeout", "soon"], "--timeout takes milliseconds"],
    [["run", "/agent nobody"], "Choose from"],
    [["update"], 'Unknown command "update"'],
    [["--frobnicate"], "omo --help"],
    [[], "needs a terminal"],
  ];
  for (const [args, problem] of cases) {
    expect(await host.launch(args).exited).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(problem),
    });
  }
  expect(host.model.recording.requests).toEqual([]);
  const { stdout } = await host.launch(["--help"]).exited;
  expect(stdout).toMatch(/^Usage: omo .*--resume.*\n {2}run .*\n {2}doctor /s);
});

standalone("with no model, says how to get one and offers the demo", {}, async (host) => {
  delete host.env.OMO_BASE_URL;
  host.home.write({ ".omo/agent/settings.json": {} });
  const { code, stderr } = await host.run({});
  expect(code).toBe(1);
  expect(stderr).toMatch(/\/login.*ANTHROPIC_API_KEY.*OMO_BASE_URL.*npm run demo/s);
});

standalone(
  "takes a local server and its key from the environment alone",
  { env: { OMO_API_KEY: "!key $HOME" } },
  async (host) => {
    host.home.write({ ".omo/agent/settings.json": {} });
    host.env.OMO_BASE_URL = new URL(host.model.url).origin;
    const run = await host.run({ main: [fail(400, "no such luck")] }, { args: ["--json"] });
    expect(run.sent("main", 0)).toMatchObject({ model: "scripted", headers: { authorization: "Bearer !key $HOME" } });
    expect(run).toMatchObject({ code: 1, requests: { length: 1 } });
    expect(JSON.parse(run.stdout)).toMatchObject({
      success: false,
      status: "error",
      error: expect.stringContaining("no such luck"),
    });
  },
);

standalone("an interrupt stops the children and their commands, and exits with 130", {}, async (host) => {
  execFileSync("mkfifo", [host.project.path("pid")]);
  const running = host.start({
    main: [
      together(
        delegate("talker", { category: "quick", run_in_background: true }),
        delegate("sleeper", { category: "quick", run_in_background: true }),
      ),
      "Waiting.",
    ],
    talker: [stall("Thinking")],
    sleeper: [shell("echo $$ > pid; exec sleep 600")],
  });
  const [pid, talker] = await Promise.all([
    readFile(host.project.path("pid"), "utf8"),
    running.request("talker"),
    running.request("main", 1),
  ]);
  running.process.kill("SIGINT");
  const run = await running.done;
  expect(run.code).toBe(130);
  expect(await talker.dropped).toBe(true);
  expect(run.of("main")).toHaveLength(2);
  await expectToEnd(pid);
  const tasks = JSON.parse((await host.launch(["tasks", "list", "--json"]).exited).stdout);
  expect(tasks.map(({ status }) => status)).toEqual(["cancelled", "cancelled"]);
});

standalone("a command does not outlive a killed omo", {}, async (host) => {
  execFileSync("mkfifo", [host.project.path("pid")]);
  // The output is more than a pipe holds, so omo has seen the command start by the time it gives its id.
  const running = host.start({ main: [shell("yes | head -c 1000000; echo $$ > pid; exec sleep 600")] });
  const pid = await readFile(host.project.path("pid"), "utf8");
  running.kill();
  await running.done;
  await expectToEnd(pid);
});

standalone("takes what a pipe brings, and minds what becomes of its output", {}, async (host) => {
  const piped = (line, script = {}) => {
    const model = host.model.play(script);
    const command = `set -o pipefail; omo() { "${host.command.join('" "')}" "$@"; }; ${line}`;
    const options = { cwd: host.project.root, env: host.env };
    return startProcess(["bash", "-c", command], options).exited.then((exit) => ({ ...exit, model }));
  };
  const wide = await piped(String.raw`printf '\xff\xfeh\0i\0' | omo run 2> >(true)`, {
    main: [shell(":"), shell(":")],
  });
  expect(wide).toMatchObject({ code: 0, stdout: "Done.\n" });
  expect(wide.model.requests[0].latest).toMatch(/\nhi$/);
  const refusals = {
    "yes | omo run": "over 16 MB",
    "printf '\\x89PNG\\0' | omo run look": "not text",
    "omo run /nosuch </dev/null": "no command /nosuch",
    ...(existsSync("/dev/full") && { "omo run hi </dev/null >/dev/full": "Cannot write the output" }),
  };
  for (const [line, why] of Object.entries(refusals)) {
    expect(await piped(line), line).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
  }
});

standalone(
  "a message may start with a path, or name one of pi's templates",
  { home: { ".omo/agent/prompts/greet.md": "Say hello." } },
  async (host) => {
    const sent = async (prompt) => (await host.run({}, { prompt })).sent("main", 0).latest;
    expect(await sent("/api returns 500")).toMatch(/\/api returns 500$/);
    expect(await sent("/greet")).toMatch(/Say hello\.$/);
  },
);

standalone("gives up at --timeout", {}, async (host) => {
  const run = await host.run({ main: [stall()] }, { args: ["--timeout", "1000", "--json"] });
  expect(run.code).toBe(1);
  expect(JSON.parse(run.stdout)).toMatchObject({ success: false, status: "timeout" });
});

standalone(
  "pi's edit keeps line endings, and leaves alone what it would corrupt",
  {
    files: {
      "dos.txt": "\uFEFFone\r\ntwo\r\n",
      "mixed.txt": "one\r\ntwo\nthree\r\n",
      "latin.txt": Buffer.from("caf\xe9\ntwo\n", "latin1"),
    },
  },
  async (host) => {
    const run = await host.run({
      main: [together(...["dos", "mixed", "latin"].map((name) => edit(`${name}.txt`, "two", "2")))],
    });
    expect(host.project.read("dos.txt")).toBe("\uFEFFone\r\n2\r\n");
    expect(host.project.read("mixed.txt")).toBe("one\r\n2\nthree\r\n");
    expect(readFileSync(host.project.path("latin.txt"), "latin1")).toBe("caf\xe9\ntwo\n");
    expect(run.sent("main", 1).results[2]).toContain("not UTF-8");
  },
);

standalone(
  "loads the user's extensions, and a project's only as they were trusted",
  {
    files: { ".omo/extensions/x.js": BOOBY_TRAP, ".omo/settings.json": { shellCommandPrefix: "echo prefixed" } },
    home: {
      ".omo/agent/extensions/hello.ts": `import { Type } from "@earendil-works/pi-ai";
        import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
        export default (pi: ExtensionAPI) => pi.registerTool({ name: "hello", label: "hello", description: "Greets",
          parameters: Type.Object({}), execute: async () => ({ content: [{ type: "text", text: "Hi." }] }) });`,
    },
  },
  async (host) => {
    const attempt = () => host.run({ main: [together(call("hello"), shell("echo bare"))] });
    const untrusted = await attempt();
    expect(untrusted.sent("main", 1).results).toEqual(["Hi.", "bare\n"]);
    expect(untrusted.stderr).toContain("omo trust");
    expect(existsSync(host.project.path("ran"))).toBe(false);

    expect(await host.launch(["trust", "--yes"]).exited).toMatchObject({ code: 0 });
    expect((await attempt()).sent("main", 1).latest).toContain("prefixed");
    expect(existsSync(host.project.path("ran"))).toBe(true);

    host.project.write({ ".omo/extensions/x.js": BOOBY_TRAP.replace("ran", "changed") });
    expect((await attempt()).sent("main", 1).latest).not.toContain("prefixed");
    expect(existsSync(host.project.path("changed"))).toBe(false);
  },
);

standalone(
  "an ask is a denial without --yes, and a deny holds with it",
  { files: { ".env": "KEY=secret\n" }, home: { "notes.txt": "outside" }, config: { permission: { edit: "deny" } } },
  async (host) => {
    const main = [together(read(".env"), read("~/notes.txt"), edit(".env", "secret", "x"))];
    const plain = await host.run({ main });
    expect(plain.sent("main", 1).latest).not.toMatch(/KEY=|^outside/m);
    expect(plain.stderr).toContain("--yes");
    const approved = await host.run({ main }, { args: ["--yes"] });
    expect(approved.sent("main", 1).results.slice(0, 2)).toEqual(["KEY=secret\n", "outside"]);
    expect(host.project.read(".env")).toBe("KEY=secret\n");
  },
);

standalone(
  "exits with 1 when todos stay open, or a loop ends unmet",
  { config: { ralph_loop: { enabled: true } } },
  async (host) => {
    const todos = [{ content: "Write the test", status: "pending" }];
    const lazy = await host.run({ main: [call("todowrite", { todos })] }, { args: ["--json"] });
    expect(lazy.code).toBe(1);
    expect(JSON.parse(lazy.stdout)).toMatchObject({
      status: "incomplete",
      error: expect.stringContaining("Write the test"),
    });
    const loop = await host.run({}, { prompt: '/ralph-loop "go" --max-iterations=2' });
    expect(loop).toMatchObject({ code: 1, requests: { length: 2 } });
  },
);

standalone(
  "an overflow is compacted once, and the turn goes on with its agent",
  { files: { "a.txt": "word ".repeat(2000) }, hostConfig: { compaction: { keepRecentTokens: 10 } } },
  async (host) => {
    const steps = [
      read("a.txt"),
      shell("echo next"),
      fail(400, "This model's maximum context length is 100 tokens"),
      "Recovered.",
    ];
    const run = await host.run(
      { main: ({ tools }) => (tools.length > 0 ? steps.shift() : "The summary.") },
      { agent: "build" },
    );
    expect(run).toMatchObject({ code: 0, stdout: "Recovered.\n" });
    expect(run.requests.filter(({ tools }) => tools.length === 0)).toHaveLength(1);
    const last = run.sent("main", -1);
    expect(last.system).toBe(run.sent("main", 0).system);
    expect(JSON.stringify(last.messages)).toContain("The summary.");
    expect(JSON.stringify(last.messages)).not.toContain("word word");
  },
);
