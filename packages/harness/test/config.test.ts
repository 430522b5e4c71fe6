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
