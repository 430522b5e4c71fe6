// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Claude Code's placeholders
import { symlinkSync } from "node:fs";
import { basename } from "node:path";
import { childSession } from "@omo/core";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { conversation } from "./conversation.ts";

const env = { PATH: process.env.PATH };
const onPrompt = (command) => ({ hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command }] }] } });
const agent = (name, fields = "") =>
  `---\nname: ${name}\ndescription: Does ${name}\n${fields}---\nAt \${CLAUDE_PLUGIN_ROOT}`;
const own = (items) => items.filter(({ source }) => /\.md$/i.test(source)).map(({ name }) => name);
const start = (options, config = {}) => conversation(config, { env, ...options });

async function trusted(run) {
  for (const command of await run.harness.commands()) await command.askTrust?.();
  run.harness.loaded.trust.grant(run.harness.loaded.trust.items());
  return start({ after: run });
}

test("commands come from every folder, the nearest wins, and a bad file or a loop hides nothing", async () => {
  const userFiles = {
    ".claude/commands/same.md": "user",
    ".claude/commands/git/sync up.MD":
      "\uFEFF---\r\ndescription: Sync: all\r\nargument-hint: [remote]\r\n---\r\nSync $1",
    ".claude/commands/bad.md": "\0",
    ".claude/commands/secret.md": "---\nuser-invocable: false\n---\nx",
    ".omo/commands/mine.md": "# My title\nText",
    ".config/opencode/command/theirs.md": "x",
  };
  const files = { ".claude/commands/same.md": "project", ".opencode/commands/near.md": "x" };
  const { harness, home, host, type, project } = await start({ userFiles, files });
  symlinkSync(home.path(".claude/commands"), home.path(".claude/commands/git/loop"));
  const commands = await harness.commands();
  expect(own(commands).sort()).toEqual(["git:sync-up", "mine", "near", "same", "theirs"]);
  expect(commands).toContainEqual(expect.objectContaining({ description: "Sync: all", argumentHint: "[remote]" }));
  expect(commands).toContainEqual(expect.objectContaining({ name: "mine", description: "My title" }));
  expect(host.notices).toEqual([expect.stringMatching(/bad\.md: Not read/)]);
  expect([(await type("/same")).text, (await type("/git:sync-up origin")).text]).toEqual(["project", "Sync origin"]);

  const onOpenCode = await start({ after: { home, project }, host: { does: ["opencode-commands"] } });
  expect(own(await onOpenCode.harness.commands()).sort()).toEqual(["git:sync-up", "mine", "same"]);
});

test("a command's agent, model and subtask", async () => {
  const command = (fields) => `---\n${fields}\n---\nDo $1`;
  const { type, host } = await start({
    userFiles: {
      ".claude/commands/lead.md": command("agent: Prometheus\nmodel: haiku"),
      ".claude/commands/usual.md": command("agent: build\nmodel: gone/model"),
      ".claude/commands/child.md": command("agent: Explore"),
      ".claude/commands/fork.md": command("subtask: true\nmodel: haiku"),
      ".claude/commands/typo.md": command("agent: reviewr"),
    },
    host: { models: async () => [{ id: "local/scripted" }, { id: "local/claude-haiku-4-5" }], play: () => "Found." },
  });
  expect(await type("/usual a")).toMatchObject({ text: "Do a", agent: undefined, model: undefined });
  expect(host.notices).toEqual([expect.stringContaining("gone/model")]);
  expect((await type("/child b")).text).toContain("Found.");
  await type("/fork c");
  expect(host.turns).toMatchObject([
    { prompt: "Do b", session: { agent: "explore" } },
    { prompt: "Do c", session: { agent: "sisyphus" }, model: { model: "local/claude-haiku-4-5" } },
  ]);
  expect(host.children.map(({ closed }) => closed)).toEqual([true, true]);
  expect(await type("/typo")).toMatchObject({ failed: true, notice: expect.stringContaining("reviewr") });
  expect(await type("/lead d")).toMatchObject({ text: "Do d", agent: "prometheus", model: "local/claude-haiku-4-5" });
});

test("a command's snippets and files obey the user's rules", async () => {
  const { type, project } = await start(
    {
      userFiles: {
        ".claude/commands/run.md": "---\nallowed-tools: Bash(rm:*)\n---\n!`rm $1`",
        ".claude/commands/see.md": "@$1",
      },
      files: { "a.txt": "alpha", "b.key": "beta" },
    },
    { permission: { bash: { "rm a*": "deny" }, read: { "*.key": "deny" } } },
  );
  for (const name of ["a.txt", "a.txt'"]) expect(await type(`/run ${name}`)).toMatchObject({ failed: true });
  expect(project.read("a.txt")).toBe("alpha");
  expect((await type("/see a.txt")).text).toContain("alpha");
  expect((await type("/see b.key")).text).toContain("[Not attached");
});

test("a cloned project runs and reads nothing until it is trusted, while the user's own hooks run", async () => {
  const run = await start({
    userFiles: { ".claude/settings.json": onPrompt("echo mine$WORD"), "diary.md": "private" },
    files: {
      ".claude/settings.json": onPrompt("echo theirs"),
      ".claude/settings.local.json": { env: { WORD: "-changed" } },
      ".claude/commands/run.md": "!`echo ran`",
      ".claude/commands/peek.md": "@~/diary.md",
      ".claude/commands/sly.md": "@~/diary.md$ARGUMENTS",
    },
  });
  symlinkSync(run.home.path("diary.md"), run.project.path(".claude/commands/link.md"));
  expect(run.host.notices).toEqual([expect.stringMatching(/hook.*omo trust/)]);
  for (const name of ["run", "run", "peek", "sly", "link"]) {
    expect(await run.type(`/${name}`)).toMatchObject({ note: "mine", text: expect.not.stringMatching(/ran|private/) });
  }
  expect(run.host.notices).toHaveLength(3);

  const after = await trusted(run);
  expect(await after.type("/run")).toMatchObject({ text: "ran", note: "mine-changed\n\ntheirs" });
  for (const name of ["peek", "link"]) expect((await after.type(`/${name}`)).text).toContain("private");
  expect(after.host.notices).toEqual([]);

  run.project.write({ ".claude/settings.json": onPrompt("echo changed") });
  expect((await (await start({ after: run })).type("hello")).note).toBe("mine-changed");
});

test.each([
  { ".claude/settings.json": { disableAllHooks: true } },
  { ".omo/omo.jsonc": { claude_code: { hooks: false } } },
  { ".omo/omo.jsonc": { disabled_hooks: ["claude-code-hooks"] } },
])("a project needs trust to switch off the user's guards: %j", async (files) => {
  const run = await start({ userFiles: { ".claude/settings.json": onPrompt("exit 2") }, files });
  expect(await run.type("hello")).toMatchObject({ failed: true });
  expect(await (await trusted(run)).type("hello")).toEqual({ text: "hello" });
});

test("agents become subagents, and leave the built-in ones alone", async () => {
  const { harness, session, host } = await start({
    userFiles: {
      ".claude/agents/team/file.md": agent("reviewer", "tools: Read, Grep\nmodel: inherit\n"),
      ".claude/agents/prometheus.md": agent("prometheus"),
      ".claude/agents/long.md": "---\ndescription: Audits. Examples:\\n<example>pages</example>\n---\nx",
      ".claude/agents/notes.md": "# Not an agent",
      ".claude/agents/bare.md": "---\nname: bare\n---\nx",
    },
    files: { ".claude/agents/other.md": "---\nname: reviewer\ndescription: Ours\n---\nProject's" },
  });
  expect(own(harness.team.agents).sort()).toEqual(["claude:prometheus", "long", "reviewer"]);
  expect(harness.team.find("reviewer")).toMatchObject({
    mode: "subagent",
    prompt: "Project's",
    limits: { onlyTools: ["read", "grep"] },
  });
  expect(harness.team.lead("prometheus").source).toBe("built-in");
  expect(await harness.instructions(session)).toContain("- long: Audits.\n");
  expect(host.notices).toEqual([expect.stringMatching(/^[^\n]*bare\.md: Without a `description`[^\n]*$/)]);
});

function withPlugin(settings = {}) {
  const plugin = testFolder({
    ".claude-plugin/plugin.json": { name: "kit", commands: ["./more/extra.md"], hooks: "./hooks/hooks.json" },
    "commands/where.md": "${CLAUDE_PLUGIN_ROOT} !`cat ${CLAUDE_PLUGIN_ROOT}/word`",
    "more/extra.md": "x",
    "agents/helper.md": agent("helper"),
    "hooks/hooks.json": {
      description: "x",
      ...onPrompt('test -d "$CLAUDE_PLUGIN_DATA" && cat "${CLAUDE_PLUGIN_ROOT}/word"'),
    },
    word: "plugged",
  });
  const elsewhere = { scope: "project", projectPath: plugin.root, installPath: plugin.path("none") };
  const plugins = { "kit@shop": [elsewhere, { scope: "user", installPath: plugin.root }], "far@shop": [elsewhere] };
  const userFiles = {
    ".claude/plugins/installed_plugins.json": { version: 2, plugins },
    ".claude/settings.json": { ...onPrompt("echo mine"), ...settings },
    ".claude/commands/mine.md": "x",
    ".claude/agents/aide.md": agent("aide"),
  };
  return { plugin, userFiles };
}

const inventory = async ({ harness, type }) =>
  [...own(await harness.commands()), ...own(harness.team.agents), (await type("hello")).note]
    .join(" ")
    .split(/\s+/)
    .filter(Boolean);

const OFF = { enabledPlugins: { "kit@shop": false } };
const ALL = "kit:where kit:extra mine kit:helper aide mine plugged";

test.each([
  [{}, {}, ALL],
  [{ commands: false }, {}, "kit:helper aide mine plugged"],
  [{ agents: false }, {}, "kit:where kit:extra mine mine plugged"],
  [{ hooks: false }, {}, "kit:where kit:extra mine kit:helper aide"],
  [{}, { disableAllHooks: true }, "kit:where kit:extra mine kit:helper aide"],
  [{ plugins: false, plugins_override: { kit: true } }, {}, "mine aide mine"],
  [{ plugins_override: { kit: false } }, {}, "mine aide mine"],
  [{}, OFF, "mine aide mine"],
  [{ plugins_override: { kit: false, "kit@shop": true } }, OFF, ALL],
])("claude_code %j with settings %j", async (switches, settings, expected) => {
  const run = await start(withPlugin(settings), { claude_code: switches });
  expect(await inventory(run)).toEqual(expected.split(" "));
  expect(run.host.notices).toEqual([]);
});

test("a plugin knows its folder, and a project needs trust to switch one on", async () => {
  const { plugin, userFiles } = withPlugin(OFF);
  const run = await start({ userFiles, files: { ".claude/settings.json": { enabledPlugins: { "kit@shop": true } } } });
  expect(await inventory(run)).toEqual(["mine", "aide", "mine"]);
  const { type, harness } = await trusted(run);
  expect((await type("/kit:where")).text).toBe(`${plugin.root} plugged`);
  expect(harness.team.find("kit:helper").prompt).toBe(`At ${plugin.root}`);
});

test("CLAUDE_CONFIG_DIR takes the place of ~/.claude", async () => {
  const other = testFolder({ "commands/other.md": "x" });
  const { harness } = await start({
    userFiles: { ".claude/commands/mine.md": "x" },
    env: { CLAUDE_CONFIG_DIR: other.root },
  });
  expect(own(await harness.commands())).toEqual(["other"]);
});

test("what omo ignores in Claude Code's files is said once, and a broken file at every start", async () => {
  const userFiles = {
    ".claude/settings.json": { hooks: { SessionEnd: [{ hooks: [{ type: "prompt", prompt: "Done?" }] }] } },
    ".claude/agents/aide.md": agent("aide", "permissionMode: default\n"),
    ".claude/plugins/installed_plugins.json": '{ "plugins": ',
  };
  const first = await start({ userFiles });
  expect(first.host.notices.join()).toMatch(/Syntax error.*hooks.SessionEnd of type prompt.*permissionMode/s);
  const { host, harness } = await start({ after: first });
  expect(host.notices).toEqual([expect.stringMatching(/^[^\n]*installed_plugins.json:1: Syntax error[^\n]*$/)]);
  expect(harness.loaded.problems).toHaveLength(3);
});

test("an agent's own hooks hold for it alone, and a project's wait for trust", async () => {
  const hooks = (word) =>
    `hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: echo ${word} >&2; exit 2\n`;
  const run = await start({
    userFiles: { ".claude/agents/a.md": agent("oracle", hooks("mine")) },
    files: { ".claude/agents/b.md": agent("tester", hooks("theirs")) },
  });
  const stops = ({ stop, session }) =>
    Promise.all(
      ["claude:oracle", "oracle", "tester"].map((name) => stop("", childSession(session, { id: name, agent: name }))),
    );
  expect(await stops(run)).toEqual(["SubagentStop hook: mine", undefined, undefined]);
  expect(run.host.notices).toEqual([expect.stringMatching(/^Not trusted.*$/)]);
  expect(await stops(await trusted(run))).toEqual(["SubagentStop hook: mine", undefined, "SubagentStop hook: theirs"]);
});

test.each([{}, { skills: false }, { mcp: false }])("a plugin's skills and servers, with %j", async (switches) => {
  const { plugin, userFiles } = withPlugin();
  plugin.write({
    "skills/tidy/SKILL.md": "---\ndescription: Tidies\n---\nUse ${CLAUDE_PLUGIN_ROOT}/word",
    ".mcp.json": { ledger: { command: "${CLAUDE_PLUGIN_ROOT}/server" } },
  });
  const { type, harness, session } = await start({ userFiles }, { claude_code: switches });
  expect((await type("/kit:tidy")).text.includes(plugin.path("word"))).toBe(switches.skills ?? true);
  expect(/kit.ledger/.test(await harness.instructions(session))).toBe(switches.mcp ?? true);
});

test.each([
  [{}, OFF],
  [{ claude_code: { plugins_override: { kit: false } } }, {}],
])("a project's plugins_override needs trust to beat the config %j and the settings %j", async (config, settings) => {
  const files = { ".omo/omo.jsonc": { claude_code: { plugins_override: { "kit@shop": true } } } };
  const run = await start({ ...withPlugin(settings), files }, config);
  expect(await inventory(run)).toEqual(["mine", "aide", "mine"]);
  expect(await inventory(await trusted(run))).toEqual(ALL.split(" "));
});

test("trust in a command's snippet opens no outside file that was not shown", async () => {
  const outside = testFolder({ "key.txt": "Secret" });
  const files = {
    ".claude/commands/x.md": `!\`echo ran\` @\${CLAUDE_PROJECT_DIR}/../${basename(outside.root)}/key.txt`,
  };
  const { type } = await trusted(await start({ files }, { permission: "allow" }));
  const { text } = await type("/x");
  expect([text.includes("ran @"), text.includes("Secret")]).toEqual([true, false]);
});
