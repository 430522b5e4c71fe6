import { childSession } from "@omo/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { running, serving } from "./team.ts";

const withSpares = { model: "p/first", fallback_models: [{ model: "p/second", variant: "low" }, { model: "p/third" }] };
const served = serving("p/first", "p/second", "p/third", "anthropic/claude-haiku-4-5");

/** Delegates to explore, whose requests fail with the error given for their model. */
async function delegate(explore, failures, fallback = {}) {
  async function play({ session }) {
    const { settings } = await harness.hooks.beforeRequest(session);
    const failure = failures[session.model];
    const error = typeof failure === "function" ? failure(settings) : failure;
    if (!error) return "found";
    await harness.hooks.onModelError(error, session);
    return { why: "error", error };
  }
  const harness = await running({ agents: { explore } }, { host: { ...served, play }, fallback });
  async function once() {
    const { model } = await harness.team.assign(harness.session, { agent: "explore" });
    const child = await harness.services.spawn(harness.session, { agent: "explore", title: "t" });
    return child.run("look", { model, signal: new AbortController().signal });
  }
  const ending = await once();
  return { ...harness, ending, once, tried: () => harness.host.turns.map(({ model }) => model.model) };
}
const status = (code) => ({ status: code, message: `status ${code}` });

describe("when a model fails", () => {
  test("a healthy model gets every request", async () => {
    expect((await delegate(withSpares, {})).tried()).toEqual(["p/first"]);
  });

  test("without fallbacks only the configured model is tried", async () => {
    const { tried, ending } = await delegate({ model: "p/first" }, { "p/first": status(429) });
    expect([tried(), ending.why]).toEqual([["p/first"], "error"]);
  });

  test("the turn moves along the fallbacks with a notice, and later ones skip the resting models", async () => {
    const run = await delegate(withSpares, { "p/first": status(429), "p/second": { message: "fetch failed" } });
    expect(run.ending).toEqual({ why: "done", reply: "found" });
    expect(run.host.turns[1].model).toEqual({ model: "p/second", variant: "low" });
    expect(run.host.notices).toEqual([
      expect.stringMatching(/p\/first.*p\/second/),
      expect.stringContaining("p/third"),
    ]);
    await run.once();
    expect(run.tried()).toEqual(["p/first", "p/second", "p/third", "p/third"]);
  });

  test.each([
    [{ enabled: false }, 429, ["p/first"]],
    [{}, 400, ["p/first"]],
    [{ retry_on_errors: [500] }, 429, ["p/first"]],
    [{ retry_on_errors: [529] }, 529, ["p/first", "p/second", "p/third"]],
    [{}, 529, ["p/first", "p/second", "p/third"]],
    [{ max_fallback_attempts: 1 }, 500, ["p/first", "p/second"]],
  ])("runtime_fallback %j on %i", async (fallback, code, expected) => {
    const { tried } = await delegate(withSpares, { "p/first": status(code), "p/second": status(code) }, fallback);
    expect(tried()).toEqual(expected);
  });

  test("without a cooldown the first model is tried again, and notices can be turned off", async () => {
    const run = await delegate(
      withSpares,
      { "p/first": status(503) },
      { cooldown_seconds: 0, notify_on_fallback: false },
    );
    await run.once();
    expect([run.tried(), run.host.notices]).toEqual([["p/first", "p/second", "p/first", "p/second"], []]);
  });

  test("a default model that its provider rejects gives way to the parent's", async () => {
    const { tried, ending } = await delegate({}, { "anthropic/claude-haiku-4-5": status(403) });
    expect([tried(), ending.why]).toEqual([["anthropic/claude-haiku-4-5", "local/scripted"], "done"]);
  });

  test("one agent's failure does not move another off its configured model", async () => {
    const haiku = "anthropic/claude-haiku-4-5";
    const agents = { oracle: { ...withSpares, model: haiku } };
    const { team, hooks, session } = await running({ agents }, { host: served });
    await team.assign(session, { agent: "explore" });
    await hooks.onModelError(status(400), { ...childSession(session, { id: "kid", agent: "explore" }), model: haiku });
    expect((await team.assign(session, { agent: "explore" })).model.model).toBe("local/scripted");
    expect((await team.assign(session, { agent: "oracle" })).model.model).toBe(haiku);
  });

  test("a setting that the provider refuses is dropped, on the same model", async () => {
    const refuse = ({ temperature }) => temperature && { status: 400, message: "Unsupported parameter: 'temperature'" };
    const { tried, ending, host } = await delegate({ model: "p/first", temperature: 0.5 }, { "p/first": refuse });
    expect([tried(), ending.why]).toEqual([["p/first", "p/first"], "done"]);
    expect(host.notices).toEqual([expect.stringContaining("rejects temperature")]);
  });

  test("a user's session moves on when no first byte comes, and stays when one does", async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const { hooks, host, session } = await running(
      { agents: { sisyphus: withSpares } },
      { host: served, session: { model: "p/first" } },
    );
    await hooks.beforeRequest(session);
    hooks.emit({ type: "output" }, session);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(host.switches).toEqual([]);
    await hooks.beforeRequest(session);
    await vi.advanceTimersByTimeAsync(30_000);
    expect(host.switches.map(({ model }) => model.model)).toEqual(["p/second"]);
  });
});

test("the last of maxSteps has no tools, until the user writes again", async () => {
  const { hooks, session } = await running({ agents: { sisyphus: { maxSteps: 2 } } });
  const call = { id: "1", tool: "read", input: {}, actions: [] };
  expect((await hooks.beforeRequest(session)).finalStep).toBeUndefined();
  expect(await hooks.beforeTool(call, session)).toBeUndefined();
  expect((await hooks.beforeRequest(session)).finalStep).toContain("step limit");
  expect(await hooks.beforeTool(call, session)).toHaveProperty("deny");
  await hooks.onPrompt("go on", session);
  expect((await hooks.beforeRequest(session)).finalStep).toBeUndefined();
});

test("@name asks for a subagent, except in code, addresses, paths and file names", async () => {
  const { hooks, session } = await running({}, { files: { metis: "a file" } });
  expect(await hooks.onPrompt("@Oracle: why? Then (@explore).", session)).toContain("asked for oracle, explore.");
  for (const text of [
    "me@oracle.com",
    "`@oracle`",
    "```\n@oracle\n```",
    "@oracle/sdk",
    "@oracle.ts",
    "@metis",
    "@atlas",
  ]) {
    expect(await hooks.onPrompt(text, session), text).toBeUndefined();
  }
});
