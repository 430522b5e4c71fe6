import { expect, test } from "vitest";
import { started } from "./started.ts";

const shell = { id: "1", tool: "bash", input: {}, actions: [{ kind: "shell", command: "touch a" }] };
const verdict = async (config, files = {}) => {
  const { harness, session } = await started(config, { files });
  return Object.keys((await harness.beforeTool(shell, session)) ?? {});
};

test("a mistake in the config or an untrusted project never lets a command through", async () => {
  expect(await verdict({ permission: { bash: "allow" } })).toEqual([]);
  expect(await verdict({ permission: { bash: "denny" } })).toContain("deny");
  expect(
    await verdict({ permission: { bash: "allow" } }, { ".omo/omo.jsonc": '{"permission" {"bash": "deny"' }),
  ).toContain("ask");
  const looser = { ".omo/omo.jsonc": { agents: { sisyphus: { permission: { bash: "allow" } } } } };
  expect(await verdict({ permission: { bash: "deny" } }, looser)).toContain("deny");
});

test("an unknown name in disabled_commands is told once", async () => {
  const first = await started({ disabled_commands: ["strat-work", "ralph-loop"] });
  await first.harness.commands();
  expect(first.host.notices).toEqual([expect.stringMatching(/^[^\n]*"strat-work". Did you mean "start-work"\?$/)]);
  const { harness, host } = await started({}, { after: first });
  await harness.commands();
  expect(host.notices).toEqual([]);
});

test("an edition without the omo command says what to run in its place", async () => {
  const release = { version: "1.0.0", folder: "/my omo", cli: "/my omo/cli.js" };
  const files = { ".omo/omo.jsonc": { lsp: { x: { command: ["x"] } } } };
  const { host } = await started({ auto_update: false }, { files, release });
  expect(host.notices[0]).toMatch(/`omo trust`.*\n.*`node "\/my omo\/cli\.js"`/);
});
