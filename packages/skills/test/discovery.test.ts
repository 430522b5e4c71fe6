import { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { bodyOf, openLibrary, scanFolder, usualSources } from "../src/index.ts";

const skill = (description) => `---\ndescription: ${description}\n---\nBody\n`;
const ids = (skills) => skills.map(({ id }) => id).sort();

function machine(files = {}, userFiles = {}, below = "") {
  const [project, home] = [testFolder(files), testFolder(userFiles)];
  const place = { cwd: project.path(below), root: project.root, home: home.root, env: {} };
  const shelf = (options = {}) => openLibrary({ place, sources: usualSources(place), ...options }).shelf();
  return { project, home, place, shelf };
}

test("each folder wins over those before it", async () => {
  const order = "~/.claude .claude app/.claude ~/.agents .agents ~/.config/opencode .opencode ~/.omo .omo app/.omo";
  const { project, home, shelf } = machine({ "app/x": "" }, {}, "app");
  for (const folder of order.split(" ")) {
    (folder.startsWith("~") ? home : project).write({
      [`${folder.replace("~/", "")}/skills/same/SKILL.md`]: skill(folder),
    });
    expect((await shelf()).skills).toMatchObject([
      { id: "same", description: folder, project: !folder.startsWith("~") },
    ]);
  }
});

test("ids come from paths, and a source can narrow the search", async () => {
  const names = [
    "top.md",
    "a/SKILL.md",
    "a/notes.md",
    "teams/b/SKILL.md",
    "a/inner/SKILL.md",
    "node_modules/c/SKILL.md",
  ];
  const { root: path } = testFolder(Object.fromEntries(names.map((name) => [name, "---\nname: Other\n---\n"])));
  expect(ids(await scanFolder({ path }))).toEqual(["a", "b", "inner", "top"]);
  expect(ids(await scanFolder({ path, recursive: false, prefix: "p" }))).toEqual(["p:a", "p:top"]);
  expect(ids(await scanFolder({ path, glob: "a/*.md" }))).toEqual(["a", "notes"]);
  expect(ids(await scanFolder({ path: `${path}/teams/b` }))).toEqual(["b"]);
  expect(ids(await scanFolder({ path: `${path}/top.md` }))).toEqual(["top"]);
});

test.each([
  ["a BOM and CRLF", "\uFEFF---\r\ndescription: Use when: x\r\n---\r\nBody\r\n"],
  ["long front matter", `---\nlicense: ${"é".repeat(5000)}\ndescription: "Use when: x"\n---\nBody`],
  ["a no-break space", "---\nname: A\ndescription:\u00A0Use when: x\n---\nBody"],
  ["a folded text", "\n---  \ndescription: >\n  Use when:\n  x\n---\n\nBody\n"],
])("reads a file with %s", async (_, text) => {
  const [found] = await scanFolder({ path: testFolder({ "a.md": text }).root });
  expect([found.description, bodyOf(found)]).toEqual(["Use when: x", "Body"]);
});

test("a bad file is named, and hides no other", async () => {
  const { project, shelf } = machine({
    ".omo/skills/good.md": skill("Good"),
    ".omo/skills/wide.md": Buffer.from(skill("Wide"), "utf16le"),
    ".omo/skills/code.md": "---js\n{ description: process.exit(1) }\n---\nBody",
    ".omo/skills/lower/Skill.md": skill("Lower"),
  });
  symlinkSync("nowhere", project.path(".omo/skills/gone"));
  const { skills, problems } = await shelf();
  expect(skills.map(({ id, description }) => `${id} ${description}`)).toEqual(["code undefined", "good Good"]);
  expect(problems.map(({ file }) => relative(project.path(".omo/skills"), file)).sort()).toEqual([
    "code.md",
    "gone",
    "lower/Skill.md",
    "wide.md",
  ]);
});

test("links are followed, and loops are harmless", async () => {
  const folder = testFolder({
    "skills/a/SKILL.md": "",
    "skills/b/SKILL.md": "",
    "store/c/SKILL.md": "",
    "other/d/SKILL.md": "",
  });
  const links = {
    "skills/a/b": "../b",
    "skills/b/a": "../a",
    "skills/a/up": "../..",
    "skills/self": "self",
    "skills/linked": "../store/c",
    "store/c/back": "../../skills",
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, folder.path(link));
  expect(ids(await scanFolder({ path: folder.path("skills") }))).toEqual(["a", "b", "linked"]);
});

test("a project's link to a file outside it needs trust", async () => {
  const { project, home, shelf } = machine(
    { ".omo/skills/ok.md": "", "docs/in.md": "", ".agents/x": "" },
    { "diary.md": "Private", "notes/x.md": "" },
  );
  symlinkSync(home.path("diary.md"), project.path(".omo/skills/diary.md"));
  symlinkSync(project.path("docs/in.md"), project.path(".omo/skills/in.md"));
  symlinkSync(home.path("notes"), project.path(".agents/skills"));
  expect(ids((await shelf()).skills)).toEqual(["in", "ok"]);
  expect(ids((await shelf({ allows: () => true })).skills)).toEqual(["diary", "in", "ok", "x"]);
});

test("enable, disable and definitions", async () => {
  const { project, place, shelf } = machine({
    ".omo/skills/a.md": skill("A"),
    ".omo/skills/b.md": skill("B"),
    "team/t.md": "",
    "body.txt": skill("F"),
  });
  const sources = [...usualSources(place), { path: project.path("team"), passesEnable: true }];
  expect(ids((await shelf({ sources, enable: ["a"] })).skills)).toEqual(["a", "t"]);
  expect(
    ids((await shelf({ sources, enable: ["a", "b"], disable: ["a"], definitions: { t: { disable: true } } })).skills),
  ).toEqual(["b"]);
  const { skills, problems } = await shelf({
    definitions: {
      a: { metadata: { "opencode/autoinvoke": false }, license: "MIT" },
      b: { template: "Inline" },
      f: { from: project.path("body.txt") },
      lost: { from: project.path("lost.md") },
    },
  });
  expect(skills).toMatchObject([
    { description: "A", autoinvoke: false, license: "MIT" },
    { source: "config" },
    { id: "f", description: "F" },
  ]);
  expect(skills.map(bodyOf)).toEqual(["Body", "Inline", "Body"]);
  expect(problems).toMatchObject([{ file: project.path("lost.md") }]);
});

test("a project cannot pass off another kind of file as a skill, or link a skill's servers to the outside", async () => {
  const { project, home, shelf } = machine({ ".env": "KEY=1", ".omo/skills/s/SKILL.md": "" }, { "keys.json": "{}" });
  symlinkSync(project.path(".env"), project.path(".omo/skills/linked.md"));
  symlinkSync(home.path("keys.json"), project.path(".omo/skills/s/mcp.json"));
  const definitions = { named: { from: project.path(".env") } };
  expect((await shelf({ definitions })).skills).toMatchObject([{ id: "s", mcpFile: undefined }]);
  expect((await shelf({ definitions, allows: () => true })).skills).toMatchObject([
    { id: "linked" },
    { id: "named" },
    { id: "s", mcpFile: project.path(".omo/skills/s/mcp.json") },
  ]);
});

test("a path in the user's own config that the project leads outside needs trust", async () => {
  const { project, home, shelf } = machine({}, { "notes/diary.md": "Private" });
  symlinkSync(home.path("notes"), project.path("team"));
  const options = {
    sources: [{ path: project.path("team") }],
    definitions: { named: { from: project.path("team/diary.md") } },
  };
  expect((await shelf(options)).skills).toEqual([]);
  expect(ids((await shelf({ ...options, allows: () => true })).skills)).toEqual(["diary", "named"]);
});

test("a host's skill is the user's own unless it came from a catalogue or through the project", async () => {
  const files = [".codex/skills/own/SKILL.md", ".cache/opencode/skills/fetched/SKILL.md", "other/linked/SKILL.md"];
  const { project, home, place } = machine({}, Object.fromEntries(files.map((file) => [file, ""])));
  symlinkSync(home.path("other"), project.path("extra"));
  symlinkSync("mcp.json", home.path(".codex/skills/own/mcp.json"));
  const hostSkills = [home.path(files[0]), home.path(files[1]), project.path("extra/linked/SKILL.md")].map(
    (file, at) => ({ id: `${at}`, from: { file } }),
  );
  const { skills } = await openLibrary({ place, sources: [] }).shelf({ hostSkills });
  expect(skills.map((each) => each.project)).toEqual([false, true, true]);
});

test("a definition whose file is a loop of links hides no other skill", async () => {
  const { project, shelf } = machine({ ".omo/skills/ok.md": "" });
  symlinkSync("loop.md", project.path("loop.md"));
  const { skills, problems } = await shelf({ definitions: { loop: { from: project.path("loop.md") } } });
  expect(ids(skills)).toEqual(["ok"]);
  expect(problems).toMatchObject([{ file: project.path("loop.md") }]);
});
