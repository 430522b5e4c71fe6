import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { composed, done, session } from "./composed.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());
const later = () => vi.advanceTimersByTimeAsync(1000);
const exchange = { id: "1", tool: "read", input: {}, actions: [], result: { text: "" } };

test("messages that are close together wake an idle session once", async () => {
  const { hooks, inbox, wakes } = await composed();
  const [first, second] = [inbox.reserve(session), inbox.reserve(session), inbox.reserve(session)];
  expect(await hooks.onStop(done, session)).toBeUndefined();
  const delivered = vi.fn();
  first.fill("one", delivered);
  second.fill("two");
  await later();
  expect(wakes).toEqual(["one\n\ntwo"]);
  expect(delivered).toHaveBeenCalledOnce();
});

test("a busy session gets a message with its next tool result, and not again", async () => {
  const { hooks, inbox, wakes } = await composed();
  inbox.reserve(session).fill("news");
  await later();
  expect((await hooks.afterTool(exchange, session)).note).toBe("news");
  expect([await hooks.onStop(done, session), wakes]).toEqual([undefined, []]);
});

test("a held stop waits for a message, and ends when none is to come", async () => {
  const { hooks, inbox } = await composed([], { wake: undefined });
  const [first, second] = [inbox.reserve(session), inbox.reserve(session)];
  const held = hooks.onStop(done, session);
  await later();
  first.fill("news");
  await later();
  expect(await held).toBe("news");
  const heldAgain = hooks.onStop(done, session);
  await later();
  second.drop();
  expect(await heldAgain).toBeUndefined();
});

test.each([{ why: "aborted" }, { why: "error", error: { message: "400" } }])(
  "after $why nothing resumes, and messages wait for the user",
  async (ending) => {
    const { hooks, inbox, wakes } = await composed([{ carryOn: () => "go on" }]);
    const slot = inbox.reserve(session);
    expect(await hooks.onStop(ending, session, { hold: true })).toBeUndefined();
    slot.fill("news");
    await later();
    expect(await hooks.onStop(done, session)).toBeUndefined();
    expect(wakes).toEqual([]);
    expect(await hooks.onPrompt("hello", session)).toBe("news");
  },
);

test("a later message wakes a session whose turn failed", async () => {
  const { hooks, inbox, wakes } = await composed([{ carryOn: () => "go on" }]);
  const slot = inbox.reserve(session);
  expect(await hooks.onStop({ why: "error", error: { message: "429" } }, session)).toBeUndefined();
  slot.fill("news");
  await later();
  expect(wakes).toHaveLength(1);
});

test("an interrupt during a held stop reaches the features", async () => {
  const endings = [];
  const { hooks, inbox } = await composed([{ onStop: ({ why }) => void endings.push(why) }]);
  inbox.reserve(session);
  const interrupt = new AbortController();
  const held = hooks.onStop(done, session, { hold: true, signal: interrupt.signal });
  await later();
  interrupt.abort();
  expect([await held, endings]).toEqual([undefined, ["done", "aborted"]]);
});

test("a hold that a later turn has overtaken takes no message", async () => {
  const { hooks, inbox } = await composed();
  const slot = inbox.reserve(session);
  const stale = hooks.onStop(done, session, { hold: true });
  await hooks.onPrompt("hello", session);
  slot.fill("news");
  await later();
  expect([await stale, await hooks.onStop(done, session)]).toEqual([undefined, "news"]);
});

test("of several features that would resume, one does", async () => {
  const { hooks } = await composed([{ carryOn: () => "first" }, { carryOn: () => "second" }]);
  expect(await hooks.onStop(done, session)).toBe("first");
});

test("a message survives a failed wake-up", async () => {
  const { hooks, inbox, notices } = await composed([], { wake: () => Promise.reject(new Error("gone")) });
  await hooks.onStop(done, session);
  inbox.reserve(session).fill("news");
  await later();
  expect(notices).toEqual([expect.stringContaining("gone")]);
  expect(await hooks.onPrompt("hello", session)).toBe("news");
});

test("a child's run ends only after its own background work", async () => {
  const prompts = [];
  const { spawn, inbox } = await composed([], {
    run: async (prompt) => ({ why: "done", reply: `${prompts.push(prompt)}` }),
  });
  const child = await spawn(session, { agent: "helper" });
  const slot = inbox.reserve(child.session);
  const ending = child.run("brief", { signal: new AbortController().signal });
  await later();
  slot.fill("news");
  await later();
  expect([await ending, prompts]).toEqual([{ why: "done", reply: "2" }, ["brief", "news"]]);
});

test("a child whose host keeps retrying fails with the provider's error", async () => {
  const run = (_, { signal }) =>
    new Promise((resolve) => signal.addEventListener("abort", () => resolve({ why: "aborted" })));
  const { hooks, spawn } = await composed([], { run });
  const child = await spawn(session, { agent: "helper" });
  const ending = child.run("brief", { signal: new AbortController().signal });
  const error = { status: 500, message: "down" };
  for (let tries = 0; tries < 3; tries++) await hooks.onModelError(error, child.session);
  expect(await ending).toEqual({ why: "error", error });
});
