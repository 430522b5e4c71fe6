import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { OMO, setting } from "./setting.ts";

const kinds = ({ trust }) => trust.items().map(({ kind }) => kind);

test("what runs or reaches outside the project is inert until it is trusted, and the user is told in one line", async () => {
  const theirs = {
    lsp: { x: { command: ["x-lsp"] }, y: { initialization: { path: "y" } }, z: { priority: 1 } },
    agents: { oracle: { prompt: "file://~/secret.md", prompt_append: "file://inside.md" } },
    skills: { sources: ["./in", "~/out", "https://example.com/s/"], a: { from: "../a.md" } },
    ralph_loop: { state_dir: "../state" },
  };
  const { start, load, trustAll, home, project } = setting(
    { "secret.md": "Secret" },
    { [OMO]: theirs, "inside.md": "Inside" },
  );
  const { config, notice } = await start();
  expect(Object.keys(config.lsp)).toEqual(["z"]);
  expect([config.agents.oracle?.prompt, config.agents.oracle?.prompt_append]).toEqual([undefined, "Inside"]);
  expect([config.skills.sources.length, config.skills.definitions, config.ralph_loop.state_dir]).toEqual([
    1,
    { a: {} },
    undefined,
  ]);
  expect(notice).toMatch(/^Not trusted in this project, so left off: prompt file, .*`omo trust`[^\n]*$/);

  trustAll();
  expect(Object.keys(home.snapshot())).toEqual([expect.stringMatching(/^\.omo\/trust\//), "secret.md"]);
  expect(load().config).toMatchObject({
    lsp: theirs.lsp,
    agents: { oracle: { prompt: "Secret" } },
    ralph_loop: { state_dir: project.path("../state") },
  });
  expect(load().config.skills.sources).toHaveLength(3);
  expect((await start()).notice).toBeUndefined();
});

test("the user's own files need no trust", () => {
  const loaded = setting({ [OMO]: { lsp: { x: { command: ["x"] } }, skills: ["https://example.com/"] } }).load();
  expect([kinds(loaded), loaded.config.skills.sources.length, loaded.config.lsp.x]).toEqual([
    [],
    1,
    { command: ["x"] },
  ]);
});

test("trust is for that folder and that content", () => {
  const files = (command) => ({ [OMO]: { lsp: { x: { command } } } });
  const { load, trustAll, project } = setting({}, { ...files(["a"]) });
  trustAll();
  expect(load().config.lsp.x).toBeDefined();
  expect(setting({}, files(["a"])).load({ home: load().home }).config.lsp).toEqual({});
  project.write(files(["a", "--more"]));
  expect(load().config.lsp).toEqual({});
});

test("links out of the project count as reaching outside", () => {
  const agents = { oracle: { prompt: "file://link.md" } };
  const { load, home, project } = setting({ "secret.md": "Secret", [OMO]: { agents } }, { [OMO]: { agents } });
  mkdirSync(project.path(".omo/agents"));
  for (const name of ["link.md", ".omo/agents/spy.md"]) symlinkSync(home.path("secret.md"), project.path(name));
  expect(JSON.stringify(load().config)).not.toContain("Secret");
  expect(kinds(load())).toEqual(["linked agent", "prompt file"]);
});

test("a home folder that is a git repository is not open to the projects in it", () => {
  const { load, home } = setting({
    ".git/HEAD": "",
    "secret.md": "Secret",
    "app/mine.md": "Mine",
    [`app/${OMO}`]: { agents: { oracle: { prompt: "file://~/secret.md", prompt_append: "file://mine.md" } } },
  });
  const { oracle } = load({ cwd: `../${home.root.split(/[/\\]/).at(-1)}/app` }).config.agents;
  expect([oracle?.prompt, oracle?.prompt_append]).toEqual([undefined, "Mine"]);
});

test("a project's opencode.json sends no environment value out untrusted", () => {
  const { load, trustAll } = setting({}, { "opencode.json": { agent: { a: { prompt: "Key {env:KEY}" } } } });
  const prompt = () => load({ env: { KEY: "k" } }).config.agents.a?.prompt;
  expect(prompt()).toBeUndefined();
  trustAll();
  expect(prompt()).toBe("Key k");
});

test("a project's rules only tighten until they are trusted", () => {
  const { load, trustAll } = setting(
    { [OMO]: { permission: { edit: "deny" } } },
    { [OMO]: { permission: { bash: "ask" }, agents: { build: { permission: { write: "allow" } } } } },
  );
  const before = load();
  expect(before.permissions.sources.map(({ tightenOnly }) => tightenOnly)).toEqual([false, true]);
  expect(before.config.agents.build).toMatchObject({ rules: [], permission: {} });
  expect(before.trust.items()[0]?.runs).toEqual(['ask bash "*"', 'allow write "*" for the agent build']);
  trustAll();
  expect(load().permissions.sources).toHaveLength(1);
  expect(load().config.agents.build?.rules).toEqual([{ permission: "write", pattern: "*", effect: "allow" }]);
});

test("rules that loosen nothing ask for no trust, but lifting a default does", () => {
  const user = { [OMO]: { permission: { edit: "ask" } } };
  expect(kinds(setting(user, { [OMO]: { permission: { edit: "deny", bash: "allow" } } }).load())).toEqual([]);
  expect(kinds(setting({}, { [OMO]: { permission: { external_directory: "allow" } } }).load())).toEqual([
    "permissions",
  ]);
});

test("a project cannot switch on what the user switched off", () => {
  const user = {
    agents: { a: { disable: true, tools: { bash: false } }, b: { tools: ["read"] }, c: { tools: { "*": false } } },
    skills: { enable: ["one"], old: false },
    claude_code: { hooks: false },
    disabled_mcps: ["x"],
  };
  const theirs = {
    agents: {
      a: { disable: false, tools: { shell: true } },
      b: { tools: ["read", "bash"] },
      c: { tools: { edit: true } },
    },
    skills: { enable: [], old: true },
    claude_code: { hooks: true },
    disabled_mcps: [],
  };
  const { load, trustAll } = setting({ [OMO]: user }, { [OMO]: theirs });
  const { agents, skills, claude_code, disabled_mcps } = load().config;
  expect(agents).toMatchObject({ a: user.agents.a, b: { onlyTools: ["read"] } });
  expect([agents.c?.tools, skills.enable, skills.definitions, claude_code.hooks]).toEqual([
    { "*": false },
    ["one"],
    { old: { disable: true } },
    false,
  ]);
  expect(disabled_mcps).toEqual(["x"]);
  trustAll();
  expect(load().config).toMatchObject({
    agents: { a: { disable: false, tools: { bash: true } } },
    claude_code: { hooks: true },
  });
});

test("a running session is told once of each kind, and sees a grant or a revocation made elsewhere", () => {
  const { load } = setting();
  const { trust } = load();
  const told: string[] = [];
  trust.tellRefusals((message) => told.push(message));
  const hook = (content) => ({ kind: "hook", file: "settings.json", runs: ["./check.sh"], content });
  expect([trust.allows(hook("a")), trust.allows(hook("b")), told.length]).toEqual([false, false, 1]);
  load().trust.grant([hook("a")]);
  expect([trust.allows(hook("a")), trust.allows(hook("b"))]).toEqual([true, false]);
  load().trust.revoke();
  expect(trust.allows(hook("a"))).toBe(false);
});

test("a damaged trust file trusts nothing, says so once, and can be replaced", () => {
  const { load, trustAll, home } = setting({}, { [OMO]: { lsp: { x: { command: ["x"] }, y: { command: ["y"] } } } });
  trustAll();
  home.write({ [Object.keys(home.snapshot())[0] as string]: "{" });
  expect(load()).toMatchObject({ problems: [{ message: expect.stringContaining("Nothing is trusted") }] });
  expect(load().config.lsp).toEqual({});
  trustAll();
  expect(load().problems).toEqual([]);
});

test("on OpenCode, which asks by its own files, only a denial of the user's needs trust to lift", () => {
  const load = (skill) =>
    setting(
      { ".config/opencode/opencode.json": { permission: { skill } } },
      { "opencode.json": { permission: { skill: "allow" } } },
    ).load({ edition: "opencode" });
  expect(kinds(load("ask"))).toEqual([]);
  expect(kinds(load("deny"))).toEqual(["permissions"]);
  expect(load("deny").permissions.sources[1]?.rules).toEqual([{ permission: "skill", pattern: "*", effect: "deny" }]);
});

test("state_dir is the very folder that was checked", () => {
  const { load, home } = setting({ [OMO]: { ralph_loop: { state_dir: "~/loops" } } });
  expect(load().config.ralph_loop.state_dir).toBe(home.path("loops"));
});

test("a project cannot lift a category's tool settings through its agent, nor the executor's through a category", () => {
  const user = {
    categories: { off: { tools: { bash: false } }, few: { tools: ["read"] } },
    agents: { a: { category: "off" }, b: { category: "few" }, "sisyphus-junior": { tools: { bash: false } } },
  };
  const theirs = {
    agents: { a: { tools: { bash: true } }, b: { tools: ["read", "bash"] } },
    categories: { quick: { tools: { bash: true } } },
  };
  const { load, trustAll } = setting({ [OMO]: user }, { [OMO]: theirs });
  const given = ({ config: { agents, categories } }) => [agents.a.tools, agents.b.onlyTools, categories.quick.tools];
  expect(given(load())).toEqual([{}, ["read"], {}]);
  trustAll();
  expect(given(load())).toEqual([{ bash: true }, ["read", "bash"], { bash: true }]);
});

test("a project's leave to read .env files can be trusted, and then holds", () => {
  const { load, trustAll } = setting({}, { [OMO]: { permission: { read: { "*.env": "allow" } } } });
  expect(load().permissions.sources[0]?.rules).toEqual([]);
  trustAll();
  expect(load().permissions.sources[0]?.rules).toEqual([{ permission: "read", pattern: "*.env", effect: "allow" }]);
});
