import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { migrateConfig } from "../src/migrate/migrate.ts";
import { OMO, setting } from "./setting.ts";

const OLD = ".config/opencode/oh-my-opencode.json";
const OLD_PROJECT = ".opencode/oh-my-opencode.jsonc";
const oracle = (model) => ({ agents: { oracle: { model } } });
const values = ({ config }) =>
  JSON.parse(JSON.stringify(config, (key, value) => (key === "source" ? undefined : value)));

test("the first start imports each scope's file with its comments, and leaves the source", async () => {
  const old =
    '{\n  // The adviser\n  "agents": {"Oracle": {\n"model": "a/b", // cheap\n}},\n  "disabled_mcps": ["x", "y"],\n}';
  const { start, home, project } = setting({ [OLD]: old }, { [OLD_PROJECT]: { hashline_edit: true } });
  const { config, notice, files } = await start();
  expect(config).toMatchObject({ ...oracle("a/b"), hashline_edit: true });
  expect(files).toEqual([home.path(OMO), project.path(OMO)]);
  expect(notice).toContain(`Imported ${home.path(OLD)} into ${home.path(OMO)}`);
  expect(home.read(OLD)).toBe(old);
  expect(home.read(OMO).replace(/@\w+/, "@hash")).toBe(`{
  // The adviser
  "agents": {
    "Oracle": {
      "model": "a/b" // cheap
    }
  },
  "disabled_mcps": ["x", "y"],
  "_migrations": [".config/opencode/oh-my-opencode.json@hash"]
}
`);
});

test("existing values and comments win, in any spelling, and a second run changes no byte", async () => {
  const mine =
    '\uFEFF// Mine\r\n{ // top\r\n\t"agent": { "OmO": { "model": "new/1", "reasoning": "low" } }, // why\r\n\t"disabled_hooks": ["atlas"]\r\n}\r\n';
  const old = {
    agents: { sisyphus: { model: "old/1", variant: "max", top_p: 0.5 } },
    disabled_hooks: ["think-mode", "atlas"],
    "[native]": { agent: { OmO: { model: "old/2" } } },
  };
  const { start, load, home } = setting({ [OMO]: mine, [OLD]: old });
  const { config } = await start();
  expect(config.agents.sisyphus).toMatchObject({ model: "new/1", variant: "low", top_p: 0.5 });
  expect(config.disabled_hooks).toEqual(["think-mode", "atlas"]);
  const after = home.snapshot();
  expect(after[OMO]).toMatch(/^\uFEFF\/\/ Mine\r\n\{ \/\/ top\r\n\t".*\} \}, \/\/ why\r\n/s);
  expect(after[OMO]).not.toMatch(/[^\r]\n/);
  expect((await start()).notice).toBeUndefined();
  expect(migrateConfig(load().legacy, { edited: true })).toEqual([]);
  expect(home.snapshot()).toEqual(after);
});

test("what is imported loads with no problem, and what is left out is named once", async () => {
  const old = {
    $schema: "https://example.com/old.json",
    google_auth: false,
    tmux: { enabled: true, main_pane_size: 5 },
    disabled_hooks: ["preemptive-compaction", "grep-output-truncator"],
    agents: { "document-writer": { model: "a/w" }, oracle: { permission: { edit: "denied" }, ultrawork: {} } },
  };
  const { start, load } = setting({ [OLD]: old });
  const { notice } = await start();
  for (const part of ["google_auth", "main_pane_size", "preemptive-compaction", "ultrawork", "denied"])
    expect(notice).toContain(part);
  const { problems, config } = load();
  expect(problems).toEqual([]);
  expect(config).toMatchObject({
    categories: { writing: { model: "a/w" } },
    agents: { oracle: { permission: { edit: "deny" } } },
  });
});

test("a start with nothing to import writes nothing, and neither does a plain load or a dry run", async () => {
  const { start, load, home, project } = setting(
    { [OMO]: { google_auth: true } },
    { [OMO]: { lsp: { a: { command: ["a"] } } } },
  );
  const before = [home.snapshot(), project.snapshot()];
  await start();
  expect([home.snapshot(), project.snapshot()]).toEqual(before);
  home.write({ [OLD]: oracle("a/b") });
  expect(load().config.agents.oracle?.model).toBe("a/b");
  expect(migrateConfig(load().legacy, { dryRun: true })[0]?.added).toEqual(["agents"]);
  expect(home.read(OMO)).toBe(before[0]?.[OMO]);
});

test("a later edit to the old file is not read, gets a notice, and can be imported on request", async () => {
  const { start, load, home } = setting({ [OLD]: oracle("a/1") });
  await start();
  home.write({ [OLD]: home.read(OLD).replaceAll("\n", "\r\n") });
  expect((await start()).notice).toBeUndefined();
  home.write({ [OLD]: { ...oracle("a/2"), hashline_edit: true } });
  const { notice, config } = await start();
  expect(notice).toContain("Changed since it was imported");
  expect(config.hashline_edit).toBe(false);
  expect(migrateConfig(load().legacy, { edited: true })).toMatchObject([
    { added: ["hashline_edit"], kept: ["agents.oracle.model"] },
  ]);
  expect(load()).toMatchObject({ problems: [], config: { ...oracle("a/1"), hashline_edit: true } });
});

test("the newer name is preferred, and APPDATA lies below the usual folder", async () => {
  const { start, home } = setting({
    [OLD]: { auto_update: false },
    ".config/opencode/oh-my-openagent.jsonc": oracle("new/name"),
    "Roaming/opencode/oh-my-opencode.json": { ...oracle("app/data"), hashline_edit: true },
  });
  const { config, legacy } = await start({ env: { APPDATA: home.path("Roaming") } });
  expect(config).toMatchObject({ ...oracle("new/name"), hashline_edit: true, auto_update: true });
  expect(legacy.map(({ state }) => state)).toEqual(["imported", "imported"]);
});

test("a process that loaded before another one imported changes nothing", async () => {
  const { start, load, home } = setting({ [OLD]: { permissions: [{ action: "bash", resource: "*", effect: "ask" }] } });
  const { legacy } = load();
  const [planned] = migrateConfig(legacy, { dryRun: true });
  await start();
  migrateConfig(legacy);
  expect(home.read(OMO)).toBe(planned?.text);
});

test.each([
  ["the source is broken", { [OLD]: '{"hashline_edit": true "a"}' }],
  ["the target is broken", { [OLD]: { hashline_edit: true }, [OMO]: '{"tmux": {' }],
  ["the target cannot be written", { [OLD]: { hashline_edit: true }, ".omo": "a file" }],
  ["a restriction cannot be read", { [OLD]: { hashline_edit: true, guards: { bash: "deny" } } }],
])("the old file is read in place when %s", async (_title, files) => {
  const { start, home } = setting(files);
  const before = home.snapshot();
  const { config, notice } = await start();
  expect(config.hashline_edit).toBe(true);
  expect(notice).toContain("not imported yet");
  expect(home.snapshot()).toEqual(before);
});

test("a project's link cannot steer the import into the user's config", async () => {
  const { start, home, project } = setting({ [OMO]: {} }, { [OLD_PROJECT]: { permission: "allow" } });
  symlinkSync(home.path(".omo"), project.path(".omo"));
  expect((await start()).notice).toContain("is a link that leaves the project");
  expect(home.read(OMO)).toBe("{}");
});

test("a project's link cannot have the user's settings copied into the project", async () => {
  const { start, home, project } = setting(
    { [OMO]: { lsp: { x: { env: { KEY: "secret" } } } } },
    { ".opencode/x": "" },
  );
  symlinkSync(home.path(OMO), project.path(OLD_PROJECT));
  expect((await start()).notice).toContain("is a link that leaves the project");
  expect(project.snapshot()).not.toHaveProperty([OMO]);
});

test("a private file stays private", async () => {
  const { start, home } = setting({ [OLD]: {} });
  chmodSync(home.path(OLD), 0o600);
  await start();
  expect(statSync(home.path(OMO)).mode & 0o777).toBe(0o600);
});

test("an older blanket rule stays below the patterns that the target has", async () => {
  const { start } = setting({
    [OLD]: { permission: { bash: "ask" } },
    [OMO]: { permission: { bash: { ls: "allow" } } },
  });
  expect((await start()).permissions.sources[0]?.rules.map(({ pattern, effect }) => `${pattern} ${effect}`)).toEqual([
    "* ask",
    "ls allow",
  ]);
});

test("importing never changes the settings in force", () => {
  const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
  const agent = some({
    model: fc.constantFrom("a/1", "a/2"),
    prompt: fc.string({ minLength: 1 }),
    tools: some({ bash: fc.boolean() }),
  });
  const config = some({
    agents: some({ oracle: agent, OmO: agent, Sisyphus: agent }),
    tmux: some({ enabled: fc.boolean(), main_pane_size: fc.integer({ min: 20, max: 80 }) }),
    disabled_mcps: fc.constantFrom([], ["a"]),
  });
  const layout = fc.constantFrom(0, 2, "\t");
  const { load, home } = setting();
  fc.assert(
    fc.property(config, config, layout, (old, mine, indent) => {
      home.write({ [OLD]: old, [OMO]: `/* kept */${JSON.stringify(mine, null, indent)}` });
      const before = load();
      migrateConfig(before.legacy);
      const after = load();
      expect([after.legacy[0]?.state, after.problems]).toEqual(["imported", []]);
      expect(values(after)).toEqual(values(before));
    }),
    { seed: 4, numRuns: 150 },
  );
});

test("an import leaves a config alone whose characters it would damage", async () => {
  const { start, home } = setting({ [OLD]: oracle("a/b"), [OMO]: "" });
  const latin = Buffer.from("// Caf\u00e9\n{}\n", "latin1");
  writeFileSync(home.path(OMO), latin);
  expect((await start()).config).toMatchObject(oracle("a/b"));
  expect(readFileSync(home.path(OMO))).toEqual(latin);
});
