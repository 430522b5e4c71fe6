import { readFileSync } from "node:fs";
import { editJsonc, insertAt, removeAt } from "@omo/config/edit";
import { temporaryFolder } from "@omo/testkit";
import { parse } from "jsonc-parser";
import { expect, onTestFinished, test } from "vitest";

const LISTS = [
  '{"l":[]}',
  '{"l":["a","b"]}',
  '{ "l": [ "a", "b", ] }',
  '\uFEFF{\r\n\t"l": [\r\n\t\t"a", // first, really\r\n\t\t// "x",\r\n\t\t"b" /* , */\r\n\t]\r\n}\r\n',
  '{\n  "l": [\n  ]\n}\n',
  '{ // top\n  "l": [ // list\n    "a" // one\n    , "b"]\n}',
];

function read(text: string) {
  const errors = [];
  const data = parse(text.replace("\uFEFF", ""), errors, { allowTrailingComma: true });
  expect(errors, text).toEqual([]);
  return data;
}

test.each(LISTS)("an insertion into %j is taken back to the byte", (text) => {
  const { l } = read(text);
  const item = insertAt(text, ["l", 0], "new");
  expect(read(item)).toEqual({ l: ["new", ...l] });
  expect(removeAt(item, ["l", 0])).toBe(text);
  const key = insertAt(text, ["k"], { deep: [true] });
  expect(read(key)).toEqual({ l, k: { deep: [true] } });
  expect(removeAt(key, ["k"])).toBe(text);
});

test.each(LISTS)("each item of %j can be removed and put back, and no comment is lost", (text) => {
  const { l } = read(text);
  const comments = (source) => source.match(/\/\/.*|\/\*.*\*\//g);
  for (const [index, item] of l.entries()) {
    const removed = removeAt(text, ["l", index]);
    expect(read(removed)).toEqual({ l: l.toSpliced(index, 1) });
    expect(comments(removed)).toEqual(comments(text));
    expect(read(insertAt(removed, ["l", index], item))).toEqual({ l });
  }
});

test.each([
  ['{"a": 1,, }', "line 1 has an error"],
  ["[]", "does not hold an object"],
  ['{"l": "text"}', '"l" is not a list'],
  [Buffer.from('{"l": ["caf\xe9"]}', "latin1"), "not UTF-8"],
])("%s is refused and left alone", (content, cause) => {
  const folder = temporaryFolder({ "c.json": content });
  onTestFinished(folder.remove);
  const file = folder.path("c.json");
  expect(() => editJsonc(file, (text) => insertAt(text, ["l", 0], "x"))).toThrow(new RegExp(`c\\.json: .*${cause}`));
  expect(readFileSync(file)).toEqual(Buffer.from(content));
});
