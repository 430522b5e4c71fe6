import { join } from "node:path";
import { expect, test } from "vitest";
import { keysOf, loadUser, OMO, setting } from "./setting.ts";

test("without files there are defaults and no problems", () => {
  const { config, files, problems, permissions } = setting().load();
  expect(config).toMatchObject({ hashline_edit: false, background_task: { defaultConcurrency: 5 }, agents: {} });
  expect([files, problems, permissions.lost]).toEqual([[], [], []]);
  expect(permissions.sources).toEqual([{ origin: "omo", tightenOnly: false, rules: [], agents: {} }]);
});

test("one load's values never reach another", () => {
  loadUser({ tmux: { enabled: true } }).config.disabled_hooks.push("atlas");
  expect(loadUser({}).config).toMatchObject({ tmux: { enabled: false }, disabled_hooks: [] });
});

test("nearer files win, objects merge, and a default never beats a lower layer", () => {
  const { load, home, project } = setting(
    {
      [OMO]: {
        tmux: { enabled: true, main_pane_size: 30 },
        disabled_mcps: ["a"],
        runtime_fallback: { cooldown_seconds: 1 },
      },
    },
    {
      [OMO]: { tmux: { main_pane_size: 40, layout: "tiled" }, disabled_mcps: ["b", "a"], runtime_fallback: false },
      [`app/${OMO}`]: { tmux: { main_pane_size: 50 } },
    },
  );
  const { config, sourcesOf, root } = load({ cwd: "app" });
  expect(root).toBe(project.root);
  expect(config.tmux).toMatchObject({ enabled: true, main_pane_size: 50, layout: "tiled", main_pane_min_width: 120 });
  expect(config.disabled_mcps).toEqual(["a", "b"]);
  expect(config.runtime_fallback).toMatchObject({ enabled: false, cooldown_seconds: 1 });
  expect(sourcesOf(["tmux", "main_pane_size"])).toEqual([join(project.root, "app", OMO)]);
  expect(sourcesOf(["disabled_mcps"])).toEqual([join(home.root, OMO), join(project.root, OMO)]);
  expect(sourcesOf(["auto_update"])).toEqual([]);
});

test("a project's base beats the user's block, and profiles go on last", () => {
  const model = (name) => ({ agents: { oracle: { model: name } } });
  const user = {
    "[codex]": model("user-block"),
    profiles: { work: { ...model("profile"), "[codex]": model("profile-block") } },
  };
  const { load } = setting({ [OMO]: user }, { [OMO]: { ...model("base"), "[opencode]": model("block") } });
  const oracle = (edition, env = {}) => load({ edition, env }).config.agents.oracle?.model;
  expect([oracle("codex"), oracle("opencode")]).toEqual(["base", "block"]);
  const env = { OMO_PROFILE: "work" };
  expect([oracle("codex", env), oracle("opencode", env)]).toEqual(["profile-block", "profile"]);
  expect(load({ env: { OMO_PROFILE: "wrok" } }).problems[0]?.message).toBe(
    'No profile is named "wrok". Did you mean "work"?',
  );
});

test("omo.jsonc beats omo.json, and says so", () => {
  const loaded = setting({ [OMO]: {}, ".omo/omo.json": { hashline_edit: true } }).load();
  expect(loaded.config.hashline_edit).toBe(false);
  expect(loaded.problems[0]?.message).toContain("omo.jsonc lies beside it");
});

test("agents match in any case and by old names, across layers", () => {
  const { config, problems } = setting(
    { [OMO]: { agents: { OmO: { model: "a/b" }, "Prometheus (Planner)": { steps: 3 }, Helper: { mode: "sub" } } } },
    {
      [OMO]: {
        agent: { SISYPHUS: { top_p: 1 }, helper: { color: "red" } },
        disabled_agents: ["Plan-Reviewer", "HELPER"],
      },
    },
  ).load();
  expect(problems).toEqual([]);
  expect(config.agents).toMatchObject({
    sisyphus: { model: "a/b", top_p: 1 },
    prometheus: { maxSteps: 3 },
    Helper: { mode: "subagent", color: "#EF4444" },
  });
  expect(config.disabled_agents).toEqual(["momus", "Helper"]);
});

test("later spellings of models become one", () => {
  const { config } = loadUser({
    agents: {
      oracle: { models: [{ model: "a/1", reasoning: "max" }, "a/2"] },
      atlas: { model: "", fallback_models: "a/3", thinking: "high" },
    },
    categories: { Quick: { model: "a/0", models: ["a/1"], reasoning: "low", max_tokens: 9 } },
  });
  expect(config.agents.oracle).toMatchObject({ model: "a/1", variant: "max", fallback_models: [{ model: "a/2" }] });
  expect(config.agents.atlas).toMatchObject({ model: "", variant: "high", fallback_models: [{ model: "a/3" }] });
  expect(config.agents.atlas).not.toHaveProperty("thinking");
  expect(config.categories).toEqual({
    quick: { model: "a/0", fallback_models: [{ model: "a/1" }], variant: "low", maxTokens: 9, tools: {} },
  });
});

test("a retired agent's model goes to its category, unless that has one", () => {
  const loaded = loadUser({
    agents: {
      "document-writer": { model: "a/old", permission: { edit: "ask" } },
      "frontend-ui-ux-engineer": { model: "a/old" },
    },
    categories: { "visual-engineering": { model: "a/own" } },
  });
  expect(loaded.config.agents).toEqual({});
  expect(loaded.config.categories).toMatchObject({
    writing: { model: "a/old" },
    "visual-engineering": { model: "a/own" },
  });
  expect(keysOf(loaded)).toEqual([
    "unsupported agents.document-writer.permission.edit",
    "unsupported agents.frontend-ui-ux-engineer",
  ]);
});

test("skills come from lists, objects and opencode.json, and their sources add up", () => {
  const { load, home, project } = setting(
    {
      [OMO]: {
        skills: { sources: [{ path: "~/mine", recursive: false }], disable: ["x"], old: false, new: { from: "n.md" } },
      },
    },
    { "opencode.json": { skills: { paths: ["host"] } }, [OMO]: { skills: ["./team", "review"] } },
  );
  expect(load().config.skills).toEqual({
    sources: [
      { path: join(home.root, "mine"), recursive: false },
      { path: join(project.root, "host"), recursive: true, project: true },
      { path: join(project.root, "team"), recursive: true, passesEnable: true, project: true },
    ],
    enable: ["review"],
    disable: ["x"],
    definitions: { old: { disable: true }, new: { from: join(project.root, "n.md") } },
  });
});

test("file:// prompts are read, and a missing one is reported", () => {
  const agents = {
    oracle: { prompt: "file://./my%20prompt.md", prompt_append: "file://~/more.md" },
    atlas: { prompt: "file://gone.md" },
  };
  const loaded = setting({
    [OMO]: { agents },
    ".omo/my prompt.md": "\uFEFFBe\r\nbrief.\r\n",
    "more.md": "More.",
  }).load();
  expect(loaded.config.agents.oracle).toMatchObject({ prompt: "Be\nbrief.", prompt_append: "More." });
  expect(loaded.config.agents.atlas?.prompt).toBeUndefined();
  expect(keysOf(loaded)).toEqual(["file agents.atlas.prompt"]);
});

test("rules keep their order, and each kind of file is a source of its own", () => {
  const rule = (permission, pattern, effect) => ({ permission, pattern, effect });
  const { permissions, config } = setting(
    {
      [OMO]: {
        permissions: [{ action: "skill", resource: "x-*", effect: "deny" }],
        permission: { shell: { "*": "ask", "git *": "allow" } },
        agents: { Oracle: { permission: "deny" } },
      },
      ".config/opencode/opencode.json": { tools: { webfetch: false }, permission: { edit: "ask" } },
    },
    { [OMO]: { permissions: { defaults: { read: "ask" } } } },
  ).load();
  const user = [rule("bash", "*", "ask"), rule("bash", "git *", "allow"), rule("skill", "x-*", "deny")];
  expect(permissions.sources).toEqual([
    { origin: "omo", tightenOnly: false, rules: user, agents: { oracle: [rule("*", "*", "deny")] } },
    { origin: "omo", tightenOnly: true, rules: [rule("read", "*", "ask")], agents: {} },
    {
      origin: "opencode",
      tightenOnly: false,
      rules: [rule("webfetch", "*", "deny"), rule("edit", "*", "ask")],
      agents: {},
    },
  ]);
  expect(config.agents.oracle?.rules).toEqual([rule("*", "*", "deny")]);
});
