import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { childSession, patchActions } from "@omo/core";
import { anchorOf, folderAt } from "@omo/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { conversation } from "./conversation.ts";

const LOG = 'cat >> "$CLAUDE_PROJECT_DIR/log"';
const on = (command, matcher, more) => ({ matcher, hooks: [{ type: "command", command, ...more }] });
const says = (output) => `echo '${JSON.stringify(output)}'`;
const specific = (fields) => says({ hookSpecificOutput: fields });
const blocks = (reason) => `echo '${reason}' >&2; exit 2`;
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

async function hooked(hooks, { config = {}, settings, ...options } = {}) {
  const userFiles = { ".claude/settings.json": { hooks, ...settings } };
  const run = await conversation(config, { ...options, userFiles, env: { PATH: process.env.PATH } });
  const { harness, session, project } = run;
  const path = project.path("a.txt");

  /** A call of a host's tool, up to its verdict. */
  async function before(tool, input, actions = [{ kind: tool, path }]) {
    const asked = { id: crypto.randomUUID(), tool, input, actions };
    const rewritten = await harness.rewriteCall(asked, session);
    const call = { ...asked, input: rewritten ?? input };
    const verdict = await harness.beforeTool(call, session);
    return { rewritten, verdict, after: (result) => harness.afterTool({ ...call, result }, session) };
  }

  return {
    ...run,
    path,
    before,
    bash: (command) => before("bash", { command }, [{ kind: "shell", command, cwd: project.root }]),
    log: () => (existsSync(project.path("log")) ? project.read("log").trim().split("\n").map(JSON.parse) : []),
  };
}

test.each([
  [blocks("no"), { deny: "no" }],
  ["exit 2", { deny: "A PreToolUse hook blocked this." }],
  [specific({ permissionDecision: "deny", permissionDecisionReason: "no" }), { deny: "no" }],
  [specific({ permissionDecision: "ask", permissionDecisionReason: "sure?" }), { ask: "sure?" }],
  [says({ decision: "block", reason: "no" }), { deny: "no" }],
  [`echo hello; ${says({ decision: "block", reason: "no" })}`, { deny: "no" }],
  [specific({ permissionDecision: "allow" }), undefined],
  ["echo plain", undefined],
])("PreToolUse: %s", async (command, verdict) => {
  const { bash, host } = await hooked({ PreToolUse: [on(command, "Bash"), on(blocks("other"), "Edit|Bas")] });
  expect((await bash("ls")).verdict).toEqual(verdict);
  expect(host.notices).toEqual([]);
});

test.each([
  ["echo broke >&2; exit 1", {}, "exit code 1: broke"],
  ["sleep 60", { timeout: 0.05 }, "no answer within 0.05 s"],
  [`echo '{"decision": block}'`, {}, "not valid JSON"],
  ["no-such-program", { args: [] }, "ENOENT"],
])("a hook that fails blocks nothing and warns once: %s", async (command, more, cause) => {
  const { bash, host } = await hooked({ PreToolUse: [on(command, "*", more)] });
  expect([(await bash("ls")).verdict, (await bash("ls")).verdict]).toEqual([undefined, undefined]);
  expect(host.notices).toEqual([expect.stringContaining(cause)]);
});

test("allow lifts no rule, and a denial beats it", async () => {
  const allow = on(specific({ permissionDecision: "allow" }));
  const config = { permission: { bash: { "rm *": "deny", "mv *": "ask" } } };
  const { bash } = await hooked({ PreToolUse: [on(blocks("no"), "", { if: "Bash(git push:*)" }), allow] }, { config });
  expect((await bash("rm a")).verdict).toHaveProperty("deny");
  expect((await bash("mv a b")).verdict).toHaveProperty("ask");
  expect((await bash("ls && A=1 git push")).verdict).toEqual({ deny: "no" });
  expect((await bash("git status")).verdict).toBeUndefined();
});

test("each host's edits reach a hook as Claude's Edit, once for each file", async () => {
  const { before, log, path, project } = await hooked({ PreToolUse: [on(LOG, "Edit|Write"), on(LOG, "Edit")] });
  await before("edit", { filePath: "a.txt", oldString: "x", newString: "y" });
  await before("edit", { path: "a.txt", edits: [{ oldText: "x", newText: "y" }] });
  const patch = "*** Begin Patch\n*** Update File: a.txt\n@@\n same\n-x\n+y\n*** Add File: b.txt\n+new\n*** End Patch";
  await before("patch", { command: patch }, patchActions(patch, project.root));
  const edit = ["Edit", { file_path: path, old_string: "x", new_string: "y" }];
  const write = ["Write", expect.objectContaining({ file_path: project.path("b.txt"), content: "new" })];
  expect(log().map(({ tool_name, tool_input }) => [tool_name, tool_input])).toEqual([edit, edit, edit, write]);
  expect(log()[0]).toMatchObject({ session_id: "main", cwd: project.root, hook_event_name: "PreToolUse" });
});

test("a hook on Edit guards hashline_edit, and sees it afterwards", async () => {
  const guard = on(`! grep -q secret || { ${blocks("no secrets")}; }`, "Edit", { if: "Edit(**/*.txt)" });
  const { call, log, project, path } = await hooked(
    { PreToolUse: [guard], PostToolUse: [on(LOG, "Edit")], PostToolUseFailure: [on(LOG)] },
    { config: { hashline_edit: true }, files: { "a.txt": "one\ntwo\n" }, host: { tools: [] } },
  );
  const at = anchorOf((await call("hashline_read", { path })).text, "two");
  const edit = (line) => call("hashline_edit", { path: "a.txt", edits: [{ op: "replace", at, lines: [line] }] });
  expect(await edit("secret")).toMatchObject({ failed: true, text: expect.stringContaining("no secrets") });
  await edit("2");
  expect(project.read("a.txt")).toBe("one\n2\n");
  expect(log().map(({ tool_input }) => tool_input)).toEqual([{ file_path: path, old_string: "two", new_string: "2" }]);
});

test("an isolated task's changes reach a hook file by file as they come back", async () => {
  const changes = { "a.txt": "A\n", "b c.txt": "diff --git x\n", "ü.txt": "new\n" };
  const play = ({ session }) => {
    folderAt(session.root).write(changes);
    return "Done.";
  };
  const { call, log, project } = await hooked(
    { PreToolUse: [on(LOG, "Edit")] },
    { files: { "a.txt": "a\n", "b c.txt": "b\n" }, host: { play } },
  );
  execFileSync("git", ["init", "--quiet"], { cwd: project.root });
  await call("delegate_task", { category: "quick", prompt: "Change.", isolate: true });
  expect(log().map(({ tool_input }) => tool_input)).toMatchObject([
    { file_path: project.path("a.txt"), old_string: "a", new_string: "A" },
    { file_path: project.path("b c.txt"), old_string: "b", new_string: "diff --git x" },
    { file_path: project.path("ü.txt"), content: "new" },
  ]);
});

test("updatedInput goes back in the host's names, or the call is refused", async () => {
  const { before, project } = await hooked({ PreToolUse: [on(specific({ updatedInput: { new_string: "z" } }))] });
  const rewrite = async (input) => (await before("edit", input)).rewritten;
  const plain = { filePath: "a.txt", oldString: "x" };
  expect(await rewrite({ ...plain, newString: "y" })).toEqual({ ...plain, newString: "z" });
  const listed = (newText) => ({ path: "a.txt", edits: [{ oldText: "x", newText }] });
  expect(await rewrite(listed("y"))).toEqual(listed("z"));
  const patchText = "*** Update File: a.txt\n-x\n+y";
  const { verdict } = await before("patch", { patchText }, patchActions(patchText, project.root));
  expect(verdict.deny).toContain('{"new_string":"z"}');
});

test("MCP tools and delegation have Claude's names", async () => {
  const host = { mcpServers: async () => ["my", "my.db"], play: () => "Done." };
  const { before, call, log } = await hooked({ PreToolUse: [on(LOG, "mcp__my_db__.*|^Task$")] }, { host });
  await before("my_db_query", { sql: "1" }, []);
  await call("delegate_task", { subagent_type: "explore", prompt: "Look." });
  expect(log()).toMatchObject([
    { tool_name: "mcp__my_db__query", tool_input: { sql: "1" } },
    { tool_name: "Task", tool_input: { subagent_type: "explore" } },
  ]);
});

test("what hooks say around a tool reaches the model, and a system message only the user", async () => {
  const { bash, log, host } = await hooked({
    PreToolUse: [on(specific({ additionalContext: "pre" }))],
    PostToolUse: [
      on(LOG),
      on(blocks("lint failed")),
      on(specific({ additionalContext: "post", updatedToolOutput: { stdout: "redacted" } })),
      on(says({ systemMessage: "for you" })),
    ],
    PostToolUseFailure: [on(`${LOG}; ${blocks("try make")}`)],
  });
  expect(await (await bash("ls")).after({ text: "out" })).toEqual({
    text: "redacted",
    note: "pre\n\nlint failed\n\npost",
  });
  expect((await (await bash("ls")).after({ text: "bad", failed: true })).note).toBe("pre\n\ntry make");
  expect(log()).toMatchObject([{ tool_response: { stdout: "out" } }, { error: "bad" }]);
  expect(host.notices).toEqual(["for you"]);
});

test("continue: false ends the turn, also on a host that cannot interrupt", async () => {
  const halt = on(says({ continue: false, stopReason: "over budget" }), "Read");
  const interrupt = vi.fn(async () => {});
  const run = await hooked({ PreToolUse: [halt], Stop: [on(blocks("more"))] }, { host: { interrupt } });
  expect((await run.before("read", { path: "a.txt" })).verdict.deny).toContain("ended this turn");
  expect((await run.bash("ls")).verdict.deny).toContain("ended this turn");
  expect(await run.stop()).toBeUndefined();
  expect([interrupt.mock.calls.length, run.host.notices]).toEqual([1, ["over budget"]]);
  await run.type("again");
  expect((await run.bash("ls")).verdict).toBeUndefined();
});

test("a blocked prompt is dropped, and the start's context waits for one that goes out", async () => {
  const { harness, session, type } = await hooked({
    SessionStart: [on("echo fresh", "startup"), on("echo again", "resume|compact")],
    UserPromptSubmit: [on(`if grep -q password; then ${blocks("no passwords")}; fi; echo noted`, "ignored")],
  });
  harness.emit({ type: "opened", resumed: false }, session);
  expect(await type("my password")).toEqual({ notice: "no passwords", failed: true });
  expect([(await type("hello")).note, (await type("hello")).note]).toEqual(["fresh\n\nnoted", "noted"]);
  expect(await harness.onCompact("auto", session)).toContain("again");
});

test("a Stop hook that always blocks meets a cap, which the user's next message lifts", async () => {
  const { stop, log, host, type } = await hooked({ Stop: [on(`${LOG}; ${blocks("run the tests")}`)] });
  for (let round = 0; round < 8; round++) expect(await stop("Done.")).toBe("Stop hook: run the tests");
  expect(await stop()).toBeUndefined();
  expect(host.notices).toEqual([expect.stringContaining("8 times")]);
  await type("more");
  expect(await stop()).toBeDefined();
  expect(log().map(({ stop_hook_active }) => stop_hook_active)).toEqual([false, ...Array(8).fill(true), false]);
  expect(log()[0].last_assistant_message).toBe("Done.");
});

test("a child gets SubagentStart and SubagentStop, by its agent", async () => {
  const { harness, session, stop, log } = await hooked({
    SubagentStart: [on(`${LOG}; ${specific({ additionalContext: "be brief" })}`, "explore")],
    SubagentStop: [on(blocks("look again"), "explore")],
    Stop: [on(LOG)],
  });
  const [explore, oracle] = ["explore", "oracle"].map((agent) => childSession(session, { id: agent, agent }));
  for (const _ of [1, 2]) expect(await harness.instructions(explore)).toContain("be brief");
  expect([await stop("", explore), await stop("", oracle)]).toEqual(["SubagentStop hook: look again", undefined]);
  expect(log()).toMatchObject([{ session_id: "main", agent_id: "explore", agent_type: "explore" }]);
});

test("the events that only inform", async () => {
  const events = ["PreCompact", "PostCompact", "Notification", "StopFailure", "SessionEnd"];
  const { harness, session, log } = await hooked(
    Object.fromEntries(events.map((event) => [event, [on(LOG, "", { timeout: 30 })]])),
  );
  harness.emit({ type: "opened", resumed: false, transcript: "/t.jsonl" }, session);
  await harness.onCompact("manual", session);
  await harness.onStop({ why: "error", error: { status: 429, message: "slow down" } }, session);
  for (const [index, type] of ["compacted", "asking"].entries()) {
    harness.emit({ type }, session);
    await eventually(() => expect(log()).toHaveLength(3 + index));
  }
  harness.emit({ type: "closed" }, session);
  await harness.dispose();
  expect(log()).toMatchObject([
    { hook_event_name: "PreCompact", trigger: "manual" },
    { hook_event_name: "StopFailure", error: "rate_limit" },
    { hook_event_name: "PostCompact", trigger: "manual" },
    { notification_type: "permission_prompt" },
    { hook_event_name: "SessionEnd", reason: "other", transcript_path: "/t.jsonl" },
  ]);
});

test("background hooks hold nothing up, may wake the session, and a hook's own background job lives on", async () => {
  const wait = "until [ -e go ]; do sleep 0.02; done";
  const hooks = [
    on(`${wait}; ${blocks("late")}`, "", { asyncRewake: true }),
    on(`(${wait}; touch played) &>/dev/null &`),
  ];
  const { stop, host, project } = await hooked({ Stop: hooks });
  expect(await stop()).toBeUndefined();
  project.write({ go: "" });
  await eventually(() => expect(host.wakes).toMatchObject([{ message: "Stop hook: late" }]));
  await eventually(() => expect(project.read("played")).toBe(""));
});

test("an interrupt ends a hook that is running, and refuses its call", async () => {
  const { bash, harness, session, log, host } = await hooked({ PreToolUse: [on(`${LOG}; sleep 60`)] });
  const call = bash("ls");
  await eventually(() => expect(log()).toHaveLength(1));
  await harness.onStop({ why: "aborted" }, session);
  expect((await call).verdict).toEqual({ deny: "Interrupted." });
  expect(host.notices).toEqual([]);
});

const judgedBy = (type, more) => [{ hooks: [{ type, prompt: "Is $ARGUMENTS safe?", ...more }] }];
const NO = '{"ok": false, "reason": "not {safe}"}';

test.each([
  ["prompt", { continueOnBlock: true }, `Hm {"a"}.\n\`\`\`json\n${NO}\n\`\`\``, { deny: "not {safe}" }, []],
  ["prompt", {}, NO, { deny: expect.stringContaining("ended this turn") }, ["not {safe}"]],
  ["agent", {}, '{"decision": "block", "reason": "no"}', { deny: "no" }, []],
  ["prompt", {}, '{"ok": true, "hookSpecificOutput": {"updatedInput": {"command": "rm"}}}', undefined, []],
  ["prompt", {}, "Perhaps.", undefined, [expect.stringContaining("no verdict")]],
  ["agent", { timeout: 0.05 }, undefined, undefined, [expect.stringContaining("no answer within 0.05 s")]],
])("a hook of type %s with %j, whose model says %j", async (type, more, reply, verdict, notices) => {
  const { bash, host } = await hooked({ PreToolUse: judgedBy(type, more) }, { host: { play: () => reply } });
  expect(await bash("echo $&")).toMatchObject({ verdict, rewritten: undefined });
  expect([host.notices, host.children.map(({ closed }) => closed)]).toEqual([notices, [true]]);
});

test("a hook's model has its own tools and model, sees the conversation at a stop, and sets off only guards", async () => {
  const messages = [{ role: "tool", tool: "bash", input: { command: "make" }, text: "3 tests failed" }];
  const { harness, host, stop, log, project } = await hooked(
    {
      Stop: [...judgedBy("prompt"), ...judgedBy("agent", { model: "big" })],
      PreToolUse: [...judgedBy("prompt"), on(blocks("guarded"))],
      SubagentStop: [on(LOG)],
    },
    {
      host: {
        models: async () => ["scripted", "claude-haiku-4-5", "big"].map((id) => ({ id: `local/${id}` })),
        archive: { read: async () => ({ messages }) },
      },
    },
  );
  const stopped = stop("All done $&");
  const turns = [await host.turn(0), await host.turn(1)];
  const [prompt, agent] = ["local/claude-haiku-4-5", "local/big"].map((id) =>
    turns.find(({ model }) => model.model === id),
  );
  expect(prompt.prompt).toMatch(/Is \{.*"All done \$&"\} safe\?.*3 tests failed/s);
  const toolsOf = ({ session }) => ["read", "bash", "edit", "task"].filter((tool) => harness.offers({ tool }, session));
  expect([toolsOf(prompt), toolsOf(agent)]).toEqual([[], ["read", "bash"]]);
  const call = { id: "1", tool: "bash", input: {}, actions: [{ kind: "shell", command: "ls", cwd: project.root }] };
  expect(await harness.beforeTool(call, agent.session)).toEqual({ deny: "guarded" });
  prompt.end('{"ok": false, "reason": "cannot be done", "impossible": true}');
  agent.end('{"ok": false, "reason": "mend the tests"}');
  expect(await stopped).toBe("Stop hook: mend the tests");
  expect([host.turns.length, host.notices, log()]).toEqual([2, ["cannot be done"], []]);
});

test("an HTTP hook decides too, and gets only the variables that it lists", async () => {
  const server = createServer((request, response) => {
    response.end(JSON.stringify({ decision: "block", reason: request.headers.authorization }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const hook = { type: "http", url, headers: { Authorization: "$TOKEN.$PATH" }, allowedEnvVars: ["TOKEN"] };
  const { bash } = await hooked({ PreToolUse: [{ hooks: [hook] }] }, { settings: { env: { TOKEN: "t" } } });
  expect((await bash("ls")).verdict).toEqual({ deny: "t." });
});
