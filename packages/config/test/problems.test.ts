import { mkdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { configFileSchema, describeProblems } from "../src/index.ts";
import { keysOf, loadUser, OMO, setting } from "./setting.ts";

const rulesOf = (rules) => rules.map(({ permission, pattern, effect }) => `${effect} ${permission} ${pattern}`);

test("only the bad value is dropped, and the user learns the file, line, key and what was expected", async () => {
  const { start, home } = setting({
    [OMO]: `{
      "agents": { "oracle": {
        "model": "a/b",
        "temperature": 3,
        "mode": "primry"
      } },
      "hashline_edt": true,
      "disabled_mcps": ["a", 1, "b"]
    }`,
  });
  const { config, notice } = await start();
  expect(config.agents.oracle).toEqual({
    model: "a/b",
    tools: {},
    rules: [],
    source: home.path(OMO),
  });
  expect(config.disabled_mcps).toEqual(["a", "b"]);
  expect(notice?.replaceAll(home.path(OMO), "").split("\n")).toEqual([
    ":4: agents.oracle.temperature: Expected a number from 0 to 2, got 3. Ignored.",
    ':5: agents.oracle.mode: Expected "primary", "subagent", "sub" or "all", got "primry". Did you mean "primary"? Ignored.',
    ":8: disabled_mcps.1: Expected a string, got 1. Ignored.",
    ':7: hashline_edt: Unknown key. Did you mean "hashline_edit"? Ignored.',
  ]);
});

test("a bad value leaves the lower layer's in force", () => {
  const { load } = setting({ [OMO]: { tmux: { main_pane_size: 30 } } }, { [OMO]: { tmux: { main_pane_size: "big" } } });
  expect(load().config.tmux.main_pane_size).toBe(30);
});

test("an object that lacks a required field goes as a whole", () => {
  const loaded = loadUser({ categories: { quick: { model: "a/b", thinking: { budgetTokens: 5 } } } });
  expect(loaded.config.categories.quick).toEqual({ model: "a/b", tools: {} });
  expect(loaded.problems[0]?.message).toBe('Needs "type": "enabled" or "disabled". Ignored.');
});

test("keys that only oh-my-openagent has are named once, and not as typos", () => {
  const agents = { oracle: { ultrawork: {} }, atlas: { ultrawork: {} } };
  const { problems } = loadUser({
    team_mode: {},
    agents,
    "[codex]": { tmux: { isolation: "x" } },
    disabled_hooks: ["goal"],
  });
  expect(describeProblems(problems)).toMatch(
    /^[^\n]*: not supported by omo, so ignored: team_mode, agents\.\*\.ultrawork, \[codex]\.tmux\.isolation, disabled_hooks\.goal$/,
  );
});

test("names that mean nothing are reported", () => {
  const loaded = loadUser({
    disabled_hooks: ["coment-checker"],
    disabled_agents: ["oracel"],
    disabled_mcps: ["contxt7", "context7"],
    agents: { explor: { model: "a/b", category: "quik" } },
  });
  const problems = [...loaded.problems, ...loaded.unknownNames("disabled_mcps", ["context7"])];
  expect(problems.map(({ message }) => /mean "(.*?)"/.exec(message)?.[1])).toEqual([
    "comment-checker",
    "quick",
    "explore",
    "oracle",
    "context7",
  ]);
  expect(loaded.config.agents.explor?.category).toBeUndefined();
});

test.each([
  ["a BOM", '\uFEFF{"hashline_edit": true}'],
  ["CRLF and comments", '// a\r\n{\r\n/* b */ "hashline_edit": true // c\r\n}'],
  ["trailing commas", '{"hashline_edit": true, "disabled_mcps": ["a",],}'],
])("a .json file with %s loads", (_title, text) => {
  expect(setting({ ".omo/omo.json": text }).load()).toMatchObject({ problems: [], config: { hashline_edit: true } });
});

test.each(["", "\uFEFF", " \n", "// later\n"])("the empty file %j loads", (text) => {
  expect(loadUser(text).problems).toEqual([]);
});

test("broken syntax is read as far as it goes, and asks first only if a restriction may be lost", () => {
  const harmless = loadUser('{\n"hashline_edit": true\n"tmux": {');
  expect(harmless).toMatchObject({
    config: { hashline_edit: true },
    problems: [{ kind: "file", line: 3 }],
    permissions: { lost: [] },
  });
  expect(loadUser('{"tmux": {"permission": {"bash": "deny"').permissions.lost).toHaveLength(1);
});

test.each([
  [{ permission: { bash: "denny" } }, ["deny bash *"]],
  [{ permission: { bash: { "rm *": false, ls: "allow" } } }, ["deny bash rm *", "allow bash ls"]],
  [{ permission: { bash: ["rm"] } }, ["deny bash *"]],
  [{ permission: 0 }, ["deny * *"]],
  [{ permision: { webfetch: "deny", bash: "allow" } }, ["deny webfetch *"]],
  [{ permission: { bash: "allow", bsah: "deny" } }, ["deny bash *", "deny bsah *"]],
  [{ "[nativ]": { hashline_edit: true, permission: { read: "ask" } } }, ["ask read *"]],
  [{ permissions: [{ action: "skill", resource: "x", effect: "block" }] }, ["deny skill x"]],
  [
    {
      permissions: [
        { action: "skill", effect: "deny" },
        { action: "read", effect: "allow" },
      ],
    },
    ["deny skill *"],
  ],
  [{ permissions: [{ action: "skill", resource: "x", efect: "deny" }] }, ["deny skill x"]],
  [{ permissions: [{ action: "skills", resource: "x", effect: "deny" }] }, ["deny skills x", "deny skill x"]],
])("the broken restriction %j fails closed", (config, rules) => {
  const loaded = loadUser(config);
  expect(rulesOf(loaded.permissions.sources[0]?.rules)).toEqual(rules);
  expect(loaded.problems).not.toEqual([]);
  expect(loaded.config.hashline_edit).toBe(false);
});

test("other broken restrictions close too", () => {
  const { config } = loadUser({
    agents: {
      a: { tools: { edit: "no", wirte: false } },
      b: { tools: 1 },
      c: { disabled: true },
      d: { disable: "yes" },
    },
    agnets: { e: { model: "a/b", tools: { bash: false, edit: true } } },
    disabled_tools: "bash, edit",
    disable_mcps: ["x"],
  });
  expect(config.agents).toMatchObject({
    a: { tools: { edit: false, write: false } },
    b: { onlyTools: [] },
    c: { disable: true },
    d: { disable: true },
  });
  expect([config.agents.e?.tools, config.agents.e?.model]).toEqual([{ bash: false }, undefined]);
  expect(config).toMatchObject({ disabled_tools: ["bash", "edit"], disabled_mcps: ["x"] });
});

test.each([
  { agents: [{ permission: { bash: "deny" } }] },
  { agents: { oracle: { bash: "deny" } } },
  '{"permission": {"bash": "deny"}, "permission": {}}',
])("a restriction in the wrong place, %j, makes edits and commands ask", (config) => {
  const { permissions, problems } = loadUser(config);
  expect(permissions.lost).toHaveLength(1);
  expect(problems[0]?.message).toContain("ask first");
});

test("names that objects inherit are harmless", () => {
  const loaded = loadUser(
    '{"__proto__": {"hashline_edit": true}, "agents": {"constructor": {}, "toString": {"permission": "ask"}}}',
  );
  expect(keysOf(loaded)).toEqual(["invalid __proto__", "invalid agents.constructor"]);
  expect(loaded.config.hashline_edit).toBe(false);
  expect(Object.keys(loaded.config.agents)).toEqual(["toString"]);
});

test.each([
  ["limit of 4 MB", `{"a": "${"x".repeat(4 * 2 ** 20)}"}`],
  ["limit of 64", "[".repeat(100_000)],
  ["save it as UTF-8", Buffer.from("\uFEFF{}", "utf16le")],
])("a file is refused with: %s", (message, content) => {
  const { problems, permissions } = loadUser(content);
  expect(problems).toMatchObject([{ kind: "file", message: expect.stringContaining(message) }]);
  expect(permissions.lost).toHaveLength(1);
});

test("a folder in a file's place is reported", () => {
  const { home, load } = setting();
  mkdirSync(home.path(OMO), { recursive: true });
  expect(load().problems[0]?.message).toContain("not a plain file");
});

test("whatever a file holds, the load succeeds, and what the schema rejects is reported", () => {
  const names =
    `agents agent categories oracle permission permissions tools skills sources enable path from model models lsp command
    fallback_models thinking type profiles [native] disabled_agents disabled_tools disabled_hooks runtime_fallback action resource
    effect prompt category defaults toString document-writer ralph_loop state_dir permision tool disable`.split(/\s+/);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(null, true, false, 1, -1.5, "", "deny", "allow", "a/b", "Bash(x:*)", "file://x"),
      fc.array(tie("value"), { maxLength: 2 }),
      { weight: 4, arbitrary: fc.dictionary(fc.constantFrom(...names), tie("value"), { maxKeys: 4 }) },
    ),
  }));
  const { home, project, load } = setting();
  fc.assert(
    fc.property(value, value, (user, theirs) => {
      home.write({ [OMO]: JSON.stringify(user) });
      project.write({ [OMO]: JSON.stringify(theirs), "opencode.json": JSON.stringify(user) });
      const reported = load().problems.some(({ file }) => file === home.path(OMO));
      expect(reported || configFileSchema.safeParse(user).success).toBe(true);
    }),
    { seed: 22, numRuns: 300 },
  );
});
