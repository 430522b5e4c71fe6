import { linkSync, symlinkSync } from "node:fs";
import { diskFiles } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { withTools } from "./tools.ts";

const files = {
  "my src/ä.ts": '\uFEFFlog("é😀"); log(2);\r\nconst s = "log(3)";\r\nlog(log(4));\r\n',
  "b.ts": "one();\ntwo();\nlog(\n  5\n);\nthree();",
  "sgconfig.yml": "not: [valid",
};
const LOG = { pattern: "log($A)", lang: "typescript" };
const APPLY = { ...LOG, rewrite: "say($A)", dryRun: false };

test("a search shows whole lines, with context, globs and anchors", async () => {
  const { text } = await withTools({ files });
  expect(await text("ast_grep_search", { ...LOG, paths: [".", "b.ts"] })).toBe(
    'b.ts\n3: log(\n4:   5\n5: );\n\nmy src/ä.ts\n1: log("é😀"); log(2);\n3: log(log(4));',
  );
  expect(await text("ast_grep_search", { ...LOG, globs: ["!my src/**"], context: 1 })).toBe(
    "b.ts\n2: two();\n3: log(\n4:   5\n5: );\n6: three();",
  );
  const anchored = await (await withTools({ files, anchors: true })).text("ast_grep_search", { ...LOG, context: 9 });
  expect(anchored.match(/^\d+#/gm)).toHaveLength(9);
});

test("bad input gets its cause", async () => {
  const { use, text } = await withTools({ files });
  expect(await use("ast_grep_search", { ...LOG, lang: "klingon" })).toMatchObject({
    failed: true,
    text: expect.stringContaining("klingon"),
  });
  expect(await text("ast_grep_search", { ...LOG, paths: ["gone"] })).toContain("There is no");
  expect(await text("ast_grep_search", { ...LOG, pattern: "--update-all" })).toContain("No matches");
  expect(await text("ast_grep_replace", { ...APPLY, rewrite: "say($B)" })).toContain("does not capture $B");
});

test.each([
  ["log($_A)", "say($_A)", "$_A"],
  ["log($A)", "say($A, $_GET)", "$_GET"],
  ["log($_)", "say($_)", "$_"],
  ["log($$$_ARGS)", "say($$$_ARGS)", "$$$_ARGS"],
])("%s to %s is refused, as it would delete code", async (pattern, rewrite, name) => {
  const { text, project } = await withTools({ files });
  expect(await text("ast_grep_replace", { ...APPLY, pattern, rewrite })).toContain(`does not capture ${name}.`);
  expect(project.snapshot()).toEqual(files);
});

test("a hidden folder that is named is searched, also beside its parent", async () => {
  const { text } = await withTools({ files: { "src/a.ts": "log(1);\n", ".scripts/b.ts": "log(2);\n" } });
  expect(await text("ast_grep_replace", { ...APPLY, paths: [".", ".scripts", "src"] })).toBe(
    "Applied 2 edits in 2 files.\n.scripts/b.ts: 1\nsrc/a.ts: 1",
  );
});

test("a result that is cut holds no half of a character", async () => {
  const { text } = await withTools({
    files: { "a.ts": `log("${"😀".repeat(7000)}");\n`, "b.ts": `log( "${"😀".repeat(7000)}");\n` },
  });
  for (const path of ["a.ts", "b.ts"])
    expect((await text("ast_grep_replace", { ...APPLY, dryRun: true, paths: [path] })).isWellFormed()).toBe(true);
});

test("a replace is a dry run by default, and then keeps BOM and line endings", async () => {
  const seen = [];
  const watcher = { name: "watcher", afterTool: ({ actions }) => void seen.push(actions.map(({ kind }) => kind)) };
  const { text, project } = await withTools({ files, features: [watcher] });
  expect(await text("ast_grep_replace", { ...LOG, rewrite: "say($A)" })).toMatch(
    /\+say\(5\);[\s\S]*4 edits in 2 files/,
  );
  expect(project.snapshot()).toEqual(files);
  const afterEdit = async (path) => `formatted ${path.at(-4)}`;
  expect(await text("ast_grep_replace", { ...APPLY, rewrite: "say(\n$A)" }, { afterEdit })).toMatch(
    /formatted b\nformatted ä[\s\S]*inside other matches: 1/,
  );
  expect(project.read("my src/ä.ts")).toBe(
    '\uFEFFsay(\r\n"é😀"); say(\r\n2);\r\nconst s = "log(3)";\r\nsay(\r\nlog(4));\r\n',
  );
  expect(seen).toEqual([["search"], ["search", "edit", "edit"]]);
});

test("a guard, a failed write or a change in between leaves every file as it was", async () => {
  let closed = "ä.ts";
  const guard = {
    name: "guard",
    beforeTool: ({ actions }) => (actions[0].path.endsWith(closed) ? { deny: "Mine." } : undefined),
  };
  const { text, project } = await withTools({ files, features: [guard] });
  expect(await text("ast_grep_replace", APPLY)).toContain("Mine.");
  closed = "none";
  const write = (path, bytes) =>
    path.endsWith("ä.ts") ? Promise.reject(new Error("Disk full")) : diskFiles.write(path, bytes);
  expect(await text("ast_grep_replace", APPLY, { files: { ...diskFiles, write } })).toBe(
    "Nothing was changed: Writing my src/ä.ts failed: Disk full.",
  );
  expect(project.snapshot()).toEqual(files);
  const refuse = ({ change }) => void (change && project.write({ "b.ts": "theirs" }));
  expect(await text("ast_grep_replace", APPLY, { refuse })).toContain("changed in the meantime");
  expect(project.snapshot()).toEqual({ ...files, "b.ts": "theirs" });
});

test("a file that may not be read is neither shown nor changed", async () => {
  const { text, project } = await withTools({ files, readFilter: () => (path) => !path.endsWith("b.ts") });
  expect(await text("ast_grep_search", LOG)).not.toContain("b.ts");
  expect(await text("ast_grep_replace", APPLY)).toContain("in 1 file.");
  expect(project.read("b.ts")).toBe(files["b.ts"]);
});

test("a file with several names is changed once", async () => {
  const { text, project } = await withTools({ files: { "a.ts": "log(1);\n" } });
  symlinkSync("a.ts", project.path("soft.ts"));
  linkSync(project.path("a.ts"), project.path("hard.ts"));
  const input = { ...APPLY, paths: ["a.ts", "soft.ts", "hard.ts"] };
  expect(await text("ast_grep_replace", input)).toContain("1 edit in 1 file");
  expect(project.read("hard.ts")).toBe("say(1);\n");
});
