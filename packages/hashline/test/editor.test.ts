import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { annotate, createEditor, MAX_FILE_BYTES } from "@omo/hashline";
import { gate, testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";
import { anchor, anchorsOf, codes, editing, numbered } from "./support.ts";

const replace = (at, lines, to) => ({ op: "replace", at, to, lines });

test("a success shows the new lines with anchors that work", async () => {
  const file = editing(numbered(20));
  const { text, diff } = await file.edit(replace((await file.read())(10), ["X", "Y"]));
  expect(text.replace(/#[a-z]{2}/g, "")).toBe(
    "Edited a.txt (+2 -1).\n7|line 7\n8|line 8\n9|line 9\n10|X\n11|Y\n12|line 11\n13|line 12\n14|line 13",
  );
  expect(diff).toContain("@@ -7,7 +7,8 @@\n line 7\n line 8\n line 9\n-line 10\n+X\n+Y\n line 11\n");
  await file.edit({ op: "delete", at: anchor(text, 11) });
  expect(file.content()).toBe(numbered(20).replace("line 10", "X"));
});

test("anchors outlast any number of the agent's own edits", async () => {
  const file = editing(numbered(100));
  const at = await file.read();
  for (let line = 1; line <= 100; line += 5) await file.edit(replace(at(line), [`new ${line}`, `more ${line}`]));
  expect(file.content()).toBe(numbered(100).replace(/line (\d*[16])\n/g, "new $1\nmore $1\n"));
});

test("and a formatter that runs after each of them", async () => {
  const file = editing(numbered(200));
  const at = await file.read();
  const afterWrite = async () => void file.change("sloppy", "tidy\ntidy");
  for (let line = 1; line <= 200; line += 10) {
    const { text } = await file.editor.edit("a.txt", [replace(at(line), [`sloppy ${line}`])], { afterWrite });
    expect(text).toContain(`${anchorsOf(file.content())(line + (line + 9) / 10)}|tidy ${line}\n`);
  }
  expect(file.content()).toBe(numbered(200).replace(/line (\d*1)\n/g, "tidy\ntidy $1\n"));
});

test("a range may have one end from a read and one from a reply", async () => {
  const file = editing(numbered(30));
  const at = await file.read();
  const { text } = await file.edit(replace(at(2), ["X", "Y"]));
  await file.edit({ op: "delete", at: anchor(text, 3), to: at(29) });
  expect(file.content()).toBe("line 1\nX\nline 30\n");
});

test("an old range does not swallow the agent's own edit, but one from the reply may", async () => {
  const file = editing(numbered(30));
  const at = await file.read();
  await file.edit(replace(at(15), ["X"]));
  expect(codes(await file.edit({ op: "delete", at: at(2), to: at(29) }))).toEqual(["changed"]);
  expect((await file.edit({ op: "delete", at: at(14), to: at(16) })).ok).toBe(true);
});

test("rebases over someone else's change, and says so", async () => {
  const file = editing(numbered(20));
  const at = await file.read();
  file.change("line 1\n", "new\nnew\nline 1\n");
  expect((await file.edit(replace(at(10), ["X"]))).text).toContain("line 10 had moved to 12");
  expect(file.content()).toBe(`new\nnew\n${numbered(20).replace("line 10", "X")}`);
});

test("a changed middle is rejected and shown, and the retry needs no read", async () => {
  const file = editing(numbered(20));
  const at = await file.read();
  file.change("line 10", "theirs");
  const edit = { op: "delete", at: at(5), to: at(15) };
  const result = await file.edit(replace(at(1), ["X"]), edit);
  expect(result.errors).toMatchObject([{ edit: 1, code: "changed" }]);
  expect(result.text).toMatch(/^Edit rejected, nothing written.*\n10#[a-z]{2}\|theirs\n/s);
  expect(file.content()).toBe(numbered(20).replace("line 10", "theirs"));
  expect((await file.edit(edit)).ok).toBe(true);
});

test("a reply that the model may not have seen yet does not vouch for someone else's change", async () => {
  const file = editing(numbered(20));
  const at = await file.read();
  file.change("line 11", "theirs");
  await file.edit(replace(at(9), ["X"]));
  expect((await file.edit({ op: "delete", at: at(10), to: at(12) })).ok).toBe(false);
  expect(file.content()).toContain("theirs");
});

test("reading again does vouch for it", async () => {
  const file = editing(numbered(20));
  await file.read();
  file.change("line 11", "theirs");
  const at = await file.read();
  expect((await file.edit({ op: "delete", at: at(10), to: at(12) })).ok).toBe(true);
});

test("the twin of a deleted line is not edited", async () => {
  const file = editing("f() {\n  return 1;\n}\ng() {\n  return 1;\n}\n");
  const at = await file.read();
  file.change("f() {\n  return 1;\n}\n", "");
  expect(codes(await file.edit(replace(at(2), ["X"])))).toEqual(["changed"]);
});

test("an anchor with two meanings is rejected once", async () => {
  const file = editing("same\nsame\nend\n");
  const at = await file.read();
  await file.edit({ op: "insert_before", lines: ["top"] });
  expect(codes(await file.edit(replace(at(2), ["X"])))).toEqual(["ambiguous"]);
  await file.edit(replace(at(2), ["X"]), replace(at(3), ["Y"]));
  expect(file.content()).toBe("top\nX\nsame\nY\n");
});

test("lines that were never shown are shown before they can be removed", async () => {
  const file = editing(numbered(30));
  const [head, tail] = [await file.read({ limit: 5 }), await file.read({ offset: 26 })];
  const edit = { op: "delete", at: head(2), to: tail(29) };
  expect(await file.edit(edit)).toMatchObject({
    errors: [{ code: "not_shown" }],
    text: expect.stringContaining("|line 15"),
  });
  await file.edit(edit);
  expect(file.content()).toBe("line 1\nline 30\n");
});

test("a right anchor that this editor never showed, or a bare number, is answered with anchors", async () => {
  const file = editing(numbered(30));
  expect(codes(await file.edit(replace(anchorsOf(numbered(30))(3), ["X"])))).toEqual(["unknown_anchor"]);
  const { text } = await file.edit(replace(20, ["X"], 28));
  expect((await file.edit(replace(anchor(text, 20), ["X"], anchor(text, 28)))).ok).toBe(true);
});

test("a line that was cut short cannot be replaced until it has been shown whole", async () => {
  const [long, huge] = ["é".repeat(1500), "x".repeat(50_000)];
  const file = editing(`a${long}\n${huge}\n`);
  const { text } = await file.editor.read("a.txt");
  expect(text).toContain("é… [line cut short]\n");
  const [first, second] = [replace(anchor(text, 1), ["X"]), replace(anchor(text, 2), ["Y"])];
  expect((await file.edit(first)).text).toContain(`|a${long}\n`);
  expect((await file.edit(first)).ok).toBe(true);
  for (const _ of [1, 2]) expect(codes(await file.edit(second))).toEqual(["not_shown"]);
  await file.edit({ op: "insert_after", at: second.at, lines: ["Z"] });
  expect(file.content()).toBe(`X\n${huge}\nZ\n`);
});

test("20 edits at once all land, through any name and any editor", async () => {
  const file = editing("start\n}\n".repeat(20));
  symlinkSync("a.txt", file.folder.path("link"));
  const at = await file.read();
  const other = createEditor({ root: file.folder.root });
  const results = await Promise.all(
    Array.from({ length: 20 }, (_, index) =>
      file.editor.edit(index % 2 ? "link" : "a.txt", [replace(at(2 * index + 1), [`a${index}`, "start", "}"])]),
    ),
  );
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  expect(file.content()).toBe(Array.from({ length: 20 }, (_, index) => `a${index}\nstart\n}\n}\n`).join(""));

  const append = [{ op: "insert_after", lines: ["end"] }];
  await Promise.all([file.editor, other, file.editor, other].map((editor) => editor.edit("a.txt", append)));
  expect(file.content().match(/end/g)).toHaveLength(4);
});

test("an edit that waits its turn can be aborted", async () => {
  const file = editing("a\n");
  const [asked, answer, controller] = [gate(), gate(), new AbortController()];
  const append = (line, hooks) => file.editor.edit("a.txt", [{ op: "insert_after", lines: [line] }], hooks);
  const first = append("first", { approve: () => Promise.all([asked.open(), answer.opened]) });
  await asked.opened;
  const second = append("second", { signal: controller.signal });
  controller.abort();
  expect((await second).ok).toBe(false);
  const third = append("third");
  answer.open();
  await Promise.all([first, third]);
  expect(file.content()).toBe("a\nfirst\nthird\n");
});

test("the least recently used snapshot goes when memory is full", async () => {
  const { root } = testFolder({ a: numbered(1000), b: numbered(1000), c: numbered(1000) });
  const editor = createEditor({ root, memoryLimit: 60_000 });
  for (const name of ["a", "b", "c"]) await editor.read(name);
  const edits = [replace(anchorsOf(numbered(1000))(1), ["X"])];
  expect((await editor.edit("c", edits)).ok).toBe(true);
  expect(codes(await editor.edit("a", edits))).toEqual(["unknown_anchor"]);
});

test("creates a file only for an insert with no anchor", async () => {
  const { editor, folder } = editing("");
  expect((await editor.edit("new/b.txt", [replace("1#aa", ["X"])])).text).toContain("does not exist");
  expect((await editor.edit("new/b.txt", [{ op: "insert_after", lines: ["X"] }])).text).toMatch(/^Created/);
  expect(folder.snapshot()).toEqual({ "a.txt": "", "new/b.txt": "X\n" });
});

test("refuses folders, huge files and anything outside the root", async () => {
  const { editor, folder } = editing("");
  const outside = testFolder({ secret: "a\n" });
  symlinkSync(outside.root, folder.path("out"));
  symlinkSync(outside.path("new"), folder.path("dangling"));
  truncateSync(folder.path("a.txt"), MAX_FILE_BYTES + 1);
  const refusals = {
    ".": "is a folder",
    "a.txt": "64 MiB",
    "../x": "outside",
    "out/secret": "outside",
    dangling: "outside",
  };
  for (const [path, reason] of Object.entries(refusals)) {
    await expect(editor.read(path)).rejects.toThrow(reason);
    expect((await editor.edit(path, [{ op: "insert_after", lines: ["X"] }])).text).toContain(reason);
  }
  expect(readFileSync(outside.path("secret"), "utf8")).toBe("a\n");
});

test("a read says how to go on", async () => {
  const { editor } = editing(numbered(100));
  expect((await editor.read("a.txt", { maxBytes: 30 })).text).toMatch(
    /line 2\n\(Lines 1-2 of 100. Continue at offset 3.\)$/,
  );
  expect((await editor.read("a.txt", { offset: 101 })).text).toBe("(The file ends at line 100.)");
  await expect(editor.read("a.txt", { limit: -1 })).rejects.toThrow("limit");
});

test.each([
  ["shown", (at) => [`${at(7)}|other text`]],
  ["shown, in upper case", (at) => [`${at(7).toUpperCase()}|other text`]],
  ["behind a diff's mark", (at) => [`+${at(7)}|other text`]],
  ["made up for the line where it lands", () => ["new", "3#zz|newer"]],
  ["made up and counting", () => ["40#zz|}", "41#zz|"]],
  ["copied from another file", () => [annotate("a\nb\nc\nd\ne\n", { offset: 5 }).text]],
])("a tag that was %s never reaches the file", async (_, linesFor) => {
  const file = editing(numbered(9));
  const at = await file.read();
  expect(codes(await file.edit({ op: "replace", at: at(2), lines: linesFor(at) }))).toEqual(["tagged_text"]);
  expect(file.content()).toBe(numbered(9));
});

test("says when a line is too long ever to be shown", async () => {
  const file = editing(`${"x".repeat(20_000)}\n`);
  const at = await file.read();
  expect((await file.edit({ op: "delete", at: at(1) })).text).toContain("Line 1 is too long to show");
});

test("the oldest anchors of one file go when they alone would fill the memory", async () => {
  const file = editing(numbered(1000), { memoryLimit: 100_000 });
  const first = await file.read();
  let latest = first;
  for (let round = 0; round < 15; round++) {
    await file.edit({ op: "insert_before", lines: [`top ${round}`] });
    latest = await file.read();
  }
  expect(codes(await file.edit({ op: "delete", at: first(500) }))).toEqual(["unknown_anchor"]);
  expect((await file.edit({ op: "delete", at: latest(500) })).ok).toBe(true);
});
