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
