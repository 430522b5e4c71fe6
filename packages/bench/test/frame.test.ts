import { readFileSync } from "node:fs";
import { added, estimate, interleave, markdown, requireSections, share, withSection } from "@omo/bench";
import { checkoutPath } from "@omo/testkit";
import { expect, test } from "vitest";
import { TOPICS } from "../src/topics.ts";

test("an estimate is the median with its 95% order-statistic interval", () => {
  const samples = Array.from({ length: 100 }, (_, index) => 100 - index);
  expect(estimate(samples)).toEqual({ median: 50.5, low: 40, high: 61 });
  expect(estimate([7])).toEqual({ median: 7, low: 7, high: 7 });
});

test("load that both sides of a round share cancels out", () => {
  expect(added([13, 903, 53], [10, 900, 50])).toEqual({ median: 3, low: 3, high: 3 });
});

test("each round starts with another subject", async () => {
  let clock = 0;
  expect(await interleave(["a", "b", "c"], 3, () => clock++)).toEqual([
    [0, 5, 7],
    [1, 3, 8],
    [2, 4, 6],
  ]);
});

test("a report marks each budget", () => {
  const budgets = [
    { name: "a", value: 1800, atMost: 1800 },
    { name: "b", value: 4.5, atLeast: 5, unit: "x" },
    { name: "c", value: { median: 2, low: 1, high: 4 }, atMost: 3 },
    { name: "d", value: 1, atMost: undefined },
  ];
  expect(markdown({ title: "Title", rows: [{ Name: "a|b" }, { ms: 1234.5 }], budgets })).toBe(
    `### Title

| Name | ms    |
| ---- | ----- |
| a\\|b |       |
|      | 1,235 |

| Budget | Measured   | Limit         | Verdict           |
| ------ | ---------- | ------------- | ----------------- |
| a      | 1,800      | at most 1,800 | met               |
| b      | 4.5 x      | at least 5 x  | **missed**        |
| c      | 2 (1 to 4) | at most 3     | met, within noise |
| d      | 1          |               | not measured      |
`,
  );
});

test("a limit that was measured brings its own noise", () => {
  const verdict = (value: number) =>
    markdown({ title: "", rows: [], budgets: [{ name: "a", value, atMost: share(0.5, estimate([2, 6, 10])) }] });
  expect(verdict(0.5)).toMatch(/\| met +\|/);
  expect(verdict(2)).toContain("met, within noise");
  expect(verdict(4)).toContain("**missed**, within noise");
  expect(verdict(6)).toMatch(/\*\*missed\*\* +\|/);
});

test("a run rewrites its section and the missed budgets, and nothing else", () => {
  const block = (name: string, text = "") => `<!-- begin ${name} -->\n${text}<!-- end ${name} -->\n`;
  const report = (name: string, value?: number) =>
    markdown({ title: "Costs $& more", rows: [], budgets: [{ name, value, atMost: 1 }] });
  const empty = `Before.\n${block("missed budgets")}Between.\n${block("one", "Old.\n")}${block("one-more")}After.\n`;
  const both = withSection(withSection(empty, "one", report("a|b", 2)), "one-more", report("c"));
  expect(both).toContain(`<!-- begin missed budgets -->

| Topic      | Budget | Measured | Limit     | Verdict      |
| ---------- | ------ | -------- | --------- | ------------ |
| \`one\`      | a\\|b   | 2        | at most 1 | **missed**   |
| \`one-more\` | c      |          | at most 1 | not measured |

<!-- end missed budgets -->
Between.
<!-- begin one -->

### Costs $& more
`);
  expect(withSection(both, "one", report("a|b", 2))).toBe(both);
  const mended = withSection(both, "one", report("a|b", 1));
  expect(mended).not.toMatch(/`one`|Old/);
  expect(mended).toMatch(/^Before\.[\s\S]*`one-more`[\s\S]*After\.\n$/);
  expect(withSection(mended, "one-more", report("c", 0))).toContain("-->\n\nNone.\n");
  expect(() => withSection(empty, "two", "")).toThrow("<!-- begin two -->");
});

test("docs/benchmarks.md has a section for every topic", () => {
  const page = readFileSync(checkoutPath("docs/benchmarks.md"), "utf8");
  expect(() => requireSections(page, Object.keys(TOPICS))).not.toThrow();
});
