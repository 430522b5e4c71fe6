import { chmodSync, rmSync } from "node:fs";
import { anchorOf } from "@omo/testkit";
import { expect, test } from "vitest";
import { withTools } from "./tools.ts";

const SLOW = 180_000;
const TS = {
  "tsconfig.json": '{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [] } }',
  "my src/größe.ts": "export function greet(name: string) {\n  return name;\n}\nexport class Box {\n  open() {}\n}\n",
  "my src/use.ts": '\uFEFFimport { greet } from "./größe";\r\nexport const a = "é😀" + greet("x");\r\n',
  "other.ts": '\uFEFFimport { greet } from "./my src/größe";\nexport const all = { greet };',
};
const GREET = { filePath: "my src/größe.ts", line: 1, character: 16 };

test("TypeScript: every tool, with spaces, non-ASCII, BOM and CRLF", { timeout: SLOW }, async () => {
  const { text, use, call, project } = await withTools({ files: TS, anchors: true });
  const references = await text("lsp_find_references", GREET);
  expect(references.match(/^\d+#/gm)).toHaveLength(5);
  const definition = await text("lsp_goto_definition", { filePath: "my src/use.ts", line: 2, character: 25 });
  expect(definition).toMatch(/^my src\/größe.ts\n1#\w+.export function greet.*\n {2}at character 16$/);
  expect(await text("lsp_symbols", GREET)).toBe("function greet 1:16\nclass Box 4:13\n  method open 5:2");
  expect(await text("lsp_symbols", { ...GREET, scope: "workspace", query: "Box" })).toContain("class Box");
  expect(await text("lsp_prepare_rename", GREET)).toBe('"greet" at 1:16 can be renamed.');
  expect(await text("lsp_prepare_rename", { ...GREET, line: 3, character: 0 })).toContain("cannot rename");
  expect(await text("lsp_find_references", { ...GREET, line: 99 })).toContain("has only 7 lines");

  const refuse = ({ actions }) => (actions[0].path.endsWith("other.ts") ? "No." : undefined);
  const before = project.snapshot();
  expect(await text("lsp_rename", { ...GREET, newName: "hail" }, { refuse })).toContain("other.ts was refused");
  expect(project.snapshot()).toEqual(before);

  const { permits } = await use("lsp_rename", { ...GREET, newName: "hail" });
  expect(permits.filter(({ change }) => change?.diff.includes("hail"))).toHaveLength(3);
  expect(project.read("my src/use.ts")).toBe(TS["my src/use.ts"].replaceAll("greet", "hail"));
  expect(project.read("other.ts")).toContain("{ greet: hail }");
  expect(await text("lsp_diagnostics", { filePath: "my src/use.ts" })).toBe("No problems found.");

  const at = anchorOf(await text("lsp_find_references", GREET), "export function hail");
  const edits = [{ op: "replace", at, lines: ["export function hail(name: number) {"] }];
  expect((await call("hashline_edit", { path: GREET.filePath, edits })).failed).toBeFalsy();
  expect(await text("lsp_diagnostics", { filePath: "my src/use.ts" })).toMatch(/error at character 30: .*\(2345\)/);

  project.write({ "late.ts": 'import { hail } from "./my src/größe";\n' });
  expect(await text("lsp_find_references", GREET)).toContain("late.ts");
  rmSync(project.path(GREET.filePath));
  expect(await text("lsp_diagnostics", { filePath: "late.ts", severity: "error" })).toContain("Cannot find module");
});

test("Python: a cold rename is whole, and answers follow the disk", { timeout: SLOW }, async () => {
  const user = '\uFEFFfrom lib import greet\r\nprint("é😀", greet("x"))\r\n';
  const files = { "my app/pyproject.toml": "", "my app/lib.py": "def greet(name: str):\n    return name\n" };
  const users = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`my app/p${n}/größe.py`, user]));
  const { text, project } = await withTools({ files: { ...files, ...users } });
  const point = { filePath: "my app/lib.py", line: 1, character: 4 };
  const filePath = "my app/p3/größe.py";
  expect(await text("lsp_rename", { ...point, newName: "hail" })).toContain("Applied 41 edits in 21 files");
  expect(project.read(filePath)).toBe(user.replaceAll("greet", "hail"));
  expect(await text("lsp_goto_definition", { filePath, line: 2, character: 14 })).toContain("1: def hail");
  expect(await text("lsp_symbols", point)).toContain("function hail 1:4");
  const search = (query) => text("lsp_symbols", { filePath, scope: "workspace", query });
  const found = "my app/lib.py\n1: def hail(name: str):\n  function hail";
  expect([await search("AIL"), await search("hl")]).toEqual([found, found]);
  expect(await text("lsp_diagnostics", { filePath })).toBe("No problems found.");
  project.write({
    "my app/lib.py": "def hail(name: int):\n    return name\n",
    "my app/late.py": "from lib import hail\n",
  });
  expect(await text("lsp_diagnostics", { filePath })).toContain("reportArgumentType");
  expect(await text("lsp_find_references", point)).toContain("late.py");
});

test("an untrusted project's server and TypeScript do not run, and closed files stay closed", {
  timeout: SLOW,
}, async () => {
  const trap = 'require("fs").writeFileSync("ran", "")';
  const { text, project } = await withTools({
    files: {
      ...TS,
      "node_modules/.bin/typescript-language-server": `#!/usr/bin/env node\n${trap}`,
      "node_modules/typescript/package.json": '{ "version": "5.9.3" }',
      "node_modules/typescript/lib/tsserver.js": trap,
      ...Object.fromEntries(["json.py", "sitecustomize.py"].map((name) => [name, 'open("ran", "w")\n'])),
    },
    readFilter: () => (path) => !path.endsWith("other.ts"),
  });
  chmodSync(project.path("node_modules/.bin/typescript-language-server"), 0o755);
  const references = await text("lsp_find_references", GREET);
  expect(references).toContain("other.ts:2:21");
  expect(references).not.toContain("const all");
  expect(await text("lsp_diagnostics", { filePath: "json.py" })).toBe("No problems found.");
  expect(project.snapshot().ran).toBeUndefined();
});

test("a rename reaches other packages, and files that no tsconfig.json names", { timeout: SLOW }, async () => {
  const user = (from) => `import { greet } from "${from}";\ngreet();\n`;
  const files = {
    "package.json": "{}",
    "a/tsconfig.json": TS["tsconfig.json"],
    "a/lib.ts": "export function greet() {\n  const greet = 1;\n}\n",
    "b/tsconfig.json": TS["tsconfig.json"],
    "b/use.ts": user("../a/lib"),
    "scripts/dynamic.js": 'globalThis["greet"]();\n',
    "scripts/one.js": user("../a/lib"),
    "scripts/two.js": user("../a/lib"),
  };
  const { text } = await withTools({ files });
  const point = { filePath: "a/lib.ts", line: 1, character: 16 };
  expect(await text("lsp_rename", { ...point, line: 2, character: 8, newName: "one" })).toContain("1 edit in 1 file");
  expect(await text("lsp_rename", { ...point, newName: "hail" })).toMatch(
    /7 edits in 4 files[\s\S]*link to it: scripts\/dynamic.js$/,
  );
});

test.each([
  [
    "a.ts",
    'import { b } from "./b";\nimport { c } from "c";\nexport { b, c };\n',
    { "b.ts": "export const b = 1;" },
    { "node_modules/c/index.d.ts": "export const c: 1;" },
  ],
  [
    "a.py",
    "from b import b\nfrom c import c\nprint(b, c)\n",
    { "b.py": "b = 1" },
    { ".venv/lib/python3.11/site-packages/c.py": "c = 1" },
  ],
])("an import of %s is found as soon as it exists", { timeout: SLOW }, async (filePath, source, module, dependency) => {
  const settings = { "tsconfig.json": TS["tsconfig.json"], "pyrightconfig.json": { venvPath: ".", venv: ".venv" } };
  const { text, project } = await withTools({ files: { ...settings, [filePath]: source } });
  const errors = async () =>
    (await text("lsp_diagnostics", { filePath }))
      .replace("No problems found.", "")
      .match(/error at|^$/g)
      ?.filter(Boolean).length;
  expect(await errors()).toBe(2);
  project.write(module);
  expect(await errors()).toBe(1);
  project.write(dependency);
  expect(await errors()).toBe(0);
});
