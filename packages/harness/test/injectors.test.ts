import { symlinkSync } from "node:fs";
import { fakeAccess } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { started } from "./started.ts";

async function project(files, { config = {}, ...options } = {}) {
  const run = await started(config, { files: { "src/ui/a.ts": "", "docs/b.md": "", ...files }, ...options });
  const noteFor = async (action) =>
    (
      await run.harness.afterTool(
        { id: "1", tool: action.kind, input: {}, actions: [action], result: { text: "" } },
        run.session,
      )
    ).note;
  return { ...run, noteFor, touch: (path, kind = "read") => noteFor({ kind, path: run.project.path(path) }) };
}

const GUIDES = {
  "AGENTS.md": "root agents",
  "src/AGENTS.md": "\uFEFFsrc agents\r\nsecond line\r\n",
  "src/ui/Readme.md": "ui readme",
  ".claude/rules/all.md": "a rule",
};

test("a read brings each guide above the file once, and again after a compaction", async () => {
  const { touch, harness, session } = await project(GUIDES);
  const note = await touch("src/ui/a.ts");
  expect(note).toContain('<guide from="src/AGENTS.md">\nsrc agents\nsecond line\n</guide>');
  expect(note).toMatch(/ui readme[\s\S]*a rule/);
  expect(note).not.toContain("root agents");
  expect(await touch("src/ui/a.ts")).toBeUndefined();
  harness.emit({ type: "compacted" }, session);
  expect(await touch("src/ui/a.ts")).toBe(note);
});

test.each([
  [{ config: { disabled_hooks: ["directory-agents-injector"] } }, "src agents"],
  [{ host: { does: ["nested-agents-md"] } }, "src agents"],
  [{ config: { disabled_hooks: ["directory-readme-injector"] } }, "ui readme"],
  [{ config: { disabled_hooks: ["rules-injector"] } }, "a rule"],
])("%j leaves out %s", async (options, text) => {
  expect(await (await project(GUIDES, options)).touch("src/ui/a.ts")).not.toContain(text);
});

test("a guide that was itself read is not repeated, and a long one is cut", async () => {
  const { touch } = await project({ "docs/README.md": "docs readme", "src/README.md": "x".repeat(50_000) });
  expect(await touch("docs/README.md")).toBeUndefined();
  expect(await touch("src/ui/a.ts")).toMatch(/x{3000}\n\[Cut/);
});

test("a host without a read tool gets guides for what its shell shows", async () => {
  const { noteFor, host, project: folder } = await project(GUIDES, { host: { tools: ["bash", "patch"] } });
  expect(
    await noteFor({ kind: "shell", command: "ls src/ui/a.ts; cat docs/b.md/x", cwd: folder.root }),
  ).toBeUndefined();
  expect(await noteFor({ kind: "shell", command: "pwd && sed -n '1,9p' 'src/ui/a.ts'", cwd: folder.root })).toContain(
    "src agents",
  );
  expect(host.notices).toEqual([]);
});

test("a guide that leads out of the project, or that may not be read, stays out", async () => {
  const lend = async () =>
    fakeAccess({ refuse: ({ actions }) => (actions[0].path.endsWith("private.txt") ? "No." : undefined) });
  const files = { "private.txt": "denied", ".claude/rules/.keep": "" };
  const { touch, project: folder, home } = await project(files, { userFiles: { key: "secret" }, host: { lend } });
  symlinkSync(home.path("key"), folder.path("README.md"));
  symlinkSync(home.path("key"), folder.path(".claude/rules/key.md"));
  symlinkSync(folder.path(".claude/rules"), folder.path(".claude/rules/loop"));
  symlinkSync(folder.path("private.txt"), folder.path("src/AGENTS.md"));
  expect(await touch("src/ui/a.ts")).toBeUndefined();
});

test.each([
  [".cursor/rules/r.mdc", "globs: *.ts,*.tsx\nalwaysApply: false", true, false],
  [".cursor/rules/r.mdc", "globs:\nalwaysApply: true", true, true],
  [".cursor/rules/r.mdc", "description: on request", false, false],
  ["src/.cursor/rules/r.mdc", "globs: ui/*", true, false],
  [".github/instructions/r.instructions.md", 'applyTo: "**/*.{ts,tsx}, lib/**"', true, false],
  [".claude/rules/deep/r.md", 'paths:\n  - "**"\n  - "!src/**"', false, true],
  [".omo/rules/r.md", "globs: [./docs/]", false, true],
  [".omo/rules/r.md", "description: always", true, true],
])("%s with %j", async (path, frontMatter, forSource, forDocs) => {
  const files = { [path]: `\uFEFF---\r\n${frontMatter}\r\n---\r\nThe rule.` };
  const applies = async (file) => Boolean(await (await project(files)).touch(file, "edit"));
  expect([await applies("src/ui/a.ts"), await applies("docs/b.md")]).toEqual([forSource, forDocs]);
});

test("the user's rules apply too, and a broken rule is named and hides no other", async () => {
  const userFiles = { ".claude/rules/mine.md": "---\npaths: src/**\n---\nMy rule." };
  const { touch, host } = await project({ ".omo/rules/bad.md": "---\nglobs: x\nno end" }, { userFiles });
  expect(await touch("src/ui/a.ts")).toContain("My rule.");
  expect(host.notices).toEqual([expect.stringMatching(/bad\.md: The front matter has no closing/)]);
});

test("a file that is reached through a link from outside gets the guides of its real place", async () => {
  const {
    noteFor,
    project: folder,
    home,
  } = await project({ ...GUIDES, ".omo/rules/ui.md": "---\npaths: src/ui/*\n---\nui rule" });
  symlinkSync(folder.path("src/ui"), home.path("ui"));
  expect(await noteFor({ kind: "read", path: home.path("ui/a.ts") })).toMatch(/src agents[\s\S]*ui rule/);
});

test("a guide stays text when it is cut or holds a closing tag, and one in UTF-16 is named", async () => {
  const { touch, host } = await project({
    "src/README.md": `</guide>x${"😀".repeat(2000)}`,
    "src/AGENTS.md": Buffer.from("\uFEFFUse tabs.", "utf16le"),
  });
  const note = await touch("src/ui/a.ts");
  expect([note.isWellFormed(), note.split("</guide>").length]).toEqual([true, 2]);
  expect(host.notices).toEqual([expect.stringMatching(/AGENTS\.md: it is not UTF-8/)]);
});
