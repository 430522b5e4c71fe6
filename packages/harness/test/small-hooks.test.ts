import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { testFolder } from "@omo/testkit/fake";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkDaily } from "../src/update-check.ts";
import { started } from "./started.ts";

const DONE = { why: "done", reply: "Done." };
const attended = () => true;

async function notesOf(config, exchanges) {
  const { harness, session, project } = await started(config);
  const notes = [];
  for (const [index, { kind, ...exchange }] of exchanges.entries()) {
    const actions = kind ? [{ kind, path: project.path(`${index}.txt`) }] : [];
    const call = { id: `${index}`, tool: kind, input: {}, actions, result: { text: "" }, ...exchange };
    notes.push((await harness.afterTool(call, session)).note);
  }
  return notes.filter(Boolean);
}

const mismatch = { kind: "edit", result: { failed: true, text: "Could not find oldString in the file." } };

test.each([
  ["agent-usage-reminder", { kind: "search" }, "explore or librarian"],
  ["category-skill-reminder", { kind: "write" }, "by category"],
  ["edit-error-recovery", mismatch, "Read that part"],
])("%s speaks once, unless it is disabled", async (hook, exchange, text) => {
  const exchanges = Array(30).fill(exchange);
  expect(await notesOf({}, exchanges)).toEqual([expect.stringContaining(text)]);
  expect(await notesOf({ disabled_hooks: [hook] }, exchanges)).toEqual([]);
});

test("an agent that has delegated needs no reminder, and a refused edit no hint", async () => {
  const refused = { kind: "edit", result: { failed: true, text: "Permission denied." } };
  expect(
    await notesOf({}, [{ tool: "delegate_task", like: "task" }, ...Array(30).fill({ kind: "search" }), refused]),
  ).toEqual([]);
});

test("non-interactive-env works through the environment, and leaves the command alone", async () => {
  const { harness, session } = await started();
  const call = { id: "1", tool: "bash", input: { command: "git log" }, actions: [] };
  expect(harness.shellEnv).toMatchObject({ GIT_PAGER: "cat", GIT_EDITOR: "true" });
  expect(await harness.rewriteCall(call, session)).toBeUndefined();
  expect((await started({ disabled_hooks: ["non-interactive-env"] })).harness.shellEnv).toEqual({});
});

test.each([
  [{}, { attended }, 1],
  [{}, { attended: () => false }, 0],
  [{}, { attended, does: ["start-notice"] }, 0],
  [{ disabled_hooks: ["startup-toast"] }, { attended }, 0],
])("startup-toast with %j on %j", async (config, host, count) => {
  const run = await started(config, { host, release: { version: "1.2.3", folder: "/nowhere" } });
  for (const resumed of [false, true]) run.harness.emit({ type: "opened", resumed }, run.session);
  expect(run.host.notices).toEqual(Array(count).fill(expect.stringContaining("omo 1.2.3")));
});

test("session-notification tells the desktop, unless it is disabled or another plugin does", async () => {
  const script = '#!/bin/sh\necho "$WHO $*" >> "$PATH/log"\n';
  const bin = testFolder({ "notify-send": script, osascript: script, log: "" });
  for (const name of ["notify-send", "osascript"]) chmodSync(bin.path(name), 0o755);
  const plugins = ["@someone/opencode-notifier"];
  const cases = {
    disabled: [{ disabled_hooks: ["session-notification"] }, {}],
    beside: [{}, { plugins }],
    script: [{}, { attended: () => false }],
    forced: [{ notification: { force_enable: true } }, { plugins }],
    plain: [{}, {}],
  };
  for (const [WHO, [config, host]] of Object.entries(cases)) {
    const { harness, session } = await started(config, { host: { attended, ...host }, env: { PATH: bin.root, WHO } });
    await harness.onStop(DONE, session);
    if (WHO === "forced") await harness.onStop({ why: "error", error: { message: "down" } }, session);
    if (WHO === "plain") harness.emit({ type: "asking" }, session);
  }
  const sent = () =>
    bin
      .snapshot()
      .log.match(/^(?:disabled|beside|script|forced|plain)|Done$|answer$|error$/gm)
      ?.sort();
  await expect
    .poll(sent, { timeout: 10_000 })
    .toEqual(["Done", "Done", "answer", "error", "forced", "forced", "plain", "plain"]);
});

async function installedFromRegistry(latest) {
  const asked = vi.fn((_, response) => response.end(JSON.stringify({ "dist-tags": { latest } })));
  const server = createServer(asked).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const resolved = `http://127.0.0.1:${server.address().port}/@omo/x/-/x-1.2.3.tgz`;
  const top = testFolder({
    "node_modules/.package-lock.json": JSON.stringify({ packages: { "node_modules/@omo/x": { resolved } } }),
  });
  return { asked, top, release: { version: "1.2.3", folder: top.path("node_modules/@omo/x") } };
}

test("a newer version is announced, from the copy's own registry, once a day, and nothing is changed", async () => {
  const { asked, release, top } = await installedFromRegistry("1.10.0");
  const before = top.snapshot();
  for (const config of [{ auto_update: false }, { disabled_hooks: ["auto-update-checker"] }]) {
    const off = await started(config, { host: { attended }, release });
    await off.harness.onStop(DONE, off.session);
  }
  const { harness, session, host, home } = await started({}, { host: { attended }, release });
  await harness.onStop(DONE, session);
  await expect.poll(() => host.notices, { timeout: 10_000 }).toEqual([expect.stringContaining("omo 1.10.0 is out")]);
  expect(await checkDaily(release, home.root)).toBeUndefined();
  expect(asked.mock.calls.map(([{ url }]) => url)).toEqual(["/@omo/x"]);
  expect(top.snapshot()).toEqual(before);
});

test("an older version is no news, and a checkout asks nobody", async () => {
  const { release } = await installedFromRegistry("1.2.2");
  const home = testFolder();
  expect(await checkDaily({ version: "1.0.0", folder: testFolder().root }, home.root)).toBeUndefined();
  expect(home.snapshot()).toEqual({});
  expect(await checkDaily(release, home.root)).toBeUndefined();
});

test("a copy from git asks its repository", async () => {
  const { root } = testFolder();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: root,
      encoding: "utf8",
    });
  git("init", "--quiet");
  git("commit", "--quiet", "--allow-empty", "-m", "one");
  const resolved = `git+file://${root}#${git("rev-parse", "HEAD").trim()}`;
  const release = {
    version: "1.0.0",
    folder: testFolder({ "install-source.json": JSON.stringify({ version: 1, resolved }) }).root,
  };
  expect(await checkDaily(release, testFolder().root)).toBeUndefined();
  git("commit", "--quiet", "--allow-empty", "-m", "two");
  expect(await checkDaily(release, testFolder().root)).toContain("has moved on");
});
