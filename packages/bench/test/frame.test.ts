import { added, estimate, interleave, markdown } from "@omo/bench";
import { expect, test } from "vitest";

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
    `## Title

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
