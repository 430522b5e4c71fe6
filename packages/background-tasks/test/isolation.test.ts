import { execFileSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { fileTaskStore } from "@omo/background-tasks";
import { diskFiles, type Folder, folderAt, type Tree, testFolder } from "@omo/testkit/fake";
import { expect, onTestFinished, test, vi } from "vitest";
import { rig } from "./rig.ts";

const git = ({ root }: Folder, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@localhost", ...args], {
    cwd: root,
    stdio: "pipe",
  }).toString();
const patchIn = (text: string) => /\S+\.patch/.exec(text)?.[0] ?? "";
const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n";

async function repository(files: Tree, { commit = true } = {}) {
  const made = await rig({}, { files });
  git(made.project, "init", "-q");
  if (commit) git(made.project, "add", "-A");
  if (commit) git(made.project, "commit", "-qm", "First");
  async function isolated(input = {}, access: Parameters<typeof made.delegate>[1] = {}) {
    const next = made.host.turn(made.host.turns.length);
    const result = made.delegate({ isolate: true, ...input }, access);
    const turn = await Promise.race([next, result.then(({ text }) => Promise.reject(new Error(text)))]);
    const finish = (ending: Parameters<typeof turn.end>[0] = "Done") => {
      turn.end(ending);
      return result;
    };
    return { turn, copy: folderAt(turn.session.root), finish };
  }
  return { ...made, isolated };
}

test("a child starts from the files as they are, and every kind of change comes back without touching git", async () => {
  const { project, isolated, folder } = await repository({
    ".gitignore": "*.log\n",
    ".gitattributes": "* text=auto\n",
    "edit.txt": "old\n",
    "gone/deep/file": "x",
    "removed-by-user": "x",
    "run.sh": "",
    "becomes-folder": "x",
  });
  project.write({ "edit.txt": "stashed\n" });
  git(project, "stash");
  project.write({ "edit.txt": "staged\n" });
  git(project, "add", "edit.txt");
  project.write({ "edit.txt": "unsaved\r\n", "new é\n.txt": "untracked", "debug.log": "ignored" });
  rmSync(project.path("removed-by-user"));
  const [files, gitFiles] = [project.snapshot(), folderAt(project.path(".git")).snapshot()];

  const { copy, turn, finish } = await isolated({ prompt: `Fix ${project.root}/edit.txt, not ${project.root}-old/a` });
  const { "debug.log": _, ...visible } = files;
  expect(copy.snapshot()).toEqual(visible);
  expect(turn.prompt).toContain(`Fix ${copy.root}/edit.txt, not ${project.root}-old/a`);
  expect(git(copy, "status", "--porcelain")).toBe("");
  expect(git(copy, "log", "--format=%s")).toBe("Uncommitted changes\nFirst\n");

  const binary = Uint8Array.from([0, 255, 13, 10, 0]);
  for (const name of ["gone", "becomes-folder"]) rmSync(copy.path(name), { recursive: true });
  copy.write({ "edit.txt": "child\r\n", "a/b.bin": binary, "becomes-folder/in": "y", "build.log": "noise" });
  chmodSync(copy.path("run.sh"), 0o755);
  git(copy, "checkout", "-qb", "own");
  git(copy, "commit", "-qam", "Partly committed");
  expect(project.snapshot()).toEqual(files);

  const { text, permits } = await finish(`See ${copy.root}/edit.txt`);
  expect(text).toContain(`See ${project.root}/edit.txt`);
  expect(text).toContain("applied: a/b.bin, becomes-folder, becomes-folder/in, edit.txt, gone/deep/file, run.sh.");
  expect(permits).toMatchObject([{ actions: { length: 6 }, change: { diff: expect.stringContaining("+child") } }]);
  expect([project.read("edit.txt"), project.read("becomes-folder/in")]).toEqual(["child\r\n", "y"]);
  expect(new Uint8Array(readFileSync(project.path("a/b.bin")))).toEqual(binary);
  expect(statSync(project.path("run.sh")).mode & 0o100).toBeTruthy();
  expect(["gone", "build.log"].filter((name) => existsSync(project.path(name)))).toEqual([]);
  expect(folderAt(project.path(".git")).snapshot()).toEqual(gitFiles);
  expect(readdirSync(folder).filter((name) => /\.(patch|checkout|lock)$/.test(name))).toEqual([]);
});

test("writers that finish at once are merged, and a conflict overwrites nothing and names its patch", async () => {
  const { project, isolated } = await repository({ "a.txt": LINES });
  const [top, bottom, clash] = [await isolated(), await isolated(), await isolated()];
  top.copy.write({ "a.txt": LINES.replace("1", "top") });
  bottom.copy.write({ "a.txt": LINES.replace("8", "bottom") });
  clash.copy.write({ "a.txt": LINES.replace("1", "clash"), "0.txt": "harmless\n" });
  await Promise.all([top.finish(), bottom.finish()]);
  const { text, permits } = await clash.finish();
  expect(project.snapshot()).toEqual({ "a.txt": LINES.replace("1", "top").replace("8", "bottom") });
  expect(text).toContain("not applied. They conflict with the project's a.txt.");
  expect(permits).toEqual([]);
  git(project, "checkout", "a.txt");
  git(project, "apply", patchIn(text));
  expect(project.snapshot()).toEqual({ "a.txt": LINES.replace("1", "clash"), "0.txt": "harmless\n" });
});

test("a refusal, a failed write or an edit made during the question leaves every file alone", async () => {
  const { project, isolated } = await repository({ "a.txt": "a", "b.sh": "b", "z.txt": "z" });
  chmodSync(project.path("b.sh"), 0o750);
  const before = project.snapshot();
  const write: typeof diskFiles.write = (path, bytes) =>
    path.endsWith("z.txt") ? Promise.reject(new Error("Read-only")) : diskFiles.write(path, bytes);
  const editMeanwhile = () => void project.write({ "z.txt": "user" });
  for (const [access, reason, changed] of [
    [{ refuse: () => "Edits are denied." }, "Edits are denied.", {}],
    [{ files: { ...diskFiles, write } }, "Writing z.txt failed: Read-only.", {}],
    [{ refuse: editMeanwhile }, "They conflict with the project's z.txt.", { "z.txt": "user" }],
  ] as const) {
    const { copy, finish } = await isolated({}, access);
    copy.write({ "a.txt": "A", "new/file": "N", "z.txt": "Z" });
    rmSync(copy.path("b.sh"));
    expect((await finish()).text).toContain(`not applied. ${reason} They are kept in the patch`);
    expect(project.snapshot()).toEqual({ ...before, ...changed });
    expect(statSync(project.path("b.sh")).mode & 0o777).toBe(0o750);
  }
});

test("a child that fails keeps its work in a patch, and finds it again when it is continued", async () => {
  const { project, isolated } = await repository({ "a.txt": "a\n" }, { commit: false });
  const first = await isolated();
  first.copy.write({ "a.txt": "half\n" });
  expect((await first.finish({ why: "error", error: { message: "Gone" } })).text).toContain("kept in the patch");
  project.write({ "b.txt": "newer" });
  const second = await isolated({ session_id: "child-1", isolate: null });
  expect(second.copy.root).toBe(first.copy.root);
  expect(second.copy.snapshot()).toEqual({ "a.txt": "half\n", "b.txt": "newer" });
  expect(project.read("a.txt")).toBe("a\n");
  await second.finish();
  expect(project.read("a.txt")).toBe("half\n");
});

test("the checkout that a killed process left becomes a patch", async () => {
  const { isolated, folder, session, records } = await repository({ "a.txt": "a\n" });
  (await isolated()).copy.write({ "a.txt": "unsaved work\n" });
  const remains = testFolder().root;
  cpSync(folder, remains, { recursive: true });
  folderAt(remains, { [`${records()[0]?.id}.checkout/ledger/index.lock`]: "", "bg_old.checkout.1.waste/tree/a": "" });
  for (const task of records()) fileTaskStore(remains).write({ ...task, process: { pid: 2 ** 30 } });
  const { hooks } = await rig({ folder: remains }, { session });
  const news = (await hooks.onPrompt("Hello", session)) ?? "";
  expect(news).toContain("was interrupted");
  expect(readFileSync(patchIn(news), "utf8")).toContain("+unsaved work");
  await hooks.dispose();
  expect(readdirSync(remains).filter((name) => name.includes(".checkout"))).toEqual([]);
});

test("no hook, filter or monitor runs, be it the project's or one that the child set up", async () => {
  const { project, isolated } = await repository({ ".gitattributes": "* filter=mark diff=mark\n", "a.txt": "a" });
  const marks = testFolder();
  const script = `#!/bin/sh\ntouch ${marks.path("ran")}\ncat\n`;
  function equip(folder: Folder) {
    for (const hook of ["post-checkout", "post-index-change", "reference-transaction"]) {
      folder.write({ [`.git/hooks/${hook}`]: script });
      chmodSync(folder.path(`.git/hooks/${hook}`), 0o755);
    }
    for (const key of ["filter.mark.clean", "filter.mark.smudge", "diff.mark.textconv", "core.fsmonitor"]) {
      git(folder, "config", key, folder.path(".git/hooks/post-checkout"));
    }
  }
  equip(project);
  const { copy, finish } = await isolated();
  copy.write({ "a.txt": "b" });
  equip(copy);
  await finish();
  expect(project.read("a.txt")).toBe("b");
  expect(marks.snapshot()).toEqual({});
});

test("the copy has nested repositories and installed packages, with workspace links to its own files", async () => {
  const { project, isolated } = await repository({
    ".gitignore": "node_modules\n",
    "package.json": {},
    "lib/index.js": "old",
  });
  project.write({ "node_modules/dep/index.js": "dep", "node_modules/@own/x": "", "vendor/inner.txt": "inner" });
  symlinkSync("../../lib", project.path("node_modules/@own/lib"));
  git(folderAt(project.path("vendor")), "init", "-q");
  const { copy, finish } = await isolated();
  copy.write({ "lib/index.js": "new", "vendor/inner.txt": "changed", ".gitignore": "" });
  expect(["dep", "@own/lib"].map((name) => copy.read(`node_modules/${name}/index.js`))).toEqual(["dep", "new"]);
  expect((await finish()).text).toContain("applied: .gitignore, lib/index.js, vendor/inner.txt.");
  expect(project.read("node_modules/dep/index.js")).toBe("dep");
});

test("an isolated child cannot edit the original, and its own isolated child reports to it", async () => {
  const { project, isolated, hooks, session } = await repository({ "src/a.txt": "a" });
  const outer = await isolated({}, { session: { ...session, cwd: project.path("src") } });
  expect(outer.turn.session.cwd).toBe(outer.copy.path("src"));
  const edit = (path: string) =>
    hooks.beforeTool({ id: "1", tool: "edit", input: {}, actions: [{ kind: "edit", path }] }, outer.turn.session);
  expect(await edit(project.path("src/a.txt"))).toEqual({ deny: expect.stringContaining(outer.copy.root) });
  expect(await edit(outer.copy.path("src/a.txt"))).toBeUndefined();
  const inner = await isolated({}, { session: outer.turn.session });
  inner.copy.write({ "src/a.txt": "inner" });
  await inner.finish();
  expect([outer.copy.read("src/a.txt"), project.read("src/a.txt")]).toEqual(["inner", "a"]);
  await outer.finish();
  expect(project.read("src/a.txt")).toBe("inner");
});

test("a changed link stays in the patch, and nothing is written through a link", async () => {
  const { project, isolated } = await repository({ "docs/a.txt": "a" });
  const [linker, writer] = [await isolated(), await isolated()];
  symlinkSync("docs/a.txt", linker.copy.path("link"));
  expect((await linker.finish()).text).toContain("link is a symbolic link");
  const outside = testFolder();
  symlinkSync(outside.root, project.path("out"));
  writer.copy.write({ "out/file": "x" });
  expect((await writer.finish()).text).toContain("conflict");
  expect(outside.snapshot()).toEqual({});
});

test("outside a repository it is refused, and a read-only agent needs no copy", async () => {
  const { delegate, host } = await rig({}, { host: { play: () => "Done" } });
  expect((await delegate({ isolate: true })).text).toContain("isolate needs a git repository");
  expect((await delegate({ isolate: true, subagent_type: "explore" })).failed).toBe(false);
  expect(host.children).toHaveLength(1);
});

test("a move keeps a file and its permissions, also into an ignored place, and other ignored work is named", async () => {
  const { project, isolated } = await repository({ ".gitignore": "*.local\nout/\n", key: "secret", "was/a": "a" });
  project.write({ "settings.json": "never committed" });
  chmodSync(project.path("key"), 0o600);
  const { copy, finish } = await isolated();
  renameSync(copy.path("settings.json"), copy.path("settings.local"));
  renameSync(copy.path("key"), copy.path("moved-key"));
  rmSync(copy.path("was"), { recursive: true });
  copy.write({ was: "a folder", "out/report.txt": "made", "new/a.local": "made" });
  expect((await finish()).text).toContain("git ignores them: new/a.local, out/\n");
  const { ".gitignore": _, ...files } = project.snapshot();
  expect(files).toEqual({ "moved-key": "secret", "settings.local": "never committed", was: "a folder" });
  expect(statSync(project.path("moved-key")).mode & 0o777).toBe(0o600);
});

test("a folder that its repository ignores is refused, as none of the work would come back", async () => {
  const { project, isolated, session } = await repository({ ".gitignore": "*\n!.gitignore\n", "app/a.txt": "a" });
  await expect(isolated({}, { session: { ...session, cwd: project.path("app") } })).rejects.toThrow("ignores this");
  expect((await (await isolated()).finish()).text).toContain("It changed no files.");
});

test("the user's git settings change no byte: autocrlf, a split index, and submodules in any state", async () => {
  const settings = "[core]\nautocrlf=true\nsafecrlf=true\nsplitIndex=true\nignoreStat=true\n[diff]\nnoprefix=true\n";
  const crlf = LINES.replaceAll("\n", "\r\n");
  const { project, isolated } = await repository(
    { "a.txt": crlf, "b.txt": crlf, "lf.txt": LINES, "sub/in.txt": "in\n" },
    { commit: false },
  );
  const sub = folderAt(project.path("sub"));
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "Inner"],
  ])
    git(sub, ...args);
  git(project, "-c", "core.autocrlf=input", "add", "-A");
  for (const name of ["absent", "broken"])
    git(project, "update-index", "--add", "--cacheinfo", `160000,${git(sub, "rev-parse", "HEAD").trim()},${name}`);
  git(project, "commit", "-qm", "First");
  project.write({ "broken/.git/nothing": "" });
  vi.stubEnv("GIT_CONFIG_GLOBAL", testFolder({ settings }).path("settings"));
  onTestFinished(() => void vi.unstubAllEnvs());

  const [first, second] = [await isolated(), await isolated()];
  expect(git(first.copy, "status", "--porcelain")).toBe("");
  first.copy.write({ "a.txt": crlf.replace("1", "top"), "lf.txt": "lf\n", "sub/in.txt": "changed\n" });
  second.copy.write({ "b.txt": crlf.replace("4", "middle") });
  project.write({ "a.txt": crlf.replace("8", "user") });
  await first.finish();
  const merged = crlf.replace("1", "top").replace("8", "user");
  expect(["a.txt", "lf.txt", "sub/in.txt"].map(project.read)).toEqual([merged, "lf\n", "changed\n"]);
  git(project, "apply", "--reject", patchIn((await second.finish({ why: "aborted" })).text));
  expect(project.read("b.txt")).toBe(crlf.replace("4", "middle"));
});
