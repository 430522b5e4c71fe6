import { readdirSync, writeFileSync } from "node:fs";
import { childSession } from "@omo/core";
import { fakeAccess } from "@omo/testkit/fake";
import { expect, test, vi } from "vitest";
import { conversation } from "./conversation.ts";

const ON = { ralph_loop: { enabled: true } };
const DONE = "All good. <promise>DONE</promise>";

test.each([[{}], [{ ...ON, disabled_hooks: ["ralph-loop"] }]])(
  "while loops are off, the command says how to get them",
  async (config) => {
    const { type, stop } = await conversation(config);
    expect(await type("/ralph-loop go")).toEqual({ failed: true, notice: expect.stringContaining("Loops are off") });
    expect(await stop()).toBeUndefined();
  },
);

test("only the reply's promise ends the loop, and only after real work", async () => {
  const { type, stop, useTool, host, failed, home } = await conversation(ON);
  expect((await type(`/ralph-loop "print ${DONE}"`)).text).toContain("pass 1 of at most 100");
  await useTool(DONE);
  expect(await stop("Half way. <promise>ALMOST</promise>")).toContain("pass 2 ");
  expect(await stop(DONE)).toBeUndefined();
  expect(host.notices).toEqual(["The loop is done, in pass 2."]);
  expect(failed()).toBe(false);
  expect(readdirSync(home.path(".omo/workflows"))).toEqual([]);
});

test("a promise before any tool call is challenged once", async () => {
  const { type, stop } = await conversation(ON);
  await type("/ralph-loop go --completion-promise=FIN");
  expect(await stop("<promise> FIN </promise>")).toContain("without using a tool");
  expect(await stop("<promise>FIN</promise>")).toBeUndefined();
});

test("the cap counts the first pass, and fails the run", async () => {
  const { type, stop, host, failed } = await conversation({ ralph_loop: { enabled: true, default_max_iterations: 2 } });
  await type("/ralph-loop go");
  expect(await stop()).toContain("pass 2 of at most 2");
  expect(await stop()).toBeUndefined();
  expect(host.notices).toEqual(["Stopped the loop: it is not done after 2 passes."]);
  expect(failed()).toBe(true);
});

test("three rounds without progress end it; a change made by any means is progress, an ignored one is not", async () => {
  const config = { ralph_loop: { enabled: true, state_dir: ".opencode" } };
  const { type, stop, project, host } = await conversation(config, { files: { ".gitignore": "*.log\n" } });
  await type("/ralph-loop go");
  for (let round = 0; round < 6; round++) {
    if (round === 3) writeFileSync(project.path("new.txt"), "x");
    writeFileSync(project.path(`${round}.log`), "x");
    expect(await stop()).toBeDefined();
  }
  expect(await stop()).toBeUndefined();
  expect(host.notices).toEqual(["Stopped the loop: 3 rounds changed no file, todo or plan item."]);
});

test("--until feeds a failure back, and accepts the promise when it passes", async () => {
  const { type, stop, useTool, project } = await conversation(ON);
  await type('/ralph-loop go --until="cat made.txt"');
  await useTool();
  expect(await stop(DONE)).toMatch(/`cat made.txt` exited with 1[\s\S]*No such file/);
  writeFileSync(project.path("made.txt"), "");
  expect(await stop(DONE)).toBeUndefined();
});

test("an --until that the host refuses does not run, and ends the loop unmet", async () => {
  const lend = async () => fakeAccess({ refuse: () => "No shell here." });
  const { type, stop, useTool, project, host, failed } = await conversation(ON, { host: { lend } });
  await type('/ralph-loop go --until="touch ran"');
  await useTool();
  expect(await stop(DONE)).toBeUndefined();
  expect(host.notices[0]).toContain("cannot run. No shell here.");
  expect([failed(), project.snapshot()]).toEqual([true, {}]);
});

test("a loop goes on after a restart, and its command is not stored in the project", async () => {
  const config = { ralph_loop: { enabled: true, state_dir: ".opencode" } };
  const first = await conversation(config);
  await first.type('/ulw-loop "the task" --until="false # secret"');
  await first.useTool();
  const stored = JSON.stringify(first.project.snapshot());
  expect(stored).toContain("the task");
  expect(stored).not.toContain("secret");
  const second = await conversation(config, { after: first });
  expect(await second.stop(DONE)).toContain("`false # secret` exited with 1");
  expect(await second.harness.onCompact("auto", second.session)).toMatch(/the task[\s\S]*ultrawork/);
});

test.each([
  ["--max-tokens=100", { input: 50, output: 10 }, "it used 120 tokens"],
  ["--max-cost=1", { input: 1, output: 1, cost: 0.6 }, "it cost $1.20"],
  ["--max-cost=1", { input: 1, output: 1 }, "does not report costs"],
])("%s counts children, and stops a pass under way", async (flag, usage, reason) => {
  const interrupt = vi.fn(async () => {});
  const { type, stop, harness, session, host, failed } = await conversation(ON, { host: { interrupt } });
  const child = childSession(session, { id: "kid", agent: "general" });
  await type(`/ralph-loop go ${flag}`);
  expect((await harness.beforeRequest(session)).finalStep).toBeUndefined();
  for (const who of [session, child]) harness.emit({ type: "usage", usage }, who);
  expect(await harness.beforeTool({ id: "2", tool: "read", input: {}, actions: [] }, child)).toHaveProperty("deny");
  expect(interrupt.mock.calls).toEqual([[session]]);
  expect(host.notices).toEqual([expect.stringContaining(reason)]);
  expect([await stop(), failed()]).toEqual([undefined, true]);
  await type("Something else.");
  expect((await harness.beforeRequest(session)).finalStep).toBeUndefined();
});

test("an interrupt or /stop-continuation holds until the next message; /cancel-ralph for good", async () => {
  const { type, stop, harness, session } = await conversation(ON);
  await type("/ralph-loop go");
  await harness.onStop({ why: "aborted" }, session);
  expect(await stop()).toBeUndefined();
  await type("Go on.");
  expect(await stop()).toBeDefined();
  await type("/stop-continuation");
  expect(await stop()).toBeUndefined();
  await type("Go on.");
  expect(await stop()).toBeDefined();
  expect(await type("/cancel-ralph")).toEqual({ notice: "Ended the loop in pass 3." });
  await type("Go on.");
  expect(await stop()).toBeUndefined();
});

test("an interrupt ends a running --until", async () => {
  const { type, useTool, harness, session, host } = await conversation(ON);
  await type('/ralph-loop go --until="sleep 100"');
  await useTool();
  expect(
    await harness.onStop({ why: "done", reply: DONE }, session, { signal: AbortSignal.timeout(100) }),
  ).toBeUndefined();
  expect(host.notices).toEqual([]);
});

test("a pass is not spent while a background task is pending", async () => {
  const { type, stop, call, host } = await conversation(ON);
  await type("/ralph-loop go");
  await call("delegate_task", { subagent_type: "explore", prompt: "Look.", run_in_background: true });
  expect(await stop()).toBeUndefined();
  (await host.turn(0)).end("Seen.");
  await expect.poll(() => host.wakes).toHaveLength(1);
  expect(await stop()).toContain("pass 2 ");
});

test("open todos do not go on spending after a cap has stopped the loop", async () => {
  const { type, stop, todos, harness, session } = await conversation(ON);
  await type("/ralph-loop go --max-tokens=10");
  todos(["more", "pending"]);
  harness.emit({ type: "usage", usage: { input: 50, output: 1 } }, session);
  expect((await harness.beforeRequest(session)).finalStep).toBeDefined();
  expect(await stop()).toBeUndefined();
});

test("a promise in the last step that the limits allow is still checked", async () => {
  const config = { ...ON, agents: { sisyphus: { maxSteps: 1 } } };
  const { type, stop, useTool, harness, session, host, failed } = await conversation(config);
  await type("/ralph-loop go --until=true --max-tokens=10");
  await useTool();
  await harness.beforeRequest(session);
  harness.emit({ type: "usage", usage: { input: 50, output: 1 } }, session);
  expect(await stop(DONE)).toBeUndefined();
  expect([host.notices, failed()]).toEqual([["The loop is done, in pass 1."], false]);
});

test("a promise may hold any text", async () => {
  const { type, stop, useTool } = await conversation(ON);
  await type('/ralph-loop go --completion-promise="p95 < 200 ms"');
  await useTool();
  expect(await stop("Here is the <promise> tag: <promise>p95 < 200 ms</promise>")).toBeUndefined();
});

test("after /stop-continuation a task's result waits for the next message", async () => {
  const { type, stop, call, host, home } = await conversation();
  const { text } = await call("delegate_task", { subagent_type: "explore", prompt: "Look.", run_in_background: true });
  await stop();
  await type("/stop-continuation");
  (await host.turn(0)).end("Seen.");
  await expect.poll(() => home.read(`.omo/tasks/${/bg_\w+/.exec(text)[0]}.json`)).toContain("completed");
  // The inbox announces from a timer, which this one follows.
  await new Promise((resolve) => setTimeout(resolve, 1));
  expect(host.wakes).toEqual([]);
  expect((await type("Well?")).note).toContain("Seen.");
});

test("a loop that cannot be stored still holds its caps", async () => {
  const { type, stop, harness, session, host } = await conversation(ON, { userFiles: { ".omo/workflows": "a file" } });
  await type("/ralph-loop go --max-tokens=100");
  expect(await stop()).toContain("pass 2 ");
  harness.emit({ type: "usage", usage: { input: 100, output: 1 } }, session);
  expect(await stop()).toBeUndefined();
  expect(host.notices.at(-1)).toContain("it used 101 tokens");
});
