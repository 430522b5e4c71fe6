import { testFolder } from "@omo/testkit/fake";
import fc from "fast-check";
import { expect, test } from "vitest";
import { choosePlans, parseLoopRequest, planProgress } from "../src/index.ts";

const PLAN = [
  "# Plan",
  "- [ ] open",
  "  - [ ] nested",
  "* [X] done",
  "1. [x] numbered",
  "- [link](http://example.com)",
  "- [x](not-a-box.md)",
  "````md",
  "```",
  "- [ ] fenced",
  "````",
  "```inline``` is not a fence",
  "<!-- Dropped:",
  "- [ ] in a comment",
  "-->",
  "<!-- one line -->",
  "- [~] under way",
  "+ [ ] last",
];

test.each([
  ["LF", PLAN.join("\n")],
  ["CRLF", PLAN.join("\r\n")],
  ["no-break spaces", PLAN.join("\n").replaceAll(" ", "\u00A0")],
  ["a BOM before the first item", `\uFEFF${PLAN.slice(1).join("\n")}`],
])("only top-level boxes outside fences count, with %s", (_, text) => {
  expect(planProgress(text)).toEqual({ done: 2, total: 5 });
});

test("the named plan beats the active one, which beats the other unfinished ones", () => {
  const { root } = testFolder({
    ".omo/plans/auth.md": "- [ ] a",
    ".omo/plans/auth-ui.MD": "- [ ] a",
    ".omo/plans/old.md": "- [x] a",
    ".omo/plans/later/search.md": "- [ ] a",
    ".sisyphus/plans/legacy.md": "- [ ] a",
  });
  const names = (wish) => choosePlans(root, wish).map(({ name }) => name);
  expect(names({})).toEqual(["auth-ui", "auth", "legacy"]);
  expect(names({ active: ".omo/plans/auth.md" })).toEqual(["auth"]);
  expect(names({ active: ".omo/plans/old.md" })).toHaveLength(3);
  for (const name of ["Legacy", "leg", ".sisyphus/plans/legacy.md"]) {
    expect(names({ name, active: ".omo/plans/auth.md" })).toEqual(["legacy"]);
  }
  expect(() => names({ name: "au" })).toThrow('Several plans match "au". Choose from: auth-ui, auth.');
  for (const name of ["search", "later/search", `${root}/.omo/plans/later/search.md`]) {
    expect(names({ name })).toEqual(["search"]);
  }
  for (const name of ["../../etc/passwd", "docs/auth.md"]) expect(() => names({ name })).toThrow("No plan is named");
});

test.each([
  ['"fix the build" --until="npm test"', { task: "fix the build", until: "npm test", maxIterations: 100 }],
  ["don't break it's API --max-iterations 5", { task: "don't break it's API", maxIterations: 5 }],
  [
    '--max-tokens=1.5m "add a --until=x flag"',
    { task: "add a --until=x flag", until: undefined, maxTokens: 1_500_000 },
  ],
  ["“tidy up” —until=“make check” --max-cost=$2.50", { task: "tidy up", until: "make check", maxCost: 2.5 }],
  ["add `--verbose`\nsoon --completion-promise='ALL GOOD'", { task: "add `--verbose`\nsoon", promise: "ALL GOOD" }],
  ['x --until="grep \\"a b\\" f --quiet" --max-tokens 500,000', { until: 'grep "a b" f --quiet', maxTokens: 500_000 }],
])("%s", (args, request) => {
  expect(parseLoopRequest(args, 100)).toMatchObject(request);
});

test.each([
  ["--max-iterations=3", "Give it a task"],
  ["x --max-iteration=3", "There is no --max-iteration"],
  ["x --max-iterations=0", "from 1 to 1000"],
  ["x --max-tokens=lots", "500k"],
  ["x --max-cost=-1", "in dollars"],
  ['x --until="npm test', "no closing quote"],
  ["x --until --max-cost=1", "--until needs a value"],
])("%s is refused", (args, message) => {
  expect(() => parseLoopRequest(args, 100)).toThrow(message);
});

test("any quoted task and command come through as written", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab \n\"'\\`$=", "--until", "{{task}}") }).filter((s) => s.trim());
  const quote = (value) => `"${value.replace(/["\\]/g, "\\$&")}"`;
  const property = fc.property(text, text, (task, until) => {
    expect(parseLoopRequest(`${quote(task)} --until=${quote(until)}`, 1)).toMatchObject({ task: task.trim(), until });
  });
  fc.assert(property, { seed: 9, numRuns: 500 });
});
