import { execFile, execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { runCli } from "@omo/cli";
import { anchorOf, call, checkoutPath, delegate, read, scenario, shell, testHost } from "@omo/testkit/vitest";
import { expect } from "vitest";

const CONFIG = ".codex/config.toml";

function commandLine(host, program) {
  const run = (...args) =>
    new Promise((resolve) => {
      const options = { cwd: host.project.root, env: host.env };
      const child = execFile(process.execPath, [program, ...args], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
      child.stdin.end();
    });
  // Which optional programs there are depends on the machine.
  const problems = async () =>
    JSON.parse((await run("doctor", "--json")).stdout)
      .checks.filter(({ status, name }) => status !== "ok" && name !== "programs")
      .map(({ status, name, message, details }) => [`${status} ${name}: ${message}`, ...(details ?? [])].join("\n"));
  return { run, problems };
}

scenario("the packed tarball installs, does the main job, upgrades and leaves no trace", ["codex"], async (name) => {
  const host = await testHost(name, {
    bare: true,
    files: { "a.txt": "alpha\nbeta\n", ".omo/agents/stranger.md": "---\nmode: primary\n---\nx" },
    env: { LOCAL_KEY: "k-1" },
  });
  const original = `# Mine.\n${host.home.read(CONFIG)}\n[plugins."omo@sisyphuslabs"]\nenabled = true # for now\n`;
  host.home.write({ [CONFIG]: original });
  const tarball = host.home.path("plugin.tgz");
  execFileSync("pnpm", ["pack", "--out", tarball], { cwd: checkoutPath("apps/codex-plugin"), stdio: "ignore" });
  const prefix = host.home.path("npx");
  execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", prefix, tarball], { env: host.env });
  const packed = commandLine(host, `${prefix}/node_modules/.bin/omo-codex`);

  expect((await packed.run("install", "--no-tui")).stderr).toContain("not trusted yet");
  expect(host.home.read(CONFIG)).not.toContain("trusted_hash");
  // The plugin serves every project, so it takes no agent from the one that it was installed in.
  const written = readdirSync(host.home.path(".codex"), { recursive: true }).join();
  expect([written.includes("atlas"), written.includes("stranger")]).toEqual([true, false]);
  expect(await packed.problems()).toEqual([
    expect.stringMatching(/^fail hooks: not trusted[\s\S]*--trust-hooks/),
    expect.stringContaining("oh-my-openagent is on too"),
  ]);
  expect(await packed.run("install", "--trust-hooks", "--switch", "--hashline")).toMatchObject({ code: 0, stderr: "" });

  // A new variable changes the plugin's files, as an upgrade does.
  const keyed = (text) => text.replace("wire_api", 'env_key = "LOCAL_KEY"\nwire_api');
  host.home.write({ [CONFIG]: keyed(host.home.read(CONFIG)) });
  expect(await packed.run("install", "--no-tui")).toMatchObject({ code: 0, stderr: "" });
  rmSync(prefix, { recursive: true });
  // Codex reads all of these before every hook.
  const hashed = readdirSync(host.home.path(".codex/plugins/cache/omo"), { recursive: true, withFileTypes: true });
  expect(hashed.filter((entry) => entry.isFile())).toHaveLength(3);

  const replace = (at) => call("hashline_edit", { path: "a.txt", edits: [{ op: "replace", at, lines: ["gamma"] }] });
  const run = await host.run({
    main: [
      delegate("finder", { subagent_type: "explore" }),
      read("a.txt"),
      ({ latest }) => replace(anchorOf(latest, "beta")),
      shell("cat a.txt"),
    ],
  });
  expect(run.sent("finder", 0).headers.authorization).toBe("Bearer k-1");
  expect(run.sent("main", 4).latest).toContain("gamma");

  const installed = commandLine(host, host.home.path(".omo/editions/codex/dist/cli.js"));
  expect(await installed.problems()).toEqual([]);
  expect(await installed.run("uninstall")).toMatchObject({ code: 0, stderr: "" });
  expect(host.home.read(CONFIG)).toBe(keyed(original));
  const plugins = ["omo", "omo-picker"].flatMap((each) => [`.codex/${each}`, `.codex/plugins/cache/${each}`]);
  const left = [...plugins, ".omo/editions/codex"].map(host.home.path);
  expect(left.filter((path) => existsSync(path))).toEqual([]);
});

scenario("doctor names what is missing, and the settings that Codex cannot carry", ["codex"], async (name) => {
  const agents = { oracle: { temperature: 0.2, reasoningEffort: "high" }, atlas: { model: "local/other" } };
  const host = await testHost(name, { bare: true, config: { agents, experimental: { auto_resume: true } } });
  const { run, problems } = commandLine(host, checkoutPath("apps/codex-plugin/dist/cli.js"));
  expect(await problems()).toEqual([
    expect.stringContaining("fail plugin: not installed"),
    expect.stringMatching(
      /^warn settings.*\nagents\.oracle\.temperature.*\nagents\.atlas\.model.*\nexperimental\.auto_resume.*$/,
    ),
  ]);

  await run("install", "--trust-hooks");
  rmSync(host.home.path(".omo/editions/codex/dist/server.js"));
  expect((await problems())[0]).toContain("fail plugin: Codex does not load it");

  host.env.OMO_CODEX_BIN = host.home.path("absent");
  expect(await run("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("Codex was not found") });
});

scenario("any edition installs both plugins, and takes them back to the byte", ["codex"], async (name) => {
  const host = await testHost(name, { bare: true });
  // Codex's editor would change each of these: the BOM, the line ends and the inline table.
  const original = `\uFEFFtui = { animations = false }\n${host.home.read(CONFIG)}`.replaceAll("\n", "\r\n");
  host.home.write({ [CONFIG]: original });
  const { run } = commandLine(host, checkoutPath("apps/standalone/dist/omo/dist/omo.js"));
  expect(await run("install")).toMatchObject({ code: 1, stderr: expect.stringContaining("--platform") });
  expect(await run("install", "--platform", "both", "--trust-hooks", "--hashline")).toMatchObject({
    code: 0,
    stderr: "",
  });
  expect(host.home.read(".config/opencode/opencode.json")).toContain(".omo/editions/opencode");
  expect(host.home.read(CONFIG)).toMatch(/^\uFEFF(.*\r\n)+$/);

  const opencode = commandLine(host, host.home.path(".omo/editions/opencode/dist/cli.js"));
  const doctor = () => opencode.run("doctor", "--platform", "codex");
  rmSync(host.home.path(".codex/plugins/cache"), { recursive: true });
  expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(/cli\.js install --platform codex`/) });
  expect((await opencode.run("install", "--platform", "codex")).stdout).toContain("renewed");
  expect(await doctor()).toMatchObject({ code: 0, stdout: expect.stringContaining("ok    copy") });

  expect(await opencode.run("uninstall", "--platform", "both")).toMatchObject({ code: 0, stderr: "" });
  expect(host.home.read(CONFIG)).toBe(original);
  expect([".config", ".omo/editions", ".omo/omo.jsonc"].map(host.home.path).filter(existsSync)).toEqual([]);
});

scenario("an edit that is made while install waits for an answer outlasts uninstall", ["codex"], async (name) => {
  const { home, env } = await testHost(name, { bare: true });
  const { edition } = await import(checkoutPath("apps/codex-plugin/dist/edition.js"));
  const edited = `model_verbosity = "low"\n${home.read(CONFIG)}`;
  async function confirm(question) {
    if (question.includes("Trust them?")) home.write({ [CONFIG]: edited });
    return false;
  }
  const terminal = { home: home.root, cwd: home.root, env, confirm, print() {}, warn() {} };
  for (const command of ["install", "uninstall"]) expect(await runCli([command], edition, terminal)).toBe(0);
  expect(home.read(CONFIG)).toBe(edited);
});

scenario("an install by the first release is taken back", ["codex"], async (name) => {
  const host = await testHost(name, { bare: true });
  const original = `${host.home.read(CONFIG)}\n[plugins."omo@sisyphuslabs"]\nenabled = true\n`;
  host.home.write({ [CONFIG]: original });
  const { run } = commandLine(host, checkoutPath("apps/codex-plugin/dist/cli.js"));
  await run("install", "--trust-hooks", "--switch");
  const changes = { created: ["hooks.state", "hooks", "marketplaces"], sharingOff: true, incumbentOff: true };
  const record = { version: 1, receipt: { [host.home.path(".codex")]: changes }, settings: [] };
  host.home.write({ ".omo/editions/codex.json": record });
  expect(await run("uninstall")).toMatchObject({ code: 0, stderr: "" });
  expect(host.home.read(CONFIG)).toBe(original);
});
