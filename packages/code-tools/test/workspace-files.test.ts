import { appendFileSync, linkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { testFolder } from "@omo/testkit/fake";
import { expect, onTestFinished, test, vi } from "vitest";
import { trackFiles } from "../src/lsp/workspace-files.ts";

test("a change is seen at once, however it was made", async () => {
  const outside = testFolder({ "soft.x": "", "hard.x": "", "tree/b/one.x": "other" });
  const { root, path, write } = testFolder({ "a/b/one.x": "", "a/b/two.x": "", "soft/.keep": "", "hard/.keep": "" });
  symlinkSync(outside.path("soft.x"), path("soft/link.x"));
  linkSync(outside.path("hard.x"), path("hard/link.x"));
  const tracked = trackFiles(root, (name) => name.endsWith(".x"));
  onTestFinished(tracked.close);
  const seen = async () => (await tracked.changes()).map(({ kind, path }) => `${kind} ${path.slice(root.length + 1)}`);

  expect(await seen()).toEqual([]);
  for (let round = 0; round < 50; round++) {
    appendFileSync(path("a/b/one.x"), "more");
    expect(await seen()).toEqual(["changed a/b/one.x"]);
  }
  write({ "new/deep/three.x": "", "new/other.y": "" });
  expect(await seen()).toEqual(["created new/deep/three.x"]);
  outside.write({ "soft.x": "changed", "hard.x": "changed" });
  expect(await seen()).toEqual(["changed hard/link.x", "changed soft/link.x"]);
  renameSync(path("a"), outside.path("away"));
  renameSync(outside.path("tree"), path("a"));
  expect(await seen()).toEqual(["changed a/b/one.x", "deleted a/b/two.x"]);
  rmSync(path("new"), { recursive: true });
  expect(await seen()).toEqual(["deleted new/deep/three.x"]);

  // More events than the kernel's queue holds, before the one that matters.
  for (let event = 0; event < 17_000; event++) appendFileSync(path(`${event % 2}.log`), "x");
  appendFileSync(path("a/b/one.x"), "more");
  expect(await seen()).toEqual(["changed a/b/one.x"]);
});

test("a change that the system does not report is seen before an edit, and otherwise within a minute", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const { root, path } = testFolder({ "a/one.x": "", "b/two.x": "", ".hidden/.keep": "" });
  const tracked = trackFiles(root, (name) => name.endsWith(".x"));
  onTestFinished(tracked.close);
  function changeByNewLink(file, link) {
    linkSync(path(file), path(link));
    appendFileSync(path(link), "more");
    return [{ kind: "changed", path: path(file) }];
  }
  const first = changeByNewLink("a/one.x", ".hidden/1");
  expect(await tracked.changes(true)).toEqual(first);
  const second = changeByNewLink("b/two.x", ".hidden/2");
  vi.advanceTimersByTime(60_000);
  expect(await tracked.changes()).toEqual(second);
});
