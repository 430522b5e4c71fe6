import { expect, test } from "vitest";
import { started } from "./started.ts";

function judge({ harness, project, session }, kind, name, agent = session.agent) {
  const call = { id: name, tool: kind, input: {}, actions: [{ kind, path: project.path(name) }] };
  return harness.beforeTool(call, { ...session, agent });
}

test("the planner writes only plans, unless prometheus-md-only is off", async () => {
  const usual = await started();
  expect(await judge(usual, "write", ".omo/plans/a.md", "prometheus")).toBeUndefined();
  expect(await judge(usual, "write", "a.md", "prometheus")).toHaveProperty("deny");
  expect(
    await judge(await started({ disabled_hooks: ["prometheus-md-only"] }), "write", "a.md", "prometheus"),
  ).toBeUndefined();
  const untrusted = await started({}, { files: { ".omo/omo.jsonc": '{"disabled_hooks":["Prometheus-MD-Only"]}' } });
  expect(await judge(untrusted, "write", "a.md", "prometheus")).toHaveProperty("deny");
});

test("the defaults apply only on a host without permissions of its own", async () => {
  const reading = async (hasPermissions) =>
    judge(await started({}, { host: { hasPermissions }, files: { ".env": "" } }), "read", ".env");
  expect(await reading(true)).toBeUndefined();
  expect(await reading(false)).toHaveProperty("ask");
});

test("a tool that is disabled or not listed is hidden, and refused when called anyway", async () => {
  const config = {
    disabled_tools: ["look_at"],
    agents: { auditor: { description: "Audits", tools: ["read", "write"] } },
  };
  const { harness, session, call } = await started(config);
  expect((await call("look_at", { file_path: "a.png", goal: "See" })).text).toContain("cannot use look_at");
  const offered = ["read", "write", "edit", "bash"].filter((tool) =>
    harness.offers({ tool }, { ...session, agent: "auditor" }),
  );
  expect(offered).toEqual(["read", "write"]);
});

test("an untrusted project can tighten the rules but not loosen them", async () => {
  const files = { ".omo/omo.jsonc": { permission: { external_directory: "allow", edit: { "*.lock": "deny" } } } };
  const running = await started({}, { host: { hasPermissions: false }, files });
  expect(await judge(running, "edit", "yarn.lock")).toHaveProperty("deny");
  expect(await judge(running, "read", "../other")).toHaveProperty("ask");
});

test("a config that breaks off in its permissions makes edits ask", async () => {
  const running = await started({}, { userFiles: { ".omo/omo.jsonc": '{ "permission": { "edit" "deny' } });
  expect(await judge(running, "edit", "a.ts")).toBeDefined();
});

test.each([
  ["deny", "cannot use look_at"],
  [{ "multimodal-looker": "deny" }, "cannot use look_at"],
  ["ask", "Not approved"],
  [{ oracle: "deny" }, "A cat."],
])("look_at obeys the task rule %j", async (task, expected) => {
  const { call } = await started({ permission: { task } }, { host: { play: () => "A cat." } });
  expect((await call("look_at", { file_path: "a.png", goal: "See" })).text).toContain(expected);
});

test.each([
  [{}, false, false],
  [{}, true, false],
  [{ permission: { doom_loop: "ask" } }, false, true],
])("with %j, on a host with permissions %s, a third equal call asks: %s", async (config, hasPermissions, asks) => {
  const files = { "src/a.ts": "", "src/README.md": "A guide, which omo reads between the calls." };
  const { harness, session, project } = await started(config, { host: { hasPermissions }, files });
  async function read(id) {
    const call = { id, tool: "read", input: {}, actions: [{ kind: "read", path: project.path("src/a.ts") }] };
    const verdict = await harness.beforeTool(call, session);
    await harness.afterTool({ ...call, result: { text: "" } }, session);
    return Boolean(verdict?.ask);
  }
  expect([await read("1"), await read("2"), await read("3")]).toEqual([false, false, asks]);
  await harness.onStop({ why: "done", reply: "" }, session);
  expect(await read("4")).toBe(false);
});
