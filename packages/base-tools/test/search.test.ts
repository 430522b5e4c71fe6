import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { withTools } from "./tools.ts";

const files = {
  "src/a.ts": "one\nneedle 1\nneedle 2\nfour\nneedle 3",
  "src/deep/b.md": "\uFEFFNeedle\r\nneedle\r\n",
  "app/[id]/page.tsx": "needle\n",
  ".github/ci.yml": "needle\n",
  ".gitignore": "node_modules\n*.gen.ts\n",
  ".git/config": "needle\n",
  "src/x.gen.ts": "needle\n",
  "node_modules/lib/index.ts": "needle\n",
  "image.bin": "needle\0\n",
};

test("grep lists hits by file, and quotes each run of lines", async () => {
  const seen = [];
  const { call, project } = await withTools({
    files,
    features: [{ name: "spy", afterTool: ({ result }) => void seen.push(result) }],
  });
  const { text } = await call("grep", { pattern: "(?i)^needle( \\d)?$", path: "src" });
  expect(text).toBe("src/a.ts\n2: needle 1\n3: needle 2\n5: needle 3\n\nsrc/deep/b.md\n1: Needle\n2: needle");
  expect(seen[0].quotes.map(({ start, end }) => text.slice(start, end))).toEqual([
    "2: needle 1\n3: needle 2",
    "5: needle 3",
    "1: Needle\n2: needle",
  ]);
  expect(seen[0].quotes[1]).toMatchObject({ path: project.path("src/a.ts"), firstLine: 5, lines: ["needle 3"] });
  expect((await call("grep", { pattern: "(?<=f)our", include: "*.{ts,js}", context: 1 })).text).toBe(
    "src/a.ts\n3: needle 2\n4: four\n5: needle 3",
  );
});

test.each([
  ["*.ts", "src/a.ts"],
  ["src/**", "src/a.ts\nsrc/deep/b.md"],
  ["./src/*", "src/a.ts"],
  ["**/*.{yml,md}", ".github/ci.yml\nsrc/deep/b.md"],
  ["{src/deep,.github}/*", ".github/ci.yml\nsrc/deep/b.md"],
  ["app/[id]/page.tsx", "app/[id]/page.tsx"],
  ["app/[id]/*.tsx", "app/[id]/page.tsx"],
  ["node_modules/lib/*.ts", "node_modules/lib/index.ts"],
])("glob %s", async (pattern, expected) => {
  const { call, project } = await withTools({ files });
  symlinkSync(project.root, project.path("src/loop"));
  expect((await call("glob", { pattern })).text).toBe(expected);
});

test("ignore rules reach neither into an installed package nor in from above a repository", async () => {
  const { call } = await withTools({
    files: {
      ".gitignore": "dist\n*.md\n",
      "node_modules/lib/dist/a.js": "",
      "repo/.git/HEAD": "",
      "repo/a.md": "",
      "b.md": "",
    },
  });
  expect((await call("glob", { pattern: "*.js", path: "node_modules/lib" })).text).toBe("node_modules/lib/dist/a.js");
  expect((await call("glob", { pattern: "*.md", path: "repo" })).text).toBe("repo/a.md");
  expect((await call("glob", { pattern: "b.*" })).text).toMatch(/^Nothing found/);
});

test("bad and odd input gets a plain answer", async () => {
  const { call } = await withTools({ files: { ...files, "-": "--files\n", "a\nb": "odd\n" } });
  expect(await call("grep", { pattern: "(" })).toMatchObject({
    failed: true,
    text: expect.stringContaining("unclosed group"),
  });
  expect((await call("grep", { pattern: "x", path: "gone" })).text).toMatch(/no file or folder at .*gone/);
  expect((await call("grep", { pattern: "--files", path: "-" })).text).toBe("-\n1: --files");
  expect((await call("grep", { pattern: "odd" })).text).toBe("a\nb\n1: odd");
  for (const input of [{ path: "image.bin" }, { include: "*.rs" }]) {
    expect((await call("grep", { pattern: "needle", ...input })).text).toMatch(/^Nothing found/);
  }
});

test("ripgrep's complaint comes whole, in however many pieces it is written", async () => {
  const { call } = await withTools({ files });
  for (let round = 0; round < 30; round++) {
    expect((await call("grep", { pattern: "(" })).text).toMatch(/^rg: .*unclosed group.*parenthesis$/s);
  }
});

test("long lines and long lists are cut, and it is said", async () => {
  const many = Object.fromEntries(Array.from({ length: 201 }, (_, n) => [`many/${n}.txt`, "x\n"]));
  const { call } = await withTools({ files: { ...many, "long.js": "y".repeat(1_000_000) } });
  expect((await call("grep", { pattern: "y" })).text).toBe(`long.js\n1: ${"y".repeat(400)}…`);
  expect((await call("grep", { pattern: "x" })).text.match(/^1: x$|^Stopped at 200/gm)).toHaveLength(201);
  expect((await call("glob", { pattern: "many/*" })).text).toMatch(/Stopped at 200 files/);
});

test("a protected file leaves no trace, and naming it or another folder is put to the guards", async () => {
  const { call, project } = await withTools({
    files: { ".env": "KEY=1\n" },
    readFilter: () => (path) => !path.endsWith(".env"),
  });
  expect((await call("grep", { pattern: "KEY" })).text).toBe((await call("grep", { pattern: "absent" })).text);
  expect((await call("glob", { pattern: "*" })).text).toMatch(/^Nothing found/);
  const actionsOf = async (tool, input) => (await call(tool, input, { refuse: () => "No." })).permits[0].actions;
  expect(await actionsOf("grep", { pattern: "KEY", path: ".env" })).toEqual([
    { kind: "read", path: project.path(".env") },
  ]);
  expect(await actionsOf("glob", { pattern: "../other/*" })).toEqual([
    { kind: "search", path: project.path("../other") },
  ]);
});
