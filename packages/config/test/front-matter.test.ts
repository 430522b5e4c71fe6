import fc from "fast-check";
import matter from "gray-matter";
import { expect, test } from "vitest";
import { readFrontMatter } from "../src/index.ts";

const read = (block: string) => readFrontMatter(`---\n${block}\n---\nBody\n`);

test.each([
  ["description: Use when: x", { description: "Use when: x" }],
  ["description: Review PR #12 now\nmodel: a/b # cheap", { description: "Review PR #12 now", model: "a/b" }],
  ["description: `code` first", { description: "`code` first" }],
  ['description: "Say "hi" twice"', { description: 'Say "hi" twice' }],
  ["description: One: a\\nTwo\nsteps: 3", { description: "One: a\\nTwo", steps: 3 }],
  ["name: 2048\nargument-hint: [file]", { name: "2048", "argument-hint": "[file]" }],
  ["argument-hint: [a] [b]\nsubtask: true", { "argument-hint": "[a] [b]", subtask: true }],
  ["description: >\n  Folded\n  text\ncreated: 2024-01-02", { description: "Folded text\n", created: "2024-01-02" }],
  ["description: Starts: here\n  and goes on", { description: "Starts: here\nand goes on" }],
  [
    "description: |\n  Examples:\n<example>\nuser: hi\n</example>\ntools: [Read]",
    { description: "Examples:\n<example>\nuser: hi\n</example>", tools: ["Read"] },
  ],
  ["metadata:\n  author: A (by: B)\n  version: 2", { metadata: { author: "A (by: B)", version: 2 } }],
  ["permission:\n\tbash:\n\t\t*: deny\n\t\tgit *: allow", { permission: { bash: { "*": "deny", "git *": "allow" } } }],
  ["globs: **/*.ts\npaths:\n  - *.md\n  - a.md", { globs: "**/*.ts", paths: ["*.md", "a.md"] }],
  ["globs: [*.{ts,tsx}, *.js]", { globs: ["*.{ts,tsx}", "*.js"] }],
  ["description: x\nmode:primary", { description: "x", mode: "primary" }],
  ["  name: a\n  description: b: c", { name: "a", description: "b: c" }],
  ["a: &same [1]\nb: *same", { a: [1], b: [1] }],
  ["__proto__:\n  x: 1\nname: a", { name: "a" }],
  ["# nothing", {}],
])("reads %j", (block, data) => {
  const { problem, body, data: found } = read(block);
  expect([found, body, problem]).toEqual([data, "Body\n", undefined]);
});

test("a BOM, CRLF, leading blank lines and trailing spaces change nothing", () => {
  const { data, body, lineOf } = readFrontMatter(
    "\uFEFF\r\n--- \r\nname: a\r\ntools:\r\n  bash: false\r\n---\t\r\nOne\r\n---\r\nTwo",
  );
  expect([data, body]).toEqual([{ name: "a", tools: { bash: false } }, "One\n---\nTwo"]);
  expect([lineOf(["name"]), lineOf(["tools", "bash"]), lineOf(["other"])]).toEqual([3, 5, undefined]);
});

test.each(["", "Text\n---\nname: a\n---\n", "---\nProse between rules\n---\nMore", "----\nname: a\n----\n"])(
  "%j has no front matter",
  (text) => {
    expect(readFrontMatter(text)).toMatchObject({ data: {}, body: text });
  },
);

test("code is never evaluated", () => {
  for (const language of ["js", "javascript", "JS"]) {
    expect(readFrontMatter(`---${language}\n{a: (globalThis.ran = 1)}\n---\n`).problem).toContain("only YAML");
  }
  expect(read("a: !!js/function 'function () { globalThis.ran = 1 }'").data.a).toBeTypeOf("string");
  expect(globalThis.ran).toBeUndefined();
});

test("what cannot be read is named", () => {
  const aliases = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  expect(read(["k0: &a0 [1]", ...aliases].join("\n")).problem).toContain("limit of 100000 values");
  expect(read("a: &a [*a]").problem).toContain("limit of 64");
  expect(read(`a: ${"x".repeat(300_000)}`).problem).toContain("limit of 256 KB");
  expect(read("mode: a\nmode: b")).toMatchObject({ data: { mode: "b" }, problem: expect.stringContaining("twice") });
  expect(readFrontMatter("---\nname: a\nBody").problem).toContain("no closing");
});

test("whatever gray-matter writes reads back the same", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab :#-[]{}'\"\n*é1", "true", "null") });
  const value = fc.oneof(text, fc.boolean(), fc.integer(), fc.array(text, { maxLength: 2 }));
  const data = fc.record(
    { description: text, model: value, metadata: fc.record({ a: value }) },
    { requiredKeys: ["description"] },
  );
  fc.assert(
    fc.property(data, (fields) => {
      // gray-matter trims the end of what it writes.
      const written = { ...fields, last: 1 };
      expect(readFrontMatter(matter.stringify("Body", written)).data).toEqual(written);
    }),
    { seed: 7, numRuns: 500 },
  );
});
