import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createTasks, fileTaskStore, tasksFolder } from "@omo/background-tasks";
import {
  call,
  cut,
  delegate,
  fail,
  gate,
  type HostName,
  interfaceArgs,
  type ModelRequest,
  type RealHost,
  type Step,
  scenario,
  stall,
  testHost,
  testTui,
  together,
  write,
} from "@omo/testkit/vitest";
import { expect, onTestFinished, vi } from "vitest";

const HOSTS: HostName[] = ["opencode1", "opencode2", "codex", "standalone"];
const HAS_TMUX = spawnSync("tmux", ["-V"]).status === 0;
const QUICK = { category: "quick" };
const LATER = { ...QUICK, run_in_background: true };
const SOON = { "retry-after-ms": "1", "retry-after": "0" };

const until = (check: () => void, timeout = 30_000) => vi.waitFor(check, { timeout, interval: 25 });
const records = (host: RealHost) => createTasks({ store: fileTaskStore(tasksFolder(host.home.root)) }).list();
const taskOf = (host: RealHost, name: string) => records(host).find(({ prompt }) => prompt?.includes(`[[${name}]]`));
const heard = ({ messages }: ModelRequest) =>
  messages.flatMap(({ role, text }) => (role === "assistant" ? [] : text)).join("\n");
const count = (text: string, part: string) => text.split(part).length - 1;

/** The command lines of the processes that have the host's HOME, where the system tells. */
function processesOf({ env }: RealHost): string[] {
  return (process.platform === "linux" ? readdirSync("/proc") : []).flatMap((pid) => {
    try {
      const isOurs = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`HOME=${env.HOME}`);
      return isOurs ? readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ") : [];
    } catch {
      return [];
    }
  });
}

/** The test's own tmux server has that HOME too. */
const nothingLeft = (host: RealHost) =>
  until(() => expect(processesOf(host).filter((line) => !line.startsWith("tmux -u"))).toEqual([]), 10_000);

function privateTmux(host: RealHost) {
  if (!HAS_TMUX) return undefined;
  const socket = host.home.path("tmux");
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-S", socket, "-f", "/dev/null", ...args])
      .toString()
      .trim();
  host.env.TMUX_PANE = tmux("new-session", "-d", "-x", "200", "-y", "50", "-PF", "#{pane_id}", "cat", "-");
  host.env.TMUX = `${socket},0,0`;
  onTestFinished(() => void tmux("kill-server"));
  /** What the panes of tasks show. */
  return () =>
    tmux("list-panes", "-F", "#{pane_id}")
      .split("\n")
      .slice(1)
      .map((pane) => tmux("capture-pane", "-p", "-t", pane));
}

scenario("a run waits for its tasks, and one that is killed loses none", HOSTS, async (name) => {
  const config = { tmux: { enabled: true }, background_task: { defaultConcurrency: 1 } };
  const host = await testHost(name, { config, files: { "notes.txt": "uncommitted\n" } });
  const panes = privateTmux(host);
  const waiting = gate();
  const first = host.start({
    main: [
      delegate("slow", LATER),
      () => {
        waiting.open();
        return "Waiting.";
      },
      ({ latest }) => {
        expect(latest).toContain("Slow answer");
        return call("background_output", { task_id: /bg_\w+/.exec(latest)?.[0] });
      },
      ({ latest }) => {
        expect(latest).toContain("Slow answer");
        return call("delegate_task", { session_id: /session_id: (\S+)/.exec(latest)?.[1], prompt: "And then?" });
      },
      ({ latest }) => {
        expect(latest).toContain("Second answer");
        return delegate("writer", { ...QUICK, isolate: true });
      },
      ({ latest }) => {
        expect(latest).toContain("Its changes were applied: made.txt");
        return delegate("nester", QUICK);
      },
      ({ latest }) => {
        expect(latest).toContain("Nested: Leaf answer");
        return delegate("stuck", LATER);
      },
      delegate("queued", LATER),
      stall(),
    ],
    slow: [
      async () => {
        await waiting.opened;
        if (panes) await until(() => expect(panes()).toEqual([expect.stringContaining("[[slow]]")]));
        return "Slow answer";
      },
      "Second answer",
    ],
    writer: [
      async () => {
        if (panes) await until(() => expect(panes()).toEqual([]));
        return write("made.txt", "by the child\n");
      },
      () => {
        expect(Object.keys(host.project.snapshot())).not.toContain("made.txt");
        return "Written";
      },
    ],
    nester: (request) => {
      if (request.results.length === 0) return delegate("leaf", { subagent_type: "explore", run_in_background: true });
      return heard(request).includes("Leaf answer") ? "Nested: Leaf answer" : "Waiting.";
    },
    leaf: ["Leaf answer"],
    stuck: [stall("Halfway there")],
  });
  const last = await first.request("main", 8);
  expect(count(heard(last), "/background-task")).toBe(1);
  expect(first.of("slow")[1]?.messages.map(({ text }) => text)).toContain("Slow answer");
  expect(host.project.read("made.txt")).toBe("by the child\n");
  await until(() => expect(taskOf(host, "stuck")).toMatchObject({ status: "running", result: "Halfway there" }));
  if (panes) await until(() => expect(panes()).toEqual([expect.stringContaining("Halfway there")]));

  // The host alone is killed, so the rest must go by themselves.
  first.process.kill("SIGKILL");
  await first.done;
  await nothingLeft(host);
  expect(panes?.() ?? []).toEqual([]);

  const idOf = (child: string) => taskOf(host, child)?.id;
  const second = await host.run(
    {
      main: [
        call("background_output", { task_id: idOf("slow") }),
        call("delegate_task", { session_id: idOf("stuck"), prompt: "Go on." }),
        call("delegate_task", { session_id: idOf("queued"), prompt: "Go on." }),
      ],
      stuck: ["The other half"],
      queued: ["At last"],
    },
    { resume: true },
  );
  expect(heard(second.sent("main", 0))).toMatch(/was interrupted.*\s+Partial output:\s+Halfway there/);
  expect([1, 2, 3].map((step) => second.sent("main", step).latest)).toEqual(
    ["Slow answer", "The other half", "At last"].map((text) => expect.stringContaining(text)),
  );
  expect(count(heard(second.sent("main", -1)), "/background-task")).toBe(3);
  expect(second.code).toBe(0);
  await nothingLeft(host);
});

scenario("50 tasks with 429s, 500s and cut streams all end, and are told once", HOSTS, async (name) => {
  const host = await testHost(name, { config: { background_task: { defaultConcurrency: 20 } } });
  const answer: Step = ({ conversation }) => `Answer of ${conversation}.`;
  const faults = {
    down: [fail(500, "Down for good", SOON)],
    limited: [fail(429, "Slow down", SOON), answer],
    flaky: [fail(500, "Hiccup", SOON), answer],
    severed: [cut(), answer],
  };
  const kindOf = (index: number) => (index < 16 ? Object.keys(faults)[index % 4] : "fine");
  const children = Array.from({ length: 50 }, (_, index) => `${kindOf(index)}:${index}`);
  const run = await host.run(
    { main: [together(...children.map((child) => delegate(child, LATER)))], fine: [answer], ...faults },
    { timeoutMs: 170_000, args: name === "codex" ? ["-c", "model_providers.local.stream_max_retries=5"] : [] },
  );
  const fails = (child: string) => child.startsWith("down");
  const told = heard(run.sent("main", -1));
  const outcomes = children.map((child) => {
    const { id, status } = taskOf(host, child) ?? {};
    return [child, status, count(told, `Task ${id} `), count(told, `Answer of ${child}.`)];
  });
  expect(outcomes).toEqual(
    children.map((child) => (fails(child) ? [child, "error", 1, 0] : [child, "completed", 1, 1])),
  );
  expect(told).toMatch(/ended with an error.*(Down for good|high demand)/);
  expect(run.code).toBe(0);
  await nothingLeft(host);
});

scenario(
  "a result wakes the interface once, and an interrupt stops the whole tree",
  HAS_TMUX ? HOSTS : [],
  async (name) => {
    const host = await testHost(name);
    const idle = gate();
    const recording = host.model.play({
      main: [delegate("slow", LATER), "Now waiting.", delegate("child", LATER), stall("Still thinking"), "All quiet."],
      slow: [() => idle.opened.then(() => "Slow answer")],
      child: [delegate("grandchild", { subagent_type: "explore" })],
      grandchild: [stall("Looking")],
    });
    const tui = testTui(host, { args: interfaceArgs(host, "Hello."), columns: 120 });
    // On a busy machine, a host's start alone can outlast the patience for a screen.
    await recording.request("main", 1);
    await tui.shows("Now waiting.");
    idle.open();
    await recording.request("main", 3);
    await tui.shows("Still thinking");
    expect(recording.of("main")[2]?.latest).toContain("Slow answer");

    const deepest = await recording.request("grandchild");
    // OpenCode wants two within five seconds. In this encoding they can be sent together, and are not read as one key.
    if (name.startsWith("opencode")) tui.type("\x1b[27u".repeat(2));
    else tui.press("Escape");
    expect(await deepest.dropped).toBe(true);
    await until(() =>
      expect(records(host).map(({ status }) => status)).toEqual(["completed", "cancelled", "cancelled"]),
    );

    await tui.send("What happened?");
    await tui.shows("All quiet.");
    const last = await recording.request("main", 4);
    expect(last.latest).toContain("What happened?");
    expect(last.latest).toContain("was cancelled. The user interrupted.");
    expect(count(heard(last), "/background-task")).toBe(2);
    expect(["child", "grandchild", "main"].map((each) => recording.of(each).length)).toEqual([1, 1, 5]);
    tui.tmux("respawn-pane", "-k", "-t", "%0", "true");
    await nothingLeft(host);
  },
);
