import { rmSync, writeFileSync } from "node:fs";
import { childSession } from "@omo/core";
import { expect, test } from "vitest";
import { conversation } from "./conversation.ts";

const files = { ".omo/plans/a.md": "- [ ] one\n- [ ] two\n" };
const two = { ...files, ".omo/plans/b.md": "- [x] one\n- [ ] two\n- [ ] three\n" };

test("/start-work gives the only plan to atlas, who goes on until it is ticked, also after a restart", async () => {
  const first = await conversation({}, { files });
  expect(await first.type("/start-work")).toMatchObject({
    agent: "atlas",
    text: expect.stringContaining("plans/a.md"),
  });
  const { stop, session, project, harness, host } = await conversation({}, { after: first });
  session.agent = "atlas";
  expect(await stop()).toContain("0 of the 2 items");
  expect(await harness.onCompact("auto", session)).toContain(".omo/plans/a.md");
  writeFileSync(project.path(".omo/plans/a.md"), "- [x] one\n- [x] two\n");
  expect(await stop()).toBeUndefined();
  expect(host.notices).toEqual(["Every item of .omo/plans/a.md is ticked."]);
});

test("with several plans it asks, and two sessions each keep their own", async () => {
  const { type, stop, session } = await conversation({}, { files: two });
  const other = { ...session, id: "other" };
  expect((await type("/start-work")).notice).toContain("a (0 of 2), b (1 of 3)");
  await type("/start-work a");
  await type("/start-work b", other);
  expect(await stop("", session)).toContain("plans/a.md");
  expect(await stop("", other)).toContain("plans/b.md");
  expect((await type("/start-work")).text).toContain("plans/a.md");
});

test("a plan stops with a notice after three idle rounds, or when its file goes", async () => {
  const { type, stop, host, project } = await conversation({}, { files });
  await type("/start-work");
  const rounds = [await stop(), await stop(), await stop(), await stop(), await stop()];
  expect(rounds.map(Boolean)).toEqual([true, true, true, false, false]);
  await type("Try again.");
  rmSync(project.path(".omo/plans/a.md"));
  expect(await stop()).toBeUndefined();
  expect(host.notices).toEqual([expect.stringContaining("3 rounds"), expect.stringContaining("a.md is gone")]);
});

test("another agent is not pushed through the plan", async () => {
  const { type, stop } = await conversation({}, { files });
  await type("/start-work");
  await type("/agent sisyphus what is this?");
  expect(await stop()).toBeUndefined();
});

test.each([
  [undefined, [true, true, true]],
  ["start-work", [false, false, false]],
  ["atlas", [true, false, true]],
  ["sisyphus-junior-notepad", [true, true, false]],
])("selection, continuation and the notepad with %s disabled", async (hook, expected) => {
  const { type, stop, harness, session } = await conversation({ disabled_hooks: hook ? [hook] : [] }, { files });
  const { text } = await type("/start-work");
  const instructions = await harness.instructions(childSession(session, { id: "kid", agent: "sisyphus-junior" }));
  expect([text.includes("a.md"), Boolean(await stop()), instructions.includes(".omo/notepads/a/")]).toEqual(expected);
});

test("in a subfolder, every agent is given paths that work from there", async () => {
  const { type, stop, harness, session, project } = await conversation({}, { files: { ...files, "app/web/a.ts": "" } });
  expect(await harness.instructions({ ...session, agent: "prometheus" })).not.toContain(".omo/plans");
  session.cwd = project.path("app/web");
  expect(await harness.instructions({ ...session, agent: "prometheus" })).toContain(" ../../.omo/plans/.");
  const started = (await type("/start-work ../../.omo/plans/a.md")).text;
  const briefed = await harness.instructions(childSession(session, { id: "kid", agent: "sisyphus-junior" }));
  for (const text of [started, briefed]) expect(text).toContain(" ../../.omo/notepads/a/");
  for (const text of [started, briefed, await stop(), await harness.onCompact("auto", session)]) {
    expect(text).toContain(" ../../.omo/plans/a.md");
  }
});
