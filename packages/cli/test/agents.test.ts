// The commands load it lazily, and compiling it would count against the first test.
import "@omo/harness";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { runCli } from "../src/index.ts";

async function cli(argv, config = {}) {
  const home = testFolder({ ".omo/omo.jsonc": JSON.stringify(config) }).root;
  const edition = {
    id: "native",
    name: "omo",
    version: "0",
    models: async () => [{ id: "local/small" }, { id: "anthropic/claude-haiku-4-5" }],
    hostModel: async () => "local/small",
  };
  const [out, err] = [[], []];
  const terminal = { cwd: testFolder().root, home, env: {}, print: (t) => out.push(t), warn: (t) => err.push(t) };
  await runCli(argv, edition, terminal);
  return { out: out.join("\n"), err: err.join("\n") };
}

test("agents list says which model each agent gets, and why", async () => {
  const { out } = await cli(["agents", "list", "--json"], { agents: { oracle: { model: "small" } } });
  const agents = Object.fromEntries(JSON.parse(out).map((agent) => [agent.name, agent]));
  expect(agents.oracle).toMatchObject({ mode: "subagent", model: "local/small", why: "agents.oracle.model" });
  expect(agents.explore).toMatchObject({ model: "anthropic/claude-haiku-4-5", source: "built-in" });
  expect(agents.sisyphus).toMatchObject({ model: "local/small", why: "the host's config" });
});

test("a model that no provider serves is named by agents list and by doctor", async () => {
  const config = { categories: { quick: { model: "gone/model" } } };
  const { out, err } = await cli(["agents", "list"], config);
  expect(out).toMatch(/quick +category +gone\/model +categories\.quick\.model/);
  expect(err).toContain("gone/model, the model for category quick, is not available");
  expect((await cli(["doctor"], config)).out).toMatch(/warn +models: .*\n +gone\/model/);
});

test("commands list leaves out the disabled ones", async () => {
  const names = async (config) =>
    JSON.parse((await cli(["commands", "list", "--json"], config)).out).map((c) => c.name);
  expect(await names({})).toContain("agent");
  expect(await names({ disabled_commands: ["agent"] })).not.toContain("agent");
});

test("commands list puts a command's arguments below its description", async () => {
  expect((await cli(["commands", "list"])).out).toMatch(/^\/agent {2,20}Switch to another.*\n +<name> \[message\]$/m);
});
