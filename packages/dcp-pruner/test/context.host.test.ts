import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import {
  call,
  countTokens,
  edit,
  expectStablePrefix,
  extendsUnchanged,
  fail,
  read,
  scenario,
  shell,
  testHost,
  together,
  write,
} from "@omo/testkit/vitest";
import { expect, vi } from "vitest";

const EDITING_HOSTS = ["opencode1", "opencode2", "standalone"];
const lines = (word, count) =>
  Array.from({ length: count }, (_, n) => `${word} line ${n + 1} of a long file\n`).join("");
const pathIn = (text) => /(?:Full text:|Pruned to) (.+?)]/.exec(text)?.[1];
const wire = (request) => JSON.stringify(request.rawHistory);
const TOO_LONG = fail(400, "prompt is too long: 210000 tokens > 200000 maximum");
const BAD_BLOCK = fail(400, "messages.1.content.0: Invalid `signature` in `thinking` block");
const using = (input, reply) => ({ ...reply, usage: { input, output: 5 } });
const PROMPT = "Tidy the lantern. Never touch vendor/, except vendor/README.";

scenario("prunes come in batches, keep rules and thinking, and outlast a restart", EDITING_HOSTS, async (name) => {
  const host = await testHost(name, {
    format: "anthropic",
    models: ["claude-sonnet-4-5"],
    files: { "a.txt": lines("alpha", 900), ".omo/rules/tabs.md": "---\nglobs: a.txt\n---\nIndent with tabs.\n" },
    config: {
      experimental: {
        auto_resume: true,
        dynamic_context_pruning: {
          enabled: true,
          turn_protection: { turns: 1 },
          strategies: { mask_old_outputs: { enabled: true, turns: 2 } },
        },
      },
    },
  });
  const first = await host.run({
    main: [
      { ...together(write("b.txt", lines("beta", 200)), read("a.txt")), thinking: "First thought." },
      read("b.txt"),
      ...[1, 2, 3, 4, 5, 6].map((n) => shell(`echo ${n}`)),
      "Read.",
    ],
  });
  const requests = first.of("main");
  const last = requests.at(-1);
  const placeholder = last.results[1];
  expect(wire(last)).not.toMatch(/alpha line|beta line/);
  expect(placeholder).toContain("Indent with tabs.");
  expect(last.results).toHaveLength(9);
  expect(wire(last)).toMatch(/First thought\.","signature":"signed-/);
  const rewrites = requests.slice(1).filter((request, index) => !extendsUnchanged(requests[index], request));
  expect(rewrites.length).toBeLessThanOrEqual(2);
  expect(new Set(requests.map(({ system, rawTools }) => system + JSON.stringify(rawTools))).size).toBe(1);
  expect(first.stderr).toMatch(/Pruned \d tool calls?, about [\d,]+ tokens/);
  expect(statSync(pathIn(placeholder)).mode & 0o077).toBe(0);

  const second = await host.run(
    { main: [read(pathIn(placeholder)), BAD_BLOCK, "Mended."] },
    { prompt: "And now?", resume: true },
  );
  expectStablePrefix([last, second.sent("main", 0)]);
  expect(second.sent("main", 1).latest).toContain("alpha line 900 ");
  expect(wire(second.sent("main", 2))).not.toContain("First thought.");
  expect(second.sent("main", 2).settings.thinking?.type ?? "disabled").toBe("disabled");
  expect(second).toMatchObject({ code: 0, stdout: expect.stringContaining("Mended.") });
  expect(Object.keys(host.project.snapshot()).sort()).toEqual([".omo/rules/tabs.md", "a.txt", "b.txt"]);
});

scenario(
  "a filling window is told, pruned and rationed, and a killed call gets a result",
  EDITING_HOSTS,
  async (name) => {
    const big = ["c", "d", "e", "f"].map((letter) => `${letter}.txt`);
    const host = await testHost(name, {
      files: Object.fromEntries([["a.txt", lines("alpha", 900)], ...big.map((path) => [path, lines(path, 1300)])]),
      config: {
        experimental: {
          truncate_all_tool_outputs: true,
          dynamic_context_pruning: {
            enabled: true,
            turn_protection: { turns: 1 },
            strategies: { purge_errors: { turns: 1 } },
          },
        },
      },
      hostConfig: { compaction: name === "standalone" ? { enabled: false } : { auto: false } },
    });
    const full = 0.76 * (name === "standalone" ? 128_000 : 200_000);
    const running = host.start({
      main: [
        together(write("b.txt", lines("beta", 900)), read("a.txt"), edit("c.txt", "absent", lines("gamma", 20))),
        together(read("b.txt"), read("a.txt")),
        using(full, shell("true")),
        using(full, together(...big.map((path) => read(path)))),
        shell("touch started; while test -e started; do sleep 0.1; done"),
      ],
    });
    expect((await running.request("main", 4)).results).toHaveLength(10);
    await vi.waitUntil(() => existsSync(host.project.path("started")), 60_000);
    running.kill();
    const killed = await running.done;
    rmSync(host.project.path("started"));
    const [pruned, cut] = [3, 4].map((step) => killed.sent("main", step));
    expect(["alpha", "beta", "gamma"].map((word) => wire(pruned).split(`${word} line 9 `).length - 1)).toEqual([
      1, 1, 0,
    ]);
    expect(readFileSync(pathIn(pruned.results[1]), "utf8")).toContain("alpha line 900 ");
    expect(killed.stderr.match(/The context is \d+% full/g)).toEqual(["The context is 76% full"]);
    expect(readFileSync(pathIn(cut.latest), "utf8")).toContain("line 1300 ");

    const resumed = (await host.run({ main: ["Back."] }, { prompt: "Go on.", resume: true })).sent("main", 0);
    expect(resumed.results).toEqual([...cut.results, expect.any(String)]);
  },
);

scenario("an overflow is cut first, and compacted once if it comes again", EDITING_HOSTS, async (name) => {
  const host = await testHost(name, {
    files: { "a.txt": lines("alpha", 900) },
    config: { experimental: { aggressive_truncation: true } },
    hostConfig: name === "standalone" ? { compaction: { keepRecentTokens: 10 } } : {},
  });
  const todo = { content: "Polish the glass", status: "pending", priority: "high" };
  // OpenCode 2's `run` cannot be kept from compacting.
  const cuts = name !== "opencode2";
  const cutting = [TOO_LONG, ({ latest, results }) => read(pathIn(results[1] + latest), { offset: 880, limit: 30 })];
  const steps = [
    call("todowrite", { todos: [todo] }),
    read("a.txt"),
    ...(cuts ? cutting : []),
    { ...shell("echo next"), usage: { input: 100_000, output: 5 } },
    TOO_LONG,
    call("todowrite", { todos: [{ ...todo, status: "completed" }] }),
    "Recovered.",
  ];
  const isSummary = ({ tools, latest }) => tools.length === 0 || latest.includes("You MUST summarize");
  const run = await host.run(
    { main: (request) => (isSummary(request) ? "## Objective\nA summary." : steps.shift()) },
    { prompt: PROMPT, agent: "hephaestus" },
  );
  const requests = run.of("main").filter((request) => !isSummary(request));
  // OpenCode 1 exits with 1 after an overflow that it compacted, with or without omo.
  expect(run).toMatchObject({ code: name === "opencode1" ? 1 : 0, stdout: expect.stringContaining("Recovered.") });
  if (cuts) {
    expect(requests[3].results[1]).toMatch(/alpha line 1 [\s\S]*Cut here/);
    expect(wire(requests[3])).not.toContain("alpha line 900 ");
    expect(requests[4].latest).toContain("alpha line 900 ");
  }
  expect(run.of("main").filter(isSummary)).toHaveLength(1);
  const after = requests
    .at(-2)
    .messages.map(({ text }) => text)
    .join("\n");
  expect(after).toMatch(/A summary\.[\s\S]*still the hephaestus agent[\s\S]*\[pending] Polish the glass/);
  expect(/<user>\n(.*)\n<\/user>/.exec(after)?.[1]).toContain(PROMPT);
  expect(requests.at(-2).system).toBe(requests[0].system);

  if (name !== "standalone") return;
  const { total, pieces } = JSON.parse((await host.launch(["context", "--json", "-a", "hephaestus"]).exited).stdout);
  const tools = pieces.filter(({ kind }) => kind === "tool").map((piece) => piece.name);
  expect(tools.sort()).toEqual(requests[0].toolNames.toSorted());
  expect(total / (await countTokens(requests[0])).total).toBeCloseTo(1, 1);
});

scenario("a long output is cut to the room left, and a compaction keeps the todos", ["codex"], async (name) => {
  const host = await testHost(name, {
    files: { "a.txt": lines("alpha", 900) },
    config: { experimental: { truncate_all_tool_outputs: true } },
    hostConfig: { model_context_window: 100_000, tools: { update_plan: { enabled: true } } },
  });
  const plan = (status) => call("update_plan", { plan: [{ step: "Polish the glass", status }] });
  const run = await host.run(
    {
      main: [
        using(86_000, plan("pending")),
        using(86_000, shell("cat a.txt")),
        ({ latest }) => shell(`tail -n 2 ${pathIn(latest)}`),
        using(99_000, shell("true")),
        "A summary.",
        plan("completed"),
      ],
    },
    { prompt: PROMPT },
  );
  const cut = run.sent("main", 2).latest;
  const next = Number(/from line (\d+)/.exec(cut)?.[1]);
  expect(cut).toContain(`${lines("alpha", next - 1)}\n[Cut here`);
  expect(readFileSync(pathIn(cut), "utf8")).toContain(lines("alpha", 900));
  expect(run.sent("main", 3).latest).toContain("alpha line 900 ");
  const after = run.sent("main", 5);
  expect(after.results).toEqual([]);
  expect(after.system).toMatch(/still the sisyphus agent[\s\S]*\[pending] Polish the glass/);
  expect(run.stdout + run.stderr).toMatch(/The context is \d+% full/);
  expect(wire(after).split(PROMPT)).toHaveLength(2);
});
