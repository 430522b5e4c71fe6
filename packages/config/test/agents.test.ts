import { basename } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../src/index.ts";
import { keysOf, OMO, setting } from "./setting.ts";

const agent = (frontMatter: string, body = "Prompt.") => `---\n${frontMatter}\n---\n\n${body}\n`;

test("Markdown agents load from every place, and omo.jsonc overlays them", () => {
  const { config, problems } = setting(
    { ".config/opencode/agent/host.md": agent("mode: subagent"), ".omo/agents/mine/AGENT.md": agent("steps: 4") },
    {
      ".opencode/agents/Audit.md": agent("description: Finds: bugs\ntemperature: 0.3\npermission:\n  edit: deny"),
      ".omo/agent/plain.md": "Only a prompt with {file:x}.",
      ".omo/agents/README.md": "About",
      ".omo/agent/APPEND_SYSTEM.md": "Be brief.",
      ".omo/agents/AGENTS.md": "Rules",
      [OMO]: { agents: { audit: { temperature: 1 } } },
    },
  ).load();
  expect(problems).toEqual([]);
  expect(Object.keys(config.agents)).toEqual(["host", "mine", "Audit", "plain"]);
  expect(config.agents).toMatchObject({
    host: { mode: "subagent", prompt: "Prompt." },
    mine: { maxSteps: 4 },
    Audit: { description: "Finds: bugs", temperature: 1, permission: { edit: "deny" } },
    plain: { prompt: "Only a prompt with {file:x}." },
  });
});

test("an AGENT.md in the root counts only with a description or a mode", () => {
  const { load, project } = setting({}, { "AGENT.md": agent("title: Notes"), "AGENTS.md": agent("mode: all") });
  expect(load()).toMatchObject({ files: [], problems: [] });
  project.write({ "AGENT.md": agent("mode: primary") });
  expect(Object.keys(load().config.agents)).toEqual([basename(project.root)]);
  project.write({ "AGENT.md": agent("name: helper\ndescription: Helps") });
  expect(Object.keys(load().config.agents)).toEqual(["helper"]);
});

test("Claude Code's spellings work, and a tool listed for some commands gets only those", () => {
  const fields =
    "tools: Read, Bash(git log:*), Write\ndisallowedTools: Write\nmodel: inherit\nmaxTurns: 9\ncolor: blue";
  const { config, permissions, problems } = setting({ ".omo/agents/a.md": agent(fields) }).load();
  expect(problems).toEqual([]);
  expect(config.agents.a).toMatchObject({ onlyTools: ["read", "bash", "write"], tools: { write: false }, maxSteps: 9 });
  expect(config.agents.a?.model).toBe("inherit");
  const narrowing = permissions.sources[1];
  expect(narrowing?.tightenOnly).toBe(true);
  expect(narrowing?.agents.a?.map(({ effect, pattern }) => `${effect} ${pattern}`)).toEqual([
    "deny *",
    "allow git log",
    "allow git log *",
  ]);
});

test("a bad field is reported at its line, and an agent whose limits cannot be read does not load", () => {
  const loaded = setting({
    ".omo/agents/a.md": agent("mode: all\npermission:\n  bash: nope"),
    ".omo/agents/b.md": "---\npermission:\n  bash: deny\nPrompt.",
    ".omo/agents/constructor.md": "Prompt.",
  }).load();
  expect(loaded.problems).toMatchObject([{ line: 4, key: "permission.bash" }, { kind: "file" }, { kind: "invalid" }]);
  expect(Object.keys(loaded.config.agents)).toEqual(["a"]);
  expect(loaded.config.agents.a?.rules).toEqual([{ permission: "bash", pattern: "*", effect: "deny" }]);
});

test("opencode.json gives agents, and the rest of it is left to the host", () => {
  const security = { mode: "sub", tools: ["read", "shell"], prompt: "First. {file:./p.txt}", hidden: true };
  const { load } = setting({}, { "opencode.jsonc": { theme: "dark", agent: { security } }, "p.txt": "Second.\n" });
  const loaded = load({ edition: "opencode" });
  expect(loaded.problems).toEqual([]);
  expect(loaded.config.agents.security).toMatchObject({
    mode: "subagent",
    onlyTools: ["read", "bash"],
    prompt: "First. Second.",
  });
  expect(keysOf(load())).toEqual(["unsupported agent.security.hidden"]);
});

test("more agents can be handed in, below all others", () => {
  const { options, home } = setting({
    "x/a.md": agent("name: review\nmodel: a/1\ntop_p: 1"),
    [OMO]: { agents: { "p:review": { model: "a/2" } } },
  });
  const file = { file: home.path("x/a.md"), owner: "user", folder: home.root, prefix: "p:", mode: "subagent" } as const;
  const { config } = loadConfig(options(), { moreAgents: ({ config }) => (config.claude_code.agents ? [file] : []) });
  expect(config.agents["p:review"]).toMatchObject({ model: "a/2", top_p: 1, mode: "subagent" });
});

test("OpenCode 2's spellings work, and OpenCode 1's form of its rules is offered", () => {
  const permissions = [{ action: "shell", resource: "rm *", effect: "deny" }];
  const agents = {
    a: { system: "Look.", model: "p/m#high" },
    b: { disabled: true, model: { providerID: "p", model: "m" } },
  };
  const loaded = setting(
    {},
    { "opencode.json": { agents, permissions }, ".opencode/agents/team/c.md": "Help." },
  ).load();
  expect(loaded.problems).toEqual([]);
  expect(loaded.config.agents).toMatchObject({
    a: { prompt: "Look.", model: "p/m", variant: "high" },
    b: { disable: true, model: "p/m" },
    "team/c": { prompt: "Help." },
  });
  expect(loaded.hostAdvice[0]?.message).toContain('"permission": {"bash":{"rm *":"deny"}}');
});
