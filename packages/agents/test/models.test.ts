import { describe, expect, test } from "vitest";
import { explainModel } from "../src/index.ts";
import { parent, running, serving, teamOf } from "./team.ts";

async function modelFor(target, settings, host) {
  return (await teamOf(settings, host).team.assign(parent, target)).model;
}

describe("default chains", () => {
  test("with one unknown provider every agent and category inherits the parent's model", async () => {
    const { team } = teamOf();
    const { agents, categories } = team.targets(parent);
    const targets = [
      ...agents.map(({ name }) => ({ agent: name })),
      ...categories.map(({ name }) => ({ category: name })),
    ];
    for (const target of targets) expect((await team.assign(parent, target)).model.model).toBe("local/scripted");
  });

  test.each([
    [["anthropic/claude-haiku-4-5", "anthropic/claude-haiku-5"], "anthropic/claude-haiku-4-5"],
    [["copilot/claude-haiku-4.5", "openai/gpt-5-mini"], "copilot/claude-haiku-4.5"],
    [["gate/anthropic/claude-haiku-4.5", "anthropic/claude-haiku-4-5"], "anthropic/claude-haiku-4-5"],
    [["a/claude-haiku-4-20250514", "a/claude-haiku-4-10", "a/claude-haiku-4-6"], "a/claude-haiku-4-10"],
    [["openai/gpt-4.1-mini", "openai/gpt-5.4-mini", "openai/gpt-5.4"], "openai/gpt-5.4-mini"],
  ])("explore among %j gets %s", async (served, expected) => {
    expect((await modelFor({ agent: "explore" }, {}, serving(...served))).model).toBe(expected);
  });

  test.each([
    [["low", "high", "xhigh"], "xhigh"],
    [["low", "high", "max"], "high"],
    [[], undefined],
  ])("a variant is clamped to %j", async (variants, variant) => {
    const model = await modelFor({ category: "ultrabrain" }, {}, serving({ id: "openai/gpt-5.2-codex", variants }));
    expect(model).toEqual({ model: "openai/gpt-5.2-codex", variant });
  });
});

describe("configured models", () => {
  const host = serving("p/own", "p/category", "p/spare", "gate/vendor/model", "anthropic/claude-haiku-4-5");

  test.each([
    [{ model: "p/own", category: "c", fallback_models: [{ model: "p/spare" }] }, "p/own"],
    [{ category: "c", fallback_models: [{ model: "p/spare" }] }, "p/category"],
    [{ fallback_models: [{ model: "gone/x" }, { model: "p/spare" }] }, "p/spare"],
    [{ model: "gate/vendor/model" }, "gate/vendor/model"],
    [{ model: "", category: "c" }, "p/category"],
    [{ model: "own" }, "p/own"],
    [{ model: "haiku" }, "anthropic/claude-haiku-4-5"],
    [{ model: "p/unlisted" }, "p/unlisted"],
  ])("%j runs on %s", async (explore, expected) => {
    const settings = { agents: { explore }, categories: { c: { model: "p/category" } } };
    expect((await modelFor({ agent: "explore" }, settings, host)).model).toBe(expected);
  });

  test("a category's model beats its executor's, whose variant stays behind", async () => {
    const settings = {
      agents: { "sisyphus-junior": { model: "p/own", variant: "max" } },
      categories: { quick: { model: "p/category" } },
    };
    expect(await modelFor({ category: "quick" }, settings, host)).toEqual({ model: "p/category" });
    expect(await modelFor({ category: "writing" }, settings, host)).toEqual({ model: "p/own", variant: "max" });
  });

  test("an absent model fails by name, and is not replaced", async () => {
    const settings = { agents: { explore: { model: "gone/x" } } };
    await expect(modelFor({ agent: "explore" }, settings, host)).rejects.toThrow(/gone\/x.*agents\.explore\.model/);
    expect(await explainModel(teamOf(settings, host).team, { agent: "explore" })).toMatchObject({
      model: "gone/x",
      problem: expect.stringContaining("no connected provider"),
    });
  });

  test.each([
    [{ fallback_models: [{ model: "p/spare" }] }, {}, "p/spare"],
    [{}, { singleProvider: true }, "local/scripted"],
  ])("an absent model gives way with one notice: %j %j", async (explore, hostOptions, expected) => {
    const made = teamOf({ agents: { explore: { model: "gone/x", ...explore } } }, { ...host, ...hostOptions });
    await made.team.assign(parent, { agent: "explore" });
    expect((await made.team.assign(parent, { agent: "explore" })).model.model).toBe(expected);
    expect(made.host.notices).toEqual([expect.stringContaining("gone/x")]);
  });

  test("a user's session: their pick, the agent's model, the host's config, then the chain", async () => {
    const served = serving("p/own", "anthropic/claude-opus-4-5");
    const choose = async (settings, user) => (await teamOf(settings, served).team.chooseModel(parent, user)).model;
    const own = { agents: { sisyphus: { model: "p/own" } } };
    expect(await choose(own, { picked: { model: "p/pick" }, hostConfigured: "p/host" })).toBe("p/pick");
    expect(await choose(own, { hostConfigured: "p/host" })).toBe("p/own");
    expect(await choose({}, { hostConfigured: "p/host" })).toBe("p/host");
    expect(await choose({}, {})).toBe("anthropic/claude-opus-4-5");
  });
});

describe("request settings", () => {
  async function sent(settings, session, info = {}) {
    const harness = await running(settings, { host: serving({ id: session.model ?? "local/scripted", ...info }) });
    return (await harness.hooks.beforeRequest({ ...harness.session, ...session })).settings;
  }
  const thinking = { type: "enabled", budgetTokens: 8000 };
  const all = {
    temperature: 0.3,
    top_p: 0.9,
    maxTokens: 4000,
    thinking,
    reasoningEffort: "high",
    textVerbosity: "low",
  };
  const oracle = (own) => ({ agents: { oracle: own } });

  test("defaults: none for a primary agent, 0.1 for a subagent, the category's for its executor", async () => {
    expect(await sent({}, {})).toEqual({});
    expect(await sent({}, { agent: "oracle" })).toEqual({ temperature: 0.1 });
    expect(await sent({}, { agent: "sisyphus-junior", category: "artistry" })).toEqual({ temperature: 0.7 });
  });

  test("an unknown model gets them all", async () => {
    expect(await sent(oracle(all), { agent: "oracle" })).toEqual(all);
  });

  test("what a model is known to reject is dropped or clamped", async () => {
    expect(await sent(oracle(all), { agent: "oracle", model: "a/claude-opus-4-5" })).toEqual({
      maxTokens: 4000,
      thinking: { type: "enabled", budgetTokens: 2000 },
      reasoningEffort: "high",
    });
    const info = { acceptsTemperature: false, maxOutputTokens: 1000 };
    expect(await sent(oracle(all), { agent: "oracle", model: "o/gpt-5.2" }, info)).toEqual({
      maxTokens: 1000,
      reasoningEffort: "high",
      textVerbosity: "low",
    });
  });

  test("prompt_append of the agent and of its category both arrive", async () => {
    const { hooks, session } = await running({
      agents: { "sisyphus-junior": { prompt_append: "From the agent." } },
      categories: { data: { prompt_append: "From the category." } },
    });
    expect(await hooks.instructions({ ...session, agent: "sisyphus-junior", category: "data" })).toBe(
      "From the agent.\n\nFrom the category.",
    );
  });
});
