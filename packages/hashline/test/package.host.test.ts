import { exec } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { built, checkoutPath, startProcess, temporaryFolder } from "@omo/testkit";
import { testFolder } from "@omo/testkit/fake";
import { publint } from "publint";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { anchor, anchorsOf, numbered } from "./support.ts";

const SOURCE = numbered(9);
const at = anchorsOf(SOURCE);
const project = temporaryFolder({ "package.json": { private: true, type: "module" } });
const bin = project.path("node_modules/.bin/hashline");

const run = (command, { cwd = project.root, stdin } = {}) =>
  startProcess(command, { cwd, stdin, env: { PATH: process.env.PATH } }).exited;

function commandOn(files) {
  const folder = testFolder(files);
  return { folder, hashline: (args, stdin) => run([bin, ...args], { cwd: folder.root, stdin }) };
}

// Everything here runs against the tarball, as a stranger would install it.
beforeAll(async () => {
  built("packages/hashline/dist");
  const shell = promisify(exec);
  await shell(`pnpm pack --out "${project.path("hashline.tgz")}"`, { cwd: checkoutPath("packages/hashline") });
  await shell("npm install ./hashline.tgz --prefix . --prefer-offline --no-audit --no-fund", { cwd: project.root });
}, 180_000);
afterAll(project.remove);

test("the tarball passes publint, and needs no other package of omo", async () => {
  const tarball = new Uint8Array(readFileSync(project.path("hashline.tgz"))).buffer;
  expect((await publint({ pack: { tarball }, strict: true, level: "warning" })).messages).toEqual([]);
  const {
    devDependencies: _,
    name: __,
    ...manifest
  } = JSON.parse(project.read("node_modules/@omo/hashline/package.json"));
  expect(JSON.stringify(manifest)).not.toMatch(/@omo\/|workspace:|catalog:/);
});

test("its types check with no others installed", async () => {
  project.write({
    "tsconfig.json": { compilerOptions: { module: "nodenext", strict: true, noEmit: true, types: [] } },
    "use.ts": `import { annotate, applyEdits, createEditor } from "@omo/hashline";
      const result = applyEdits("a", [{ op: "delete", at: "1#aa" }], { rev: annotate("a").rev });
      export const outcome: string | undefined = result.ok ? result.content : result.errors[0]?.code;
      // @ts-expect-error There is no such operation.
      await createEditor({ root: "." }).edit("a", [{ op: "move" }]);`,
  });
  expect(await run([checkoutPath("node_modules/.bin/tsc")])).toMatchObject({ code: 0, stdout: "" });
});

test("the README's examples print what it says, and the first takes at most ten lines", async () => {
  const readme = project.read("node_modules/@omo/hashline/README.md");
  const examples = [...readme.matchAll(/```js\n(.*?)```\n\n```text\n(.*?)```/gs)];
  expect(examples).toHaveLength(2);
  expect(examples[0][1].trimEnd().split("\n").length).toBeLessThanOrEqual(10);
  for (const [, source, output] of examples) {
    project.write({ "example.js": source });
    const { stdout, stderr } = await run([process.execPath, "example.js"]);
    expect(stderr + stdout.trimEnd()).toBe(output.trimEnd());
  }
  expect(project.read("hello.js")).toBe("function f() {\n  return 2;\n}\n");
});

test("importing the library loads nothing of the command or the server", async () => {
  project.write({
    "log.js": `import { writeSync } from "node:fs";
      export const load = (url, context, next) => (writeSync(1, url + "\\n"), next(url, context));`,
    "import.js": `(await import("node:module")).register("./log.js", import.meta.url); await import("@omo/hashline");`,
  });
  const { stdout } = await run([process.execPath, "import.js"]);
  expect(stdout).toContain("hashline/dist/index.js");
  expect(stdout).not.toMatch(/\/cli\/|mcp|modelcontextprotocol|lockfile/);
});

test("the command reads, edits by rev or base, and rejects a stale rev", async () => {
  const { folder, hashline } = commandOn({ "a.txt": SOURCE, "old.txt": SOURCE });
  const { stdout } = await hashline(["read", "a.txt", "--offset", "2", "--limit", "3"]);
  const rev = /^rev: (\w{16})$/m.exec(stdout)[1];
  expect(stdout).toBe(`${at(2)}|line 2\n${at(3)}|line 3\n${at(4)}|line 4\nrev: ${rev}\n`);

  const range = JSON.stringify([{ op: "replace", at: at(2), to: at(4), lines: ["X"] }]);
  expect((await hashline(["edit", "a.txt", range])).code).toBe(1);
  expect((await hashline(["edit", "a.txt", "--rev", rev], range)).code).toBe(0);

  const last = JSON.stringify([{ op: "delete", at: at(9) }]);
  const stale = await hashline(["edit", "a.txt", last, "--rev", rev, "--json"]);
  expect([stale.code, JSON.parse(stale.stdout).errors[0].code]).toEqual([1, "changed"]);
  expect((await hashline(["edit", "a.txt", last, "--base", "old.txt"])).stdout).toContain("line 9 had moved to 7");
  expect(folder.read("a.txt")).toBe("line 1\nX\nline 5\nline 6\nline 7\nline 8\n");
});

test.each([
  [["read", "missing.txt"], "missing.txt does not exist"],
  [["read", "image.png"], "image.png is binary"],
  [["read", "."], "is a folder"],
  [["edit", "image.png", "[{"], "not JSON"],
  [["read", "image.png", "--rev", "1"], "read has no --rev"],
  [["mcp", "missing"], "missing is not a folder"],
])("the command refuses %j", async (args, message) => {
  const { hashline } = commandOn({ "image.png": "\0" });
  expect(await hashline(args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("20 commands that edit one file at once all land", async () => {
  const source = numbered(20);
  const { folder, hashline } = commandOn({ "a.txt": source });
  const edits = Array.from({ length: 20 }, (_, index) => [
    { op: "replace", at: anchorsOf(source)(index + 1), lines: [`new ${index + 1}`] },
  ]);
  await Promise.all(edits.map((edit) => hashline(["edit", "a.txt", JSON.stringify(edit)])));
  expect(folder.snapshot()).toEqual({ "a.txt": source.replaceAll("line", "new") });
});

test("an MCP client reads and edits under the root, and nowhere else", async () => {
  const folder = testFolder({ "root/a.txt": SOURCE, "outside.txt": SOURCE });
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command: bin, args: ["mcp", folder.path("root")] }));
  onTestFinished(() => client.close());
  async function call(name, input) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  }

  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["hashline_read", "hashline_edit"]);
  const { text } = await call("hashline_read", { path: "a.txt" });
  folder.write({ "root/a.txt": `top\n${SOURCE.replace("line 8", "theirs")}` });
  const sloppy = { file_path: "a.txt", edits: { op: "REPLACE", at: `${anchor(text, 2)}|line 2`, lines: "X\nY" } };
  expect(await call("hashline_edit", sloppy)).toMatchObject({ isError: false, text: expect.stringContaining("moved") });
  const stale = await call("hashline_edit", { path: "a.txt", edits: [{ op: "delete", at: at(7), to: at(9) }] });
  expect(stale).toMatchObject({ isError: true, text: expect.stringMatching(/changed.*\|theirs/s) });

  const outside = { isError: true, text: expect.stringContaining("is outside") };
  const append = [{ op: "insert_after", lines: ["X"] }];
  expect(await call("hashline_read", { path: "../outside.txt" })).toEqual(outside);
  expect(await call("hashline_edit", { path: folder.path("outside.txt"), edits: append })).toEqual(outside);
  expect(folder.snapshot()).toEqual({
    "outside.txt": SOURCE,
    "root/a.txt": `top\n${SOURCE.replace("line 2", "X\nY").replace("line 8", "theirs")}`,
  });
});
