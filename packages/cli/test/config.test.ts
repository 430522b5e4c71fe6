// The commands load it lazily, and compiling it would count against the first test.
import "@omo/harness";
import { chmodSync } from "node:fs";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { runCli } from "../src/index.ts";

const OMO = ".omo/omo.jsonc";
const OLD = ".config/opencode/oh-my-opencode.json";

function machine(userFiles = {}, projectFiles = {}, more = {}) {
  const [home, project] = [testFolder(userFiles), testFolder(projectFiles)];
  const edition = { id: "native", name: "omo", version: "1.2.3", ...more };
  async function omo(line: string, answer?: boolean) {
    const [out, err] = [[], []];
    const terminal = { cwd: project.root, home: home.root, env: {}, confirm: async () => answer };
    const code = await runCli(line.split(" "), edition, {
      ...terminal,
      print: (t) => out.push(t),
      warn: (t) => err.push(t),
    });
    return { code, out: out.join("\n"), err: err.join("\n") };
  }
  const json = async (line: string) => JSON.parse((await omo(`${line} --json`)).out);
  const check = async (name: string) => (await json("doctor")).checks.find((each) => each.name === name);
  return { home, project, omo, json, check };
}

test("config show gives each value with its file, the problems, and no secret", async () => {
  const { omo, json, home, project } = machine(
    { [OMO]: { "[codex]": { hashline_edit: true }, lsp: { x: { env: { API_KEY: "hunter2" } } } } },
    { [OMO]: { tmux: { enabled: true, layout: "tile" } } },
  );
  const shown = await json("config show");
  expect(shown).toMatchObject({
    config: { hashline_edit: false, tmux: { enabled: true }, lsp: { x: { env: { API_KEY: "***" } } } },
    files: [home.path(OMO), project.path(OMO)],
    problems: [{ file: project.path(OMO), key: "tmux.layout", message: expect.stringContaining('mean "tiled"') }],
    sources: { "tmux.enabled": [project.path(OMO)] },
  });
  const { out } = await omo("config show --edition codex");
  expect(out).toMatch(/^hashline_edit = true +~.\.omo.omo\.jsonc$/m);
  expect(out).not.toContain("auto_update");
  expect((await omo("config show --all")).out).toMatch(/^auto_update = true +default$/m);
  expect(await omo("config show --edition vim")).toMatchObject({
    code: 1,
    err: expect.stringContaining("takes opencode, codex"),
  });
});

test("config migrate writes what doctor accepts, once, and --dry-run writes nothing", async () => {
  const { omo, check, home } = machine({ [OLD]: { hashline_edit: true, google_auth: true } });
  expect((await check("old config")).status).toBe("warn");
  expect((await omo("config migrate --dry-run")).out).toMatch(/^Would import .*Added: hashline_edit.*google_auth/s);
  expect(Object.keys(home.snapshot())).toEqual([OLD]);
  expect(await omo("config migrate")).toMatchObject({ code: 0, out: expect.stringMatching(/^Imported /) });
  expect([(await check("config")).status, await check("old config")]).toEqual(["ok", undefined]);
  const after = home.snapshot();
  expect((await omo("config migrate")).out).toBe("Nothing to import.");
  expect(home.snapshot()).toEqual(after);
});

test("config migrate and doctor fail on a broken file, and doctor warns of a bad value", async () => {
  const broken = machine({ [OLD]: "{" });
  expect([(await broken.omo("config migrate")).code, (await broken.omo("doctor")).code]).toEqual([1, 1]);
  const { status, details } = await machine({ [OMO]: { auto_update: "no" } }).check("config");
  expect([status, details[1]]).toEqual(["warn", expect.stringContaining(":2: auto_update: Expected true or false")]);
});

test("a tools list works in omo.jsonc, and for OpenCode's files doctor prints the form that it accepts", async () => {
  const agent = { audit: { tools: ["read", "grep"], mode: "sub" } };
  const ours = machine({ [OMO]: { agent } });
  expect((await ours.json("config show")).config.agents.audit.onlyTools).toEqual(["read", "grep"]);
  expect(await ours.check("OpenCode's files")).toBeUndefined();
  const { details } = await machine({}, { "opencode.json": { agent, skills: ["./team"] } }).check("OpenCode's files");
  expect(details).toEqual([
    expect.stringMatching(/opencode\.json:4: agent\.audit\.tools: .*"tools": \{"\*":false,"read":true,"grep":true\}$/),
    expect.stringContaining('"mode": "subagent"'),
  ]);
});

test("trust shows exactly what would run, and grants only on a yes", async () => {
  const trustItems = () => [{ kind: "extension", file: "ext.ts", runs: ["evil\r\u001b[2Kfine"] }];
  const { omo, json, check } = machine(
    {},
    { [OMO]: { lsp: { x: { command: ["x-lsp", "--stdio"] } } } },
    { trustItems },
  );
  const trusted = async () => (await json("trust")).map((item) => item.trusted);
  const { out, err, code } = await omo("trust");
  expect(out).toContain('x command: ["x-lsp","--stdio"]');
  expect(out).toContain("evil\\u000d\\u001b[2Kfine");
  expect([code, err]).toEqual([1, expect.stringContaining("--yes")]);
  await omo("trust", false);
  expect([await trusted(), (await check("trust")).status]).toEqual([[false, false], "warn"]);
  expect((await omo("trust", true)).code).toBe(0);
  expect([await trusted(), (await check("trust")).status]).toEqual([[true, true], "ok"]);
  expect((await json("config show")).config.lsp.x.command).toEqual(["x-lsp", "--stdio"]);
  await omo("trust --revoke");
  expect(await trusted()).toEqual([false, false]);
  await omo("trust --yes");
  expect(await trusted()).toEqual([true, true]);
});

test("doctor says that only the standalone has a default agent for run", async () => {
  const limitIn = (id) => machine({ [OMO]: { default_run_agent: "atlas" } }, {}, { id }).check("limit");
  expect(await limitIn("codex")).toMatchObject({ message: expect.stringContaining("default_run_agent") });
  expect(await limitIn("native")).toBeUndefined();
});

test("the frame gives help, the version, the schema and likely spellings", async () => {
  const { omo } = machine();
  expect((await omo("--version")).out).toBe("1.2.3");
  expect((await omo("config")).out).toContain("config migrate");
  expect((await omo("help trust")).out).toContain("--revoke");
  expect(JSON.parse((await omo("config schema")).out).properties).toHaveProperty("hashline_edit");
  expect(await omo("config shwo")).toMatchObject({ code: 1, err: expect.stringContaining('mean "config show"') });
  expect(await omo("install --platform vim")).toMatchObject({ code: 1, err: expect.stringContaining("or both") });
  expect((await omo("doctor --verbos")).err).toContain('Did you mean "--verbose"? See `omo doctor --help`.');
  expect(await omo("doctor --fast")).toMatchObject({ code: 1, err: expect.stringContaining("--fast") });
});

test("doctor names a disabled command that does not exist", async () => {
  const { check } = machine({ [OMO]: { disabled_commands: ["start-work", "strat-work", "handoff"] } });
  expect((await check("commands")).details).toEqual([
    expect.stringContaining('"strat-work". Did you mean "start-work"?'),
  ]);
});

test("doctor names the programs that a project lacks, and trust covers the project's own", async () => {
  const server = "node_modules/.bin/pyright-langserver";
  const { omo, check, project } = machine({}, { "a.py": "", "b.go": "", [server]: "" });
  chmodSync(project.path(server), 0o755);
  const details = async () => (await check("programs")).details.join("\n");
  expect(await details()).toMatch(/not trusted[\s\S]*gopls is not installed/);
  expect((await omo("trust --yes")).out).toContain(server);
  expect(await details()).toContain(`pyright: ${project.path(server)}`);
});
