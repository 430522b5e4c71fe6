import { spawnSync } from "node:child_process";
import {
  ALL_HOSTS,
  delegate,
  edit,
  folderAt,
  gate,
  interfaceArgs,
  read,
  scenario,
  shell,
  stall,
  testHost,
  testTui,
  together,
  write,
} from "@omo/testkit/vitest";
import { expect, vi } from "vitest";

const LOOPS = { ralph_loop: { enabled: true } };
const DONE = "<promise>DONE</promise>";
const PLAN = ".omo/plans/greet.md";
const ITEMS = ["a", "b", "c"];
const textOf = ({ messages }) => messages.map(({ text }) => text).join("\n");
const command = (name, text) => (name.startsWith("codex") ? `$omo:${text}` : `/${text}`);

scenario("a request becomes a plan, three parallel children and a ticked plan", ALL_HOSTS, async (name) => {
  const host = await testHost(name);
  const plan = ITEMS.map((item) => `- [ ] write ${item}\n`).join("");
  const planning = await host.run(
    {
      main: [
        together(
          write("a.txt", "too early\n"),
          write(".omo/plans/a.txt", "not Markdown\n"),
          shell("echo too early > b.txt"),
          delegate("builder", { category: "quick" }),
        ),
        delegate("metis", { subagent_type: "metis" }),
        write(PLAN, plan),
        "Planned.",
      ],
    },
    { prompt: command(name, "agent prometheus Plan three files.") },
  );
  expect(textOf(planning.sent("main", 0))).toContain("You are Prometheus");
  expect(host.project.snapshot()).toEqual({ [PLAN]: plan });
  expect([planning.of("builder").length, planning.of("metis").length]).toEqual([0, 1]);

  // No child gets its first answer until all three are running.
  const allRunning = gate();
  let running = 0;
  const child = (item) => [
    async () => {
      if (++running === ITEMS.length) allRunning.open();
      await allRunning.opened;
      return write(`${item}.txt`, `${item}\n`);
    },
    `Wrote ${item}.`,
  ];
  const start = together(...ITEMS.map((item) => delegate(item, { category: "quick", run_in_background: true })));
  const ticking = [read(PLAN), edit(PLAN, plan.trim(), plan.trim().replaceAll("[ ]", "[x]")), "All ticked."];
  let step = 0;
  const main = (request) => {
    if (step++ === 0) return start;
    return textOf(request).includes("0 of the 3 items") ? ticking.shift() : "Waiting.";
  };
  const work = await host.run(
    { main, ...Object.fromEntries(ITEMS.map((item) => [item, child(item)])) },
    { prompt: command(name, "start-work"), resume: true },
  );
  expect(work.code).toBe(0);
  expect(textOf(work.sent("main", 0))).toContain("You are Atlas");
  expect(textOf(work.sent("a", 0))).toContain(".omo/notepads/greet/");
  expect(ticking).toEqual([]);
  const written = { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" };
  expect(host.project.snapshot()).toEqual({ [PLAN]: plan.replaceAll("[ ]", "[x]"), ...written });
});

scenario("an unattended loop runs until its command passes", ALL_HOSTS, async (name) => {
  const host = await testHost(name, { config: LOOPS });
  const run = await host.run(
    { main: [shell("true"), "Not yet.", DONE, write("made.txt", "made\n"), DONE] },
    { prompt: command(name, `ralph-loop "make the user's file" --until="cat made.txt"`) },
  );
  expect(textOf(run.sent("main", 0))).toContain("make the user's file");
  expect(run.sent("main", 2).latest).toContain("pass 2 of");
  expect(run.sent("main", 3).latest).toContain("No such file");
  expect([run.code, run.of("main").length]).toEqual([0, 5]);
});

scenario("a cap on tokens stops a loop in the middle of a pass", ALL_HOSTS, async (name) => {
  const host = await testHost(name, { config: LOOPS });
  const costly = { ...shell("true"), usage: { input: 600, output: 10 } };
  const run = await host.run(
    { main: Array(6).fill(costly) },
    { prompt: command(name, "ralph-loop spin --max-tokens=1000") },
  );
  // Codex starts a reply's calls before it reports their cost, and takes a moment over an interrupt.
  expect(run.of("main").length).toBeLessThanOrEqual(name.startsWith("codex") ? 5 : 3);
  if (!name.startsWith("opencode")) expect(run.code).toBe(1);
});

const HAS_TMUX = spawnSync("tmux", ["-V"]).status === 0;

scenario(
  "in the TUI, nothing is sent after an interrupt or /stop-continuation until the user writes",
  HAS_TMUX ? ALL_HOSTS.filter((name) => name !== "codex-code-mode") : [],
  async (name) => {
    const files = { ".omo/plans/a.md": "- [ ] a\n", ".omo/plans/b.md": "- [ ] b\n" };
    const host = await testHost(name, { config: LOOPS, files });
    const stopped = gate();
    const recording = host.model.play({
      main: [
        "Ready now.",
        "One.",
        stall("Working on pass two"),
        delegate("slow", { category: "quick", run_in_background: true }),
        "Now waiting.",
        "All quiet.",
      ],
      slow: [() => stopped.opened.then(() => "Slow answer")],
    });
    const tui = testTui(host, { args: interfaceArgs(host, "Hello."), columns: 160 });
    // The space closes the list of completions, which would take the Enter.
    const run = (text) => tui.send(`${command(name, text)} `);
    await recording.request("main", 0);
    await tui.shows("Ready now.");
    await run("ralph-loop spin");
    await tui.shows(/Working on pass two/);
    tui.press("Escape");
    if (name.startsWith("opencode")) {
      await tui.shows(/again/i);
      tui.press("Escape");
    }
    expect(await (await recording.request("main", 2)).dropped).toBe(true);
    await tui.shows(/aborted|interrupted/i);
    await run("cancel-ralph");
    await tui.shows(/Ended the loop in pass 2/);
    await run("start-work");
    await tui.shows(`Run ${command(name, "start-work")} with`);
    expect(recording.of("main")).toHaveLength(3);

    await tui.send("Start a task.");
    await tui.shows("Now waiting.");
    await run("stop-continuation");
    await tui.shows("Nothing will resume");
    stopped.open();
    await vi.waitFor(
      () => expect(JSON.stringify(folderAt(host.home.path(".omo/tasks")).snapshot())).toContain("completed"),
      30_000,
    );
    await tui.send("What happened?");
    await tui.shows("All quiet.");
    expect(recording.of("main")[5].latest).toMatch(/What happened[\s\S]*Slow answer|Slow answer[\s\S]*What happened/);
  },
);
