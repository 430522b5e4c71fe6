// The commands load it lazily, and compiling it would count against the first test.
import "@omo/harness";
import { chmodSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { runCli } from "@omo/cli";
import { temporaryFolder } from "@omo/testkit";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { TRAITS } from "../src/bridge/traits.ts";
import { installer } from "../src/setup/installer.ts";

const HOST_FILE = ".config/opencode/opencode.jsonc";

function machine(files = {}, confirm = async () => undefined) {
  const home = temporaryFolder(files);
  const packed = temporaryFolder({
    "install-source.json": { version: 1, resolved: "file:omo.tgz" },
  });
  const archive = { opencode: { "package.json": JSON.stringify(manifest), "dist/plugin.js": "" } };
  writeFileSync(packed.path("plugins.br"), brotliCompressSync(JSON.stringify(archive)));
  onTestFinished(home.remove);
  onTestFinished(packed.remove);
  const edition = {
    id: "opencode",
    name: "omo-opencode",
    version: "1.0.0",
    traits: TRAITS,
    package: { folder: packed.root, bundle: packed.root },
    installer,
  };
  const env = {};
  async function omo(...argv) {
    const lines = [];
    const say = (line) => lines.push(line);
    const code = await runCli(argv, edition, {
      script: "/my tools/cli.js",
      home: home.root,
      cwd: home.path("app"),
      env,
      print: say,
      warn: say,
      confirm,
    });
    return { code, output: lines.join("\n") };
  }
  return { home, omo, env };
}

test.each([
  ["no config", {}],
  ["no plugins", { [HOST_FILE]: '\uFEFF{\r\n  // mine\r\n  "model": "a/b"\r\n}\r\n' }],
  ["OpenCode 2's list", { [HOST_FILE]: '{"plugins": [{"package": "other"}]}' }],
  [
    "oh-my-openagent's sidebar",
    {
      [HOST_FILE]: '{ "plugin": [ "oh-my-openagent" ] }',
      ".config/opencode/tui.json": '{"plugin": ["oh-my-openagent"]}',
    },
  ],
  ["an old config to import", { ".config/opencode/oh-my-opencode.json": { disabled_mcps: ["context7"] } }],
  ["a list in the lower file", { [HOST_FILE]: "{}", ".config/opencode/opencode.json": '{"plugin": ["other"]}' }],
  ["a comment beside oh-my-openagent", { [HOST_FILE]: '{"plugin": [\n  "a",\n  "oh-my-openagent" // old\n]}' }],
  ["a comment in its options", { [HOST_FILE]: '{"plugin":["a",["oh-my-openagent",{\n"x":1 // why\n}] ,"b"]}' }],
  [
    "oh-my-openagent",
    {
      [HOST_FILE]:
        '{\n  "plugin": [\n    "oh-my-opencode-slim",\n    ["oh-my-openagent@4.19.4", { "a": 1 }],\n    "other@1.2.3" // pinned\n  ]\n}\n',
    },
  ],
])("with %s, install is repeatable and uninstall takes it back to the byte", async (_, files) => {
  const { home, omo } = machine({ ...files, ".omo/omo.jsonc": '{\n  // mine\n  "agents": {}\n}\n' });
  const before = home.snapshot();
  const install = () => omo("install", "--no-tui", "--switch", "--hashline", "--pruning");
  expect(await install()).toMatchObject({ code: 0 });
  const installed = home.snapshot();
  const lists = Object.entries(installed).filter(
    ([name, text]) => name.startsWith(".config/opencode/opencode.") && text.includes('"plugin"'),
  );
  expect(lists).toEqual([[expect.any(String), expect.stringContaining(".omo/editions/opencode")]]);
  expect(lists[0][1] + installed[".config/opencode/tui.json"]).not.toContain("oh-my-openagent");
  expect(installed).toHaveProperty([".omo/editions/opencode/dist/plugin.js"]);
  expect(installed[".omo/editions/opencode/install-source.json"]).toContain("file:omo.tgz");
  expect(JSON.parse((await omo("config", "show", "--json")).output)).toMatchObject({
    config: { hashline_edit: true, experimental: { dynamic_context_pruning: { enabled: true } } },
    problems: [],
  });
  await install();
  expect(home.snapshot()).toEqual(installed);
  expect(await omo("uninstall")).toMatchObject({ code: 0 });
  expect(home.snapshot()).toEqual(before);
});

test("install asks before it switches or turns anything on, and imports the old config", async () => {
  const files = {
    [HOST_FILE]: '{"plugin": ["oh-my-opencode"]}',
    ".config/opencode/oh-my-opencode.json": { hashline_edit: false },
  };
  const asked = [];
  const { home, omo } = machine(files, async (question) => asked.push(question) > 1);
  expect((await omo("install")).output).toContain("--switch");
  expect(asked).toEqual([expect.stringContaining("Switch to omo?"), expect.stringContaining("Prune")]);
  expect(home.read(HOST_FILE)).toContain("oh-my-opencode");
  expect(home.read(".omo/omo.jsonc")).toMatch(/"hashline_edit": false/);
});

test("a pin of the user's own is neither doubled nor removed", async () => {
  const text = '{"plugin": ["@omo/opencode-plugin@0.0.9"]}';
  const { home, omo } = machine({ [HOST_FILE]: text });
  await omo("install", "--no-tui");
  expect(home.read(HOST_FILE)).toBe(text);
  expect((await omo("uninstall")).output).toContain("so it stays");
  expect(home.read(HOST_FILE)).toBe(text);
});

test("a broken host file is refused, and nothing is left", async () => {
  const { home, omo } = machine({ [HOST_FILE]: '{"plugin": [' });
  expect(await omo("install")).toEqual({ code: 1, output: expect.stringMatching(/opencode\.jsonc: line 1/) });
  expect(home.read(HOST_FILE)).toBe('{"plugin": [');
  expect(existsSync(home.path(".omo"))).toBe(false);
});

test("uninstall follows a renamed file, and removes an omo.jsonc that install made", async () => {
  const [old, text] = [HOST_FILE.slice(0, -1), '{"plugin": ["oh-my-openagent"]}'];
  const { home, omo } = machine({ [old]: text });
  await omo("install", "--switch", "--hashline", "--pruning");
  renameSync(home.path(old), home.path(HOST_FILE));
  await omo("uninstall");
  expect(home.snapshot()).toEqual({ [HOST_FILE]: text });
});

test("uninstall leaves no entry for the copy that it removes, even without a record", async () => {
  const text = '{"plugin": ["other"]}';
  const { home, omo } = machine({ [HOST_FILE]: text });
  await omo("install");
  rmSync(home.path(".omo/editions/opencode.json"));
  await omo("uninstall");
  expect(home.snapshot()).toEqual({ [HOST_FILE]: text });
});

test("install names what the import leaves behind, and the project that it runs in decides nothing", async () => {
  const { home, omo } = machine({
    ".config/opencode/oh-my-opencode.json": { agents: { oracle: { temperature: 9 } }, team_mode: {} },
    "app/.omo/omo.jsonc": { hashline_edit: false },
  });
  expect((await omo("install", "--hashline")).output).toMatch(/agents\.oracle\.temperature.*team_mode/s);
  expect(home.read(".omo/omo.jsonc")).toContain('"hashline_edit": true');
});

test("uninstall finds the files that variables had pointed install at, and leaves no folder", async () => {
  const { home, omo, env } = machine({ "my.json": '{"plugin": ["oh-my-openagent"]}' });
  const before = home.snapshot();
  for (const [name, path] of Object.entries({ XDG_CONFIG_HOME: "x dg", OPENCODE_CONFIG: "my.json" })) {
    env[name] = home.path(path);
    expect((await omo("install", "--switch")).output).toContain(`Added omo to the plugins in ${env[name]}`);
    delete env[name];
  }
  await omo("uninstall");
  expect([home.snapshot(), readdirSync(home.root)]).toEqual([before, ["my.json"]]);
});

test("install moves its entry from where OpenCode 1 does not see it", async () => {
  const lower = HOST_FILE.slice(0, -1);
  const { home, omo } = machine({ [lower]: "{}" });
  const lists = () => [lower, HOST_FILE].map((file) => JSON.parse(home.read(file)));
  const entry = expect.stringContaining("editions/opencode");
  await omo("install");
  home.write({ [HOST_FILE]: { plugin: ["other"] } });
  await omo("install");
  expect(lists()).toEqual([{}, { plugin: [entry, "other"] }]);
  home.write({ [HOST_FILE]: home.read(HOST_FILE).replace('"plugin"', '"plugins"') });
  await omo("install");
  expect(lists()).toEqual([{}, { plugin: [entry], plugins: ["other"] }]);
});

test("what the user has written since stays, and so does an import that is no longer anywhere else", async () => {
  const old = ".config/opencode/oh-my-opencode.json";
  const { home, omo } = machine({ [old]: { disabled_mcps: ["context7"] } });
  await omo("install");
  rmSync(home.path(old));
  await omo("uninstall");
  expect(home.read(".omo/omo.jsonc")).toContain("context7");

  await omo("install", "--hashline");
  const edited = home.read(".omo/omo.jsonc").replace('"hashline_edit": true', '$&, "disabled_agents": []');
  home.write({ ".omo/omo.jsonc": edited });
  await omo("uninstall");
  expect(home.read(".omo/omo.jsonc")).toContain('"[opencode]": { "disabled_agents": [] }');
});

test("a file that install made stays once the user has written in it, be it only a comment", async () => {
  const file = ".config/opencode/opencode.json";
  const { home, omo } = machine();
  await omo("install");
  home.write({ [file]: home.read(file).replace("{", '{\n  // "model": "a/b",') });
  await omo("uninstall");
  expect(home.read(file)).toBe('{\n  // "model": "a/b",\n}\n');
});

test("install and doctor notice that `omo` starts oh-my-openagent", async () => {
  const { home, omo, env } = machine({
    "wrapper/omo": "#!/bin/sh\n# OMO_GENERATED_RUNTIME_WRAPPER\n",
    "node_modules/oh-my-opencode/bin/cli.js": "",
    "oh-my-openagent/ours/omo": "// It imports the settings of oh-my-openagent.",
  });
  symlinkSync("node_modules/oh-my-opencode/bin/cli.js", home.path("omo"));
  for (const file of ["wrapper/omo", "omo", "oh-my-openagent/ours/omo"]) chmodSync(home.path(file), 0o755);
  const warns = async (command, ...folders) => {
    env.PATH = folders.map((folder) => home.path(folder)).join(":");
    return /(\S+) is oh-my-openagent's/.exec((await omo(command)).output)?.[1];
  };
  expect(await warns("install", "wrapper", "oh-my-openagent/ours")).toBe(home.path("wrapper/omo"));
  expect(await warns("doctor", ".")).toBe(home.path("omo"));
  expect(await warns("doctor", "oh-my-openagent/ours", "wrapper")).toBeUndefined();
});

test("Ctrl-C at a question stops the install", async () => {
  const files = { [HOST_FILE]: '{"plugin": ["oh-my-openagent"]}' };
  const { home, omo } = machine(files, () => Promise.reject(new DOMException("", "AbortError")));
  expect(await omo("install")).toEqual({ code: 130, output: "Stopped." });
  expect(home.snapshot()).toEqual(files);
});

test("doctor finds a damaged copy, and the command that it names mends it", async () => {
  const { home, omo } = machine();
  const copy = async () =>
    JSON.parse((await omo("doctor", "--json")).output).checks.find(({ name }) => name === "copy");
  await omo("install");
  rmSync(home.path(".omo/editions/opencode/dist/plugin.js"));
  expect((await copy()).details).toEqual([expect.stringContaining('`node "/my tools/cli.js" install`')]);
  await omo("install");
  expect((await copy()).status).toBe("ok");
});

test("an install by the first release is taken back", async () => {
  const { home, omo } = machine();
  const [file, config] = [home.path(HOST_FILE), home.path(".omo/omo.jsonc")];
  const value = pathToFileURL(home.path(".omo/editions/opencode")).href;
  const [before, after] = [`["${value}", "oh-my-openagent"]`, `["${value}"]`];
  const pruning = { dynamic_context_pruning: { enabled: true } };
  home.write({
    [HOST_FILE]: `{"plugin":${after}}`,
    ".omo/omo.jsonc": { "[opencode]": { experimental: pruning, hashline_edit: true } },
    ".omo/editions/opencode.json": {
      version: 1,
      receipt: {
        added: { file, key: "plugin", value },
        removed: [{ file, key: "plugin", index: 1, value: "oh-my-openagent", before, after }],
      },
      settings: [
        { file: config, path: ["[opencode]"], value: { hashline_edit: true }, madeFile: true },
        { file: config, path: ["[opencode]", "experimental"], value: pruning, madeFile: false },
      ],
    },
  });
  await omo("uninstall");
  expect(home.snapshot()).toEqual({ [HOST_FILE]: '{"plugin":["oh-my-openagent"]}' });
});
