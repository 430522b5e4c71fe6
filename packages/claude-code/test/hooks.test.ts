import { parseHooks } from "@omo/claude-code";
import { expect, test } from "vitest";

const hook = { type: "command", command: "true" };

function parse(table) {
  const problems = [];
  const hooks = parseHooks(table, { file: "settings.json", variables: {} }, problems);
  return { hooks, problems: problems.map(({ kind, key }) => `${kind} ${key}`) };
}

test.each([
  ["Edit|Write", ["Edit", "Write"]],
  ["Edit, Write", ["Edit", "Write"]],
  ["Edit.*", ["Edit", "NotebookEdit"]],
  ["mcp__db", []],
  ["mcp__db__.*", ["mcp__db__query"]],
  ["*", ["Edit", "Write", "NotebookEdit", "mcp__db__query"]],
])("the matcher %s", (written, expected) => {
  const [{ matcher }] = parse({ PreToolUse: [{ matcher: written, hooks: [hook] }] }).hooks;
  expect(["Edit", "Write", "NotebookEdit", "mcp__db__query"].filter((name) => matcher?.test(name) ?? true)).toEqual(
    expected,
  );
});

test("each bad entry is named, and the rest stay", () => {
  const { hooks, problems } = parse({
    PreToolUse: [{ matcher: "(", hooks: [hook] }, hook, { hooks: [{ type: "command" }, { ...hook, timeout: "soon" }] }],
    PostToolUse: { Edit: "git add ." },
    SessionEnd: [{ hooks: [{ type: "prompt", prompt: "Done?" }, { command: "true" }] }],
    PreTooUse: [{ hooks: [hook] }],
    WorktreeCreate: [{ hooks: [hook] }],
    Setup: [],
  });
  expect(hooks.map(({ event }) => event)).toEqual(["PreToolUse", "SessionEnd"]);
  expect(problems).toEqual([
    "invalid hooks.PreToolUse.matcher",
    "invalid hooks.PreToolUse",
    "invalid hooks.PreToolUse.command",
    "invalid hooks.PostToolUse",
    "unsupported hooks.SessionEnd of type prompt",
    "unknown hooks.PreTooUse",
    "unsupported hooks.WorktreeCreate",
  ]);
});
