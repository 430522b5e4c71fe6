import { annotate, applyEdits, editTool, MAX_FILE_LINES } from "@omo/hashline";
import { expect, test } from "vitest";
import xxhash from "xxhash-wasm";
import { anchor, anchorsOf, codes, inMemory, numbered } from "./support.ts";

const SOURCE = "a\nb\nc\nd\n";
const at = anchorsOf(SOURCE);

test("tags lines, whatever their endings, BOM or trailing space", () => {
  const expected = "1#uk|function f() {\n2#ab|  return 1;\n3#pp|}\n4#ff|";
  expect(annotate("function f() {\n  return 1;\n}\n\n").text).toBe(expected);
  expect(annotate("\ufefffunction f() {\r\n  return 1;\r\n}\r\n\r\n").text).toBe(expected);
  expect(annotate("function f() { \t").text).toBe("1#uk|function f() { \t");
  expect(annotate("function f() {\n  return 1;\n}\n\n", { offset: 3, limit: 1 }).text).toBe("3#pp|}");
  expect(annotate("")).toEqual({ text: "", rev: "ef46db3751d8e999" });
});

test("a rev rejects any change, and a base rebases over it", () => {
  const edits = [{ op: "delete", at: at(2), to: at(4) }];
  const { rev } = annotate(SOURCE);
  expect(applyEdits(SOURCE, edits, { rev }).content).toBe("a\n");
  expect(codes(applyEdits(`${SOURCE}e\n`, edits, { rev }))).toEqual(["changed"]);
  expect(applyEdits(`new\n${SOURCE}`, edits, { base: SOURCE }).content).toBe("new\na\n");
  expect(codes(applyEdits("a\nb\nC\nd\n", edits, { base: SOURCE }))).toEqual(["changed"]);
});

test("a rev covers all of a large file", () => {
  const source = numbered(20_000);
  expect(annotate(`${source}x`).rev).not.toBe(annotate(`${source}y`).rev);
});

test("with neither, a range's middle is unchecked, so it takes an opt-in", () => {
  const edits = [{ op: "delete", at: at(1), to: at(3) }];
  expect(codes(applyEdits(SOURCE, edits))).toEqual(["not_shown"]);
  expect(applyEdits(SOURCE, edits, { uncheckedRanges: true }).content).toBe("d\n");
  expect(applyEdits(SOURCE, [{ op: "delete", at: at(1), to: at(2) }]).content).toBe("c\nd\n");
});

test("four-letter IDs", () => {
  const long = anchor(annotate(SOURCE, { idLength: 4 }).text, 2);
  expect(long).toMatch(/^2#[a-z]{4}$/);
  expect(applyEdits(SOURCE, [{ op: "delete", at: long }], { idLength: 4 }).content).toBe("a\nc\nd\n");
  expect(codes(applyEdits(SOURCE, [{ op: "delete", at: at(2) }], { idLength: 4 }))).toEqual(["unknown_anchor"]);
});

test.each([
  ["lines as one string", [{ op: "replace", at: at(2), lines: "X\r\nY\n" }]],
  ["a line break inside a line", [{ op: "replace", at: at(2), lines: ["X\nY"] }]],
  ["lines with their endings", [{ op: "replace", at: at(2), lines: ["X\n", "Y\n"] }]],
  ["an anchor with its text", [{ op: "replace", at: `${at(2)}|b`, lines: ["X", "Y"] }]],
  ["upper case", [{ op: "REPLACE", at: at(2).toUpperCase(), lines: ["X", "Y"] }]],
  ["null and empty fields", [{ op: "replace", at: at(2), to: "", literal: null, lines: ["X", "Y"] }]],
  ["other names", [{ op: "replace", pos: at(2), end: at(2), lines: ["X", "Y"] }]],
  ["a range in one field", [{ op: "replace", at: `${at(1)}-${at(2)}`, lines: ["a", "X", "Y"] }]],
  ["one edit with no list", { op: "replace", at: at(2), lines: ["X", "Y"] }],
  ["edits as JSON text", JSON.stringify([{ op: "replace", at: at(2), lines: ["X", "Y"] }])],
])("takes %s", (_, edits) => {
  expect(applyEdits(SOURCE, edits).content).toBe("a\nX\nY\nc\nd\n");
  const repaired = editTool.repair({ filePath: "a.txt", edits });
  expect(repaired).toMatchObject({ path: "a.txt", edits: [{ op: "replace", lines: expect.any(Array) }] });
  expect(editTool.repair(repaired)).toEqual(repaired);
});

test.each([
  ["an empty string for lines", { op: "replace", at: at(2), lines: "" }],
  ["a list inside a string", { op: "replace", at: at(2), lines: '["X"]' }],
  ["a replace with no lines", { op: "replace", at: at(2), lines: null }],
  ["a replace with no anchor", { op: "replace", lines: ["X"] }],
  ["a delete with lines", { op: "delete", at: at(2), lines: ["X"] }],
  ["an insert with a range", { op: "insert_after", at: at(1), to: at(2), lines: ["X"] }],
  ["an unknown field", { op: "delete", at: at(1), until: at(2) }],
  ["two lines as an anchor", { op: "delete", at: `${at(1)}|a\n${at(2)}|b` }],
  ["a backward range", { op: "delete", at: at(2), to: at(1) }],
  ["a NUL", { op: "replace", at: at(2), lines: ["\0"] }],
  ["half a surrogate pair", { op: "replace", at: at(2), lines: ["\ud800"] }],
  ["no object", 7],
])("refuses %s", (_, edit) => {
  expect(codes(applyEdits(SOURCE, [edit]))).toEqual(["invalid"]);
});

test.each([
  ["that was shown", `${at(4)}|new text`],
  ["in upper case", `  ${at(4).toUpperCase()}|new text`],
  ["made up for the new line", "2#zz|new text"],
  ["copied from another file", annotate(numbered(40), { offset: 40 }).text],
])("a tag %s reaches the file only with `literal`", (_, line) => {
  const edit = { op: "replace", at: at(2), lines: [line] };
  expect(codes(applyEdits(SOURCE, [edit]))).toEqual(["tagged_text"]);
  expect(applyEdits(SOURCE, [{ ...edit, literal: true }]).content).toBe(`a\n${line}\nc\nd\n`);
});

test("warns of a repeated neighbour", () => {
  expect(applyEdits(SOURCE, [{ op: "insert_after", at: at(1), lines: ["a"] }]).text).toContain(
    "repeats the line above",
  );
  expect(applyEdits(SOURCE, [{ op: "replace", at: at(1), lines: ["b"] }]).text).toContain("repeats the line below");
});

test("refuses what is not lines of text", () => {
  expect(() => annotate(Buffer.from([1, 0, 2]), { name: "x.png" })).toThrow("x.png is binary");
  expect(() => annotate("\n".repeat(MAX_FILE_LINES + 1))).toThrow("limit");
  expect(codes(applyEdits("a\n\ud800\n", [{ op: "delete", at: at(1) }]))).toEqual(["file"]);
});

test("lines are listed as they are, whatever their bytes and however many", () => {
  const line = `${"abcdef\xf8\xff".repeat(9)}end`;
  const latin1 = Buffer.from(`${line}\n${line}\n`, "latin1");
  expect(annotate(latin1).text.replace(/^\d#..\|/gm, "")).toBe(latin1.toString().trimEnd());

  const rows = annotate(`${"\n".repeat(1_000_001)}last`).text.split("\n");
  expect(rows.findIndex((row, index) => !row.startsWith(`${index + 1}#`))).toBe(-1);
  expect(rows.at(-1)).toMatch(/^1000002#[a-z]{2}\|last$/);
});

test("a large source reads as it does through an editor, in any window", async () => {
  const source = `\ufeff${`${numbered(3000)}é😀\r\n\ufeffx\n${"}\n".repeat(60_000)}${"☃".repeat(150_000)}\n`.repeat(2)}end`;
  const { editor } = inMemory(source, { maxLineLength: Infinity });
  const { text } = await editor.read("a.txt");
  const rev = (await xxhash()).h64ToString(source);
  for (const form of [source, new TextEncoder().encode(source)]) {
    expect(annotate(form).text === text).toBe(true);
    const window = text.split("\n").slice(50_000, 110_000).join("\n");
    expect(annotate(form, { offset: 50_001, limit: 60_000 }).text === window).toBe(true);
    expect(annotate(form, { offset: 200_000 })).toEqual({ text: "", rev });
  }
  expect(applyEdits(source, [{ op: "delete", at: anchor(text, 63_010) }], { rev }).content).toBe(
    source.replace(/(☃\n(?:line \d\n){6})line 7\n/, "$1"),
  );
  expect(() => annotate(`${source}\ud800`)).toThrow("surrogate");
  expect(annotate("\ufffd").text).toMatch(/\|\ufffd$/);
});

const body = Array.from({ length: 40 }, (_, index) => `  step(${index});\n`).join("");
const [top, bottom] = [numbered(30), numbered(30).replaceAll("line", "row")];

test.each([
  ["to the end, and the original changed", `${top}${body.replace("(20)", "(0, 0)")}${bottom}${body}`],
  ["to the start, and the original changed", `${body}${top}${body.replace("(20)", "(0, 0)")}${bottom}`],
  ["and the original grew inside the range", `${top}${body.replace("(20);", "(20);\n  more();")}${bottom}${body}`],
])("a block that was copied %s is not edited in the copy", (_, source) => {
  const base = top + body + bottom;
  const edits = [{ op: "delete", at: anchorsOf(base)(51), to: anchorsOf(base)(52) }];
  const result = applyEdits(source, edits, { base });
  expect(codes(result)).toEqual(["changed"]);
  expect(result.text).toMatch(/step\(0, 0\)|more\(\)/);
  expect(applyEdits(top + bottom + body, edits, { base }).content).toBe(
    top + bottom + body.replace("  step(20);\n  step(21);\n", ""),
  );
});
