import { chmodSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { requirements } from "@omo/code-tools";
import { testFolder } from "@omo/testkit/fake";
import { expect, test, vi } from "vitest";
import { isAlive, PATH, withTools } from "./tools.ts";

const command = [process.execPath, fileURLToPath(new URL("scripted-server.cjs", import.meta.url))];
const servers = { mine: { command, extensions: ["X"], env: { FLAVOUR: "mint" }, initialization: { level: 7 } } };
const files = { "a.x": "first", "crash.x": "crash", "hang.x": "hang", "a.go": "", "a.py": "", "a.zzz": "" };
const scripted = (options) => withTools({ files, servers, trusts: () => true, ...options });
const pidOf = (text) => /pid (\d+)/.exec(text)[1];
const A = { filePath: "a.x" };

test("a configured server gets its settings, is reused, and is replaced after a crash or in another sandbox", async () => {
  const { text, use, project, hooks } = await scripted();
  const first = await text("lsp_diagnostics", A);
  expect(first).toContain("first mint 7");
  project.write({ "a.x": "second" });
  expect(await text("lsp_diagnostics", A)).toContain(`second mint 7 pid ${pidOf(first)}`);
  expect(await use("lsp_diagnostics", { filePath: "crash.x" })).toMatchObject({
    failed: true,
    text: "The mine language server ended (exit code 3). out of cheese",
  });
  expect(pidOf(await text("lsp_diagnostics", A))).not.toBe(pidOf(first));
  const confined = await text("lsp_diagnostics", A, { confine: (argv) => ["env", "FLAVOUR=boxed", ...argv] });
  expect(confined).toContain("boxed");
  await hooks.dispose();
  expect(isAlive(pidOf(confined))).toBe(false);
});

test("silence is an error, and can be interrupted", async () => {
  const { use, text } = await scripted({ timeoutMs: 500 });
  const hang = { filePath: "hang.x" };
  expect(await use("lsp_diagnostics", hang)).toMatchObject({ failed: true, text: expect.stringMatching(/no answer/) });
  expect(await text("lsp_diagnostics", hang, { signal: AbortSignal.timeout(100) })).toMatch(/Interrupted|aborted/);
});

test("an idle server is stopped", async () => {
  const pid = pidOf(await (await scripted({ idleMs: 1 })).text("lsp_diagnostics", A));
  await vi.waitFor(() => expect(isAlive(pid)).toBe(false), 20_000);
});

test("a rename that misses the name, or moves files, changes nothing", async () => {
  const { text, project } = await scripted();
  const point = { ...A, line: 1, character: 0 };
  expect(await text("lsp_rename", { ...point, newName: "x" })).toContain('is not on "first"');
  expect(await text("lsp_rename", { ...point, newName: "moved" })).toContain("move or delete files");
  expect(await text("lsp_goto_definition", point)).toContain("does not support");
  expect(project.snapshot()).toEqual(files);
});

test("what is missing, disabled or untrusted is named", async () => {
  const python = { pyright: { disabled: true }, basedpyright: { disabled: true } };
  const { text } = await withTools({ files, env: { PATH: "/nowhere" }, servers: { ...servers, ...python } });
  expect(await text("lsp_diagnostics", { filePath: "a.go" })).toMatch(/gopls is not installed. Install: go install/);
  expect(await text("lsp_diagnostics", { filePath: "a.py" })).toContain("No language server is set for .py");
  expect(await text("lsp_diagnostics", { filePath: "none.x" })).toContain("There is no file");
  expect(await text("lsp_diagnostics", A)).toContain("omo trust");
  expect(await text("ast_grep_search", { pattern: "a", lang: "go" })).toContain("npm install -g @ast-grep/cli");
  expect(await text("interactive_bash", { tmux_command: "ls" })).toContain("tmux is not installed");
});

test("priority picks the server, and requirements name one for each language of the project", async () => {
  const other = { ...servers.mine, env: { FLAVOUR: "lime" }, priority: 2 };
  expect(await (await scripted({ servers: { ...servers, other } })).text("lsp_diagnostics", A)).toContain("lime");
  const machine = {
    root: testFolder({ "deep/a.py": "", "node_modules/a.go": "" }).root,
    home: "/nowhere",
    trusts: () => false,
  };
  const missing = requirements({ ...machine, env: { PATH: "/nowhere" } }).filter(({ problem }) => problem);
  expect(missing.map(({ name }) => name)).toEqual(["pyright", "ast-grep", "tmux"]);
  expect(requirements({ ...machine, env: { PATH } })[0].path).toContain("pyright-langserver");
});

test("a server that could not load the workspace says so with each answer", async () => {
  const { text } = await scripted({ files: { "a.x": "unwell" } });
  expect(await text("lsp_diagnostics", A)).toMatch(/may be incomplete. The server reports: No manifest.$/);
});

/** The scripted server under the name of a built-in one. */
async function posingAs(program, files, FLAVOUR) {
  const bin = testFolder({ [program]: `#!/bin/sh\nexec "${command.join('" "')}"\n` });
  chmodSync(bin.path(program), 0o755);
  return scripted({ files, servers: {}, env: { PATH: bin.root, FLAVOUR } });
}

test("a stand-in that ends at once gets the install hint", async () => {
  const { text } = await posingAs("rust-analyzer", { "a.rs": "" }, "absent");
  expect(await text("lsp_diagnostics", { filePath: "a.rs" })).toContain("rustup component add rust-analyzer");
});

test("clangd reads headers as C, until the project has C++", async () => {
  const { text, project } = await posingAs("clangd", { "a.h": "header", "a.c": "" }, "mint");
  expect(await text("lsp_diagnostics", { filePath: "a.h" })).toContain("mint -xc");
  project.write({ "b.cpp": "" });
  expect(await text("lsp_diagnostics", { filePath: "a.h" })).toContain("mint undefined");
});
