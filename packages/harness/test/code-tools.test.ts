import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { pathWithCodePrograms } from "@omo/testkit";
import { expect, test } from "vitest";
import { started } from "./started.ts";

const env = { PATH: await pathWithCodePrograms() };
const hasTmux = spawnSync("tmux", ["-V"]).status === 0;
const files = { "a.py": "def log(x):\n    pass\nlog(1)\n", "b.py": "from a import log\nlog(2)\n" };
const onEdit = (command) => [{ matcher: "Edit|Write", hooks: [{ type: "command", command }] }];
const replace = (name) => ({ pattern: "log($A)", lang: "python", rewrite: `${name}($A)`, dryRun: false });
const rename = (newName) => ({ filePath: "a.py", line: 1, character: 4, newName });

async function withEditHooks(guard) {
  const hooks = { PreToolUse: onEdit(guard), PostToolUse: onEdit('cat >> "$CLAUDE_PROJECT_DIR/edits"') };
  const { call, project } = await started({}, { files, env, userFiles: { ".claude/settings.json": { hooks } } });
  const lines = () => (existsSync(project.path("edits")) ? project.read("edits").trim().split("\n") : []);
  return {
    project,
    use: async (name, input) => (await call("use_tool", { name, arguments: input })).text,
    edits: () => lines().map((line) => JSON.parse(line).tool_input),
  };
}

test.each([
  ["ast_grep_replace", replace, { old_string: "log(2)", new_string: "say(2)" }],
  ["lsp_rename", rename, { old_string: "from a import log\nlog(2)", new_string: "from a import say\nsay(2)" }],
])("a Claude hook on Edit guards each file of %s, with its text", { timeout: 60_000 }, async (tool, to, change) => {
  const { use, edits, project } = await withEditHooks("! grep -q 'b\\.py.*banned' || { echo Not there. >&2; exit 2; }");
  expect(await use(tool, to("banned"))).toMatch(/Nothing was changed.*b\.py.*Not there/);
  expect(project.snapshot()).toEqual(files);
  expect(await use(tool, to("say"))).toContain("in 2 files");
  expect(edits().toSorted((a, b) => a.file_path.localeCompare(b.file_path))).toEqual([
    expect.objectContaining({ file_path: project.path("a.py") }),
    { file_path: project.path("b.py"), ...change },
  ]);
});

test("a dry run is no Edit to a Claude hook", async () => {
  const { use, edits } = await withEditHooks("exit 2");
  expect(await use("ast_grep_replace", { ...replace("say"), dryRun: true })).toContain("Dry run: 2 edits");
  expect(edits()).toEqual([]);
});

test.runIf(hasTmux).each([[[]], [["interactive-bash-session"]]])(
  "a terminal is named in a summary and closes with its conversation, unless disabled: %j",
  async (disabled_hooks) => {
    const { harness, session, call } = await started({ disabled_hooks }, { env });
    const tmux = (tmux_command) => call("use_tool", { name: "interactive_bash", arguments: { tmux_command } });
    const isTracked = disabled_hooks.length === 0;
    await tmux("new-session -s dev sh");
    expect((await harness.onCompact("auto", session)).includes("tmux sessions dev")).toBe(isTracked);
    harness.emit({ type: "closed" }, session);
    expect((await tmux("has-session -t dev")).failed).toBe(isTracked);
  },
);

test.each([
  [{}, "Increment the counter"],
  [{ comment_checker: { custom_prompt: "Mine: {{comments}}" } }, "Mine: <comments"],
  [{ disabled_hooks: ["comment-checker"] }, undefined],
])("the comment checker follows %j", async (config, warning) => {
  const { harness, session, project } = await started(config);
  const content = "// Increment the counter\ncounter++;\n";
  const call = { id: "1", tool: "write", input: { content }, actions: [{ kind: "write", path: project.path("a.ts") }] };
  await harness.beforeTool(call, session);
  project.write({ "a.ts": content });
  const { note } = await harness.afterTool({ ...call, result: { text: "Done." } }, session);
  expect(note).toEqual(warning && expect.stringContaining(warning));
});
