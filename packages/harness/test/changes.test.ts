import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathWithCodePrograms } from "@omo/testkit";
import { diskFiles, fakeAccess, folderAt, gate } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { started } from "./started.ts";

const env = { PATH: await pathWithCodePrograms() };
const files = { "a.py": "log(1)\n", "b.py": "log(2)\n", "c.py": "log(3)\n" };
const REPLACE = {
  name: "ast_grep_replace",
  arguments: { pattern: "log($A)", lang: "python", rewrite: "say($A)", dryRun: false },
};

/** File access that never gets past `c.py`, as in a process that is killed there. */
function hanging(writesBefore) {
  const reached = gate();
  let left = writesBefore + 1;
  async function write(path, bytes) {
    if (!path.endsWith("c.py")) await diskFiles.write(path, bytes);
    if (--left === 0) reached.open();
    if (path.endsWith("c.py")) await new Promise(() => {});
  }
  return { access: { files: { ...diskFiles, write } }, reached: reached.opened };
}

function markAsKilled(home, createdAt = Date.now()) {
  const [name] = readdirSync(home.path(".omo/changes"));
  const file = `.omo/changes/${name}`;
  home.write({ [file]: { ...JSON.parse(home.read(file)), process: { pid: 2 ** 30 }, createdAt } });
}

/** The old text of each file, from the record that a message names. */
function keptIn(message) {
  const { files } = JSON.parse(readFileSync(/ in (\S+\.json)/.exec(message)[1], "utf8"));
  return Object.fromEntries(files.map(({ path, from }) => [basename(path), atob(from.base64)]));
}

async function halfReplaced() {
  const first = await started({}, { files, env });
  const { access, reached } = hanging(2);
  void first.call("use_tool", REPLACE, access);
  await reached;
  return first;
}

test("a replace that a kill cut short is undone at the next message in that project, and told once", async () => {
  const first = await halfReplaced();
  const { harness, session, host, project, home } = await started({}, { after: first });
  expect(await harness.onPrompt("While it is under way.", session)).toBeUndefined();
  markAsKilled(home);
  project.write({ ".omo-12-ab3.tmp": "say(" });
  expect(await harness.onPrompt("Elsewhere.", { ...session, root: home.root })).toBeUndefined();
  expect(project.read("a.py")).toBe("say(1)\n");

  const news = "omo was stopped in the middle of an ast_grep_replace. It has now been undone in a.py, b.py";
  expect(await harness.onPrompt("Hello.", session)).toContain(news);
  expect(project.snapshot()).toEqual(files);
  expect(await harness.onPrompt("Again.", session)).toBeUndefined();
  expect(host.notices).toEqual([expect.stringContaining(news)]);
});

test.each([
  [
    { "b.py": "say(2, 3)\n" },
    undefined,
    "with the change: a.py. Without it: c.py. Edited since, so nothing was undone: b.py.",
  ],
  [{ "c.py": "say(3)\n" }, undefined, "All of its files have the change."],
  [{}, "Edits are denied.", "may have the change: a.py, b.py, c.py. Not undone: Edits are denied."],
])("after %j, and with the refusal %j, it is only told", async (since, refusal, news) => {
  const first = await halfReplaced();
  markAsKilled(first.home);
  first.project.write(since);
  const before = first.project.snapshot();
  const lend = async () => fakeAccess({ refuse: () => refusal });
  const { harness, session, project } = await started({}, { after: first, host: { lend } });
  const told = await harness.onPrompt("Hello.", session);
  expect(told).toContain(news);
  expect(project.snapshot()).toEqual(before);
  if (!news.startsWith("All")) expect(keptIn(told)).toEqual(files);
  expect(await harness.onPrompt("Again.", session)).toBeUndefined();
});

test("what was written long after the kill is somebody else's, even when it equals the change", async () => {
  const first = await halfReplaced();
  markAsKilled(first.home, Date.now() - 3_600_000);
  first.project.write({ "b.py": "say(2)\n", ".omo-12-ab3.tmp": "Another process is writing this." });
  const before = first.project.snapshot();
  const { harness, session, project } = await started({}, { after: first });
  expect(await harness.onPrompt("Hello.", session)).toMatch(/nothing was undone: .*b\.py/);
  expect(project.snapshot()).toEqual(before);
});

test("a file that a failed write has torn keeps its old bytes in the record", async () => {
  const { call, project } = await started({}, { files, env });
  async function write(path, bytes) {
    await diskFiles.write(path, path.endsWith("c.py") ? bytes.subarray(0, 2) : bytes);
    if (path.endsWith("c.py")) throw new Error("I/O error");
  }
  const { text } = await call("use_tool", REPLACE, { files: { ...diskFiles, write } });
  expect(text).toContain("Could not undo the change to c.py");
  expect([project.read("a.py"), keptIn(text)]).toEqual([files["a.py"], files]);
});

test("the same holds for the changes of an isolated task, which stay in its patch", async () => {
  const first = await started({}, { files });
  execFileSync("git", ["init", "-q"], { cwd: first.project.root });
  const { access, reached } = hanging(1);
  void first.call("delegate_task", { category: "quick", prompt: "Go.", isolate: true }, access);
  const turn = await first.host.turn(0);
  const copy = folderAt(turn.session.root, { "c.py": "mine\n", "new/d.py": "new\n" });
  await diskFiles.remove(copy.path("a.py"));
  turn.end("Done.");
  await reached;
  expect(Object.keys(first.project.snapshot())).toEqual(["b.py", "c.py", "new/d.py"]);
  markAsKilled(first.home);
  const { harness, session, project, home } = await started({}, { after: first });
  expect(await harness.onPrompt("Hello.", session)).toMatch(/changes of task bg_\w+\. It has now been undone/);
  expect([project.snapshot(), readdirSync(project.root).includes("new")]).toEqual([files, false]);
  const patch = readdirSync(home.path(".omo/tasks")).find((name) => name.endsWith(".patch"));
  expect(readFileSync(home.path(`.omo/tasks/${patch}`), "utf8")).toContain("+mine");
});

test("a change that cannot be written down first is not begun, and a finished one leaves no record", async () => {
  const blocked = await started({}, { files, env, userFiles: { ".omo/changes": "a file" } });
  expect((await blocked.call("use_tool", REPLACE)).text).toContain("Nothing was changed");
  expect(blocked.project.snapshot()).toEqual(files);
  const { call, home } = await started({}, { files, env });
  expect((await call("use_tool", REPLACE)).text).toContain("3 edits");
  expect(readdirSync(home.path(".omo/changes"))).toEqual([]);
});
