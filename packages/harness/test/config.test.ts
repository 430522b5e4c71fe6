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

test("unknown skills and servers are told once, at the first prompt", async () => {
  const config = {
    disabled_skills: ["git-mastr", "hosts", "frontend"],
    disabled_mcps: ["contex7", "playwright", "db"],
    skills: { relese: { model: "haiku" } },
  };
  const host = { skills: async () => [{ id: "hosts", from: { body: "" } }], mcpServers: async () => ["db"] };
  const first = await started(config, { host });
  await first.harness.onPrompt("Hello", first.session);
  expect(first.host.notices.flatMap((text) => text.split("\n").map((line) => line.replace(/^.*?jsonc: /, "")))).toEqual(
    [
      'skills: Nothing is named "relese".',
      'disabled_skills: Nothing is named "git-mastr". Did you mean "git-master"?',
      'disabled_mcps: Nothing is named "contex7". Did you mean "context7"?',
      'disabled_mcps: The host runs "db" itself, so only its own config can remove it.',
    ],
  );
  const next = await started({}, { host, after: first });
  await next.harness.onPrompt("Hello", next.session);
  expect(next.host.notices).toEqual([]);
});

test("an edition without the omo command says what to run in its place", async () => {
  const release = { version: "1.0.0", folder: "/my omo", cli: "/my omo/cli.js" };
  const files = { ".omo/omo.jsonc": { lsp: { x: { command: ["x"] } } } };
  const { host } = await started({ auto_update: false }, { files, release });
  expect(host.notices[0]).toMatch(/`omo trust`.*\n.*`node "\/my omo\/cli\.js"`/);
});
