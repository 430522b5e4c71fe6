import { childSession } from "@omo/core";
import { expect, test } from "vitest";
import { started } from "./started.ts";

const names = ({ tools }) => tools.map(({ name }) => name);

test("hashline_edit is there only when its key is on", async () => {
  expect(names((await started()).harness)).not.toContain("hashline_edit");
  const { harness, session } = await started({ hashline_edit: true });
  expect(names(harness)).toContain("hashline_edit");
  expect(harness.offers({ tool: "edit" }, session)).toBe(false);
});

test("a delegation runs the agent on its configured model", async () => {
  const host = { play: () => "Found it.", models: async () => [{ id: "local/scripted" }, { id: "local/fast" }] };
  const { call, host: fake } = await started({ agents: { explore: { model: "local/fast" } } }, { host });
  const { text } = await call("delegate_task", { subagent_type: "explore", prompt: "Find it." });
  expect(text).toContain("Found it.");
  expect(fake.turns[0].model.model).toBe("local/fast");
});

test("a prompt speaks of delegation only on a host that can start children", async () => {
  const promptOn = async (host) => (await started({}, { host })).harness.team.find("sisyphus").prompt;
  expect(await promptOn({})).toContain("A brief gives");
  expect(await promptOn({ spawn: undefined })).not.toContain("A brief gives");
});

test("a disabled category is neither listed nor reachable", async () => {
  const { harness, session, call } = await started({ categories: { artistry: { disable: true } } });
  expect(await harness.instructions(session)).not.toContain("artistry");
  expect(await call("delegate_task", { category: "artistry", prompt: "Paint." })).toMatchObject({ failed: true });
});

test.each([
  ["/agent Planner-Sisyphus", { agent: "prometheus", notice: "Switched to prometheus." }],
  ["/agent plan look around", { agent: "plan", text: "look around" }],
  ["/agent", { notice: expect.stringContaining("Choose from: sisyphus") }],
  ["/agent oracle", { failed: true, notice: expect.stringContaining("@oracle") }],
  ["/agent nobody", { failed: true, notice: expect.stringContaining("Choose from: sisyphus") }],
])("%s", async (typed, plan) => {
  const { harness, session } = await started();
  expect(await harness.beforePrompt(typed, session)).toEqual(plan);
});

test.each([
  [{ disabled_commands: ["start-work"] }, "prometheus", "start-work"],
  [{ agents: { metis: { mode: "primary" } } }, "prometheus", "`metis`"],
  [{ agents: { hephaestus: { tools: { task: false } } } }, "hephaestus", "Delegate only"],
  [{ disabled_agents: ["sisyphus-junior"] }, "atlas", "category"],
  [{ disabled_hooks: ["background-notification"] }, "sisyphus", "Results come to you"],
])("with %j the prompt of %s does not say %s", async (config, agent, text) => {
  expect((await started()).harness.team.find(agent).prompt).toContain(text);
  expect((await started(config)).harness.team.find(agent).prompt).not.toContain(text);
});

test("an executor hears of delegation only where its category allows it", async () => {
  const { harness, session } = await started({ categories: { quick: { tools: { task: false } } } });
  const told = async (category) => {
    const child = childSession(session, { id: category, agent: "sisyphus-junior", category });
    return /delegate_task|Delegate /.test(harness.team.find(child.agent).prompt + (await harness.instructions(child)));
  };
  expect([await told("quick"), await told("deep")]).toEqual([false, true]);
});

test("@name does not send an agent to a tool that it lacks", async () => {
  const { harness, session } = await started({ disabled_tools: ["delegate_task"] });
  expect(await harness.onPrompt("@oracle why?", session)).toBeUndefined();
});

test("inherit gives a built-in agent or category the parent's model", async () => {
  const host = { models: async () => [{ id: "local/scripted" }, { id: "anthropic/claude-haiku-4-5" }] };
  const config = { agents: { explore: { model: "inherit" } }, categories: { quick: { model: "inherit" } } };
  const { harness, session } = await started(config, { host });
  for (const target of [{ agent: "explore" }, { category: "quick" }]) {
    expect((await harness.team.assign(session, target)).model.model).toBe("local/scripted");
  }
});

test.each([
  ["delegate-task-retry", { prompt: "No target." }, ({ text }) => text.includes("Call it again")],
  ["empty-task-response-detector", { subagent_type: "explore", prompt: "Look." }, ({ failed }) => failed === true],
])("%s can be disabled", async (hook, input, isFlagged) => {
  const flagged = async (disabled_hooks) =>
    isFlagged(await (await started({ disabled_hooks }, { host: { play: () => "" } })).call("delegate_task", input));
  expect([await flagged([]), await flagged([hook])]).toEqual([true, false]);
});

test.each([
  [[], true],
  [["background-notification"], false],
])("with %j disabled, a task's end is announced: %s", async (disabled_hooks, isAnnounced) => {
  const { call, harness, session } = await started({ disabled_hooks }, { host: { play: () => "Seen." } });
  await call("delegate_task", { subagent_type: "explore", prompt: "Look.", run_in_background: true });
  expect(Boolean(await harness.onStop({ why: "done", reply: "" }, session, { hold: true }))).toBe(isAnnounced);
});
