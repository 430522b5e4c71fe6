import { readFileSync } from "node:fs";
import { annotate, applyEdits } from "@omo/hashline";
import { expect, test } from "vitest";
import { anchorsOf, codes, editing } from "./support.ts";

// Strings stand for bytes. Edits name lines of the file as it was read.
const bytes = (text) => Buffer.from(text, "latin1");
const replace = (at, lines, to) => ({ op: "replace", at, to, lines });
const after = (at, lines) => ({ op: "insert_after", at, lines });
const long = "x".repeat(2e6);

// biome-ignore format: one case a line
const CASES = [
  ["CRLF", "a\r\nb\r\nc\r\n", [replace(2, ["X", "Y"])], "a\r\nX\r\nY\r\nc\r\n"],
  ["mixed endings, LF first", "a\nb\nc\r\nd\r\n", [replace(2, ["X"])], "a\nX\nc\r\nd\r\n"],
  ["mixed endings, CRLF first", "a\r\nb\nc\nd\n", [replace(2, ["X"])], "a\r\nX\nc\nd\n"],
  ["a lone CR", 'a\nb\ns="1\r2"\n', [replace(1, ["X"])], 'X\nb\ns="1\r2"\n'],
  ["a BOM", "\xef\xbb\xbfa\nb\n", [replace(1, ["X"])], "\xef\xbb\xbfX\nb\n"],
  ["no final newline", "a\nb", [replace(2, ["X"])], "a\nX"],
  ["appending", "a\nb\n", [after(undefined, ["X"])], "a\nb\nX\n"],
  ["appending with no final newline", "a\nb", [after(undefined, ["X"])], "a\nb\nX"],
  ["Latin-1", "a\ncaf\xe9\n", [replace(1, ["X"])], "X\ncaf\xe9\n"],
  ["a 2 MB line", `a\n${long}\n`, [replace(1, ["X"])], `X\n${long}\n`],
  ["text like an anchor", "a\nb\n", [replace(2, ["12#VK|example"])], "a\n12#VK|example\n"],
  ["text like line numbers", "a\nb\n", [replace(2, ["12:example", "13:b"])], "a\n12:example\n13:b\n"],
  ["text like a diff", "a\nb\n", [replace(2, ["+ item", "+1 555 0100"])], "a\n+ item\n+1 555 0100\n"],
  ["dedenting", "if a:\n    b()\n    c()\n", [replace(3, ["d()"])], "if a:\n    b()\nd()\n"],
  ["joining lines", "const a =\n  1;\n", [replace(1, ["const a = 1;"], 2)], "const a = 1;\n"],
  ["wrapping a line", "foo(alpha, beta);\n", [replace(1, ["foo(", "  alpha,", "  beta", ");"])], "foo(\n  alpha,\n  beta\n);\n"],
  ["a brace after a brace", "function f() {\n  if (a) {\n    b();\n  }\n", [after(4, ["}", "g();"])], "function f() {\n  if (a) {\n    b();\n  }\n}\ng();\n"],
  ["repeating the anchor's line", "step()\nend()\n", [after(1, ["step()", "log()"])], "step()\nstep()\nlog()\nend()\n"],
  ["ending like the next line", "a()\nb()\nflush()\n", [replace(1, ["x()", "y()", "flush()"], 2)], "x()\ny()\nflush()\nflush()\n"],
  ["repeating both neighbours", "---\nb\n---\n", [replace(2, ["---", "x", "---"])], "---\n---\nx\n---\n---\n"],
  ["a line inside a range", "a\nb\nc\nd\ne\n", [replace(1, ["X"], 3), replace(2, ["Y"])], null],
  ["one line twice", "a\nb\nc\n", [replace(2, ["X"]), replace(2, ["Y"])], null],
  ["an insert inside a range", "a\nb\nc\nd\ne\n", [replace(1, ["X"], 3), after(2, ["Y"])], null],
  ["two inserts at one spot", "a\nb\n", [after(1, ["X"]), after(1, ["Y"])], "a\nX\nY\nb\n"],
  ["an insert after a replaced line", "a\nb\nc\n", [replace(2, ["X", "Y"]), after(2, ["Z"])], "a\nX\nY\nZ\nc\n"],
  ["an insert after a deleted line", "a\nb\nc\nd\n", [replace(2, []), after(2, ["Z"])], "a\nZ\nc\nd\n"],
  ["an insert before a BOM's line", "\xef\xbb\xbfa\r\n", [{ op: "insert_before", lines: ["X"] }], "\xef\xbb\xbfX\r\na\r\n"],
  ["deleting an unended last line", "a\r\nb", [replace(2, [])], "a"],
  ["appending to CRLF with no final newline", "a\r\nb", [after(2, ["X"])], "a\r\nb\r\nX"],
  ["appending after a final CR", "a\nb\r", [after(2, ["X"])], "a\nb\r\nX"],
];

test.each(CASES)("%s", async (_, source, edits, expected) => {
  const file = editing(bytes(source));
  const at = await file.read();
  const anchored = edits.map((edit) => ({ ...edit, at: edit.at && at(edit.at), to: edit.to && at(edit.to) }));
  const result = await file.edit(...anchored);
  expect(codes(result)).toEqual(expected === null ? ["overlap"] : undefined);
  expect(readFileSync(file.folder.path("a.txt"), "latin1")).toBe(expected ?? source);

  const stateless = applyEdits(bytes(source), anchored, { rev: annotate(bytes(source)).rev });
  expect(stateless.ok ? Buffer.from(stateless.content).toString("latin1") : null).toBe(expected);
});

test("UTF-16 is refused and left alone", async () => {
  const source = Buffer.from("\ufeffa\nb\nc\n", "utf16le");
  const file = editing(source);
  await expect(file.read()).rejects.toThrow("a.txt is UTF-16");
  expect((await file.edit({ op: "insert_after", lines: ["X"] })).text).toContain("a.txt is UTF-16");
  expect(readFileSync(file.folder.path("a.txt"))).toEqual(source);
});

test("a file that is not UTF-8 takes only ASCII", () => {
  const source = bytes("a\ncaf\xe9\n");
  expect(codes(applyEdits(source, [replace(anchorsOf(source)(1), ["é"])]))).toEqual(["encoding"]);
});
