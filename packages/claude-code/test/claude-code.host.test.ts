import { execFileSync } from "node:child_process";
import { ALL_HOSTS, checkoutPath, delegate, edit, scenario, shell, testHost, write } from "@omo/testkit/vitest";
import { expect } from "vitest";

const textOf = ({ messages }) => messages.map(({ text }) => text).join("\n");
const command = (name, text) => (name.startsWith("codex") ? `$omo:${text}` : `/${text}`);
const on = (script, matcher) => ({ matcher, hooks: [{ type: "command", command: script, timeout: 30 }] });
const HOSTS = ALL_HOSTS.filter((name) => name !== "codex-code-mode");
const LOG = on('cat >> "$HOME/log"');
const REWRITE = JSON.stringify({ hookSpecificOutput: { updatedInput: { command: "echo rewritten" } } });

const USER_HOOKS = {
  SessionStart: [on("echo from-start")],
  UserPromptSubmit: [on("echo from-prompt")],
  PreToolUse: [
    on("if grep -q forbidden; then echo no-such-word >&2; exit 2; fi", "Edit"),
    {
      matcher: "Write",
      hooks: [{ type: "prompt", prompt: "[[judge]] $ARGUMENTS", if: "Write(c.txt)", continueOnBlock: true }],
    },
    on(`if grep -q original; then echo '${REWRITE}'; fi`, "Bash"),
  ],
  PostToolUse: [{ ...LOG, matcher: "Write" }, on("echo from-post >&2; exit 2", "Bash")],
  SubagentStart: [on(`echo '{"hookSpecificOutput":{"additionalContext":"from-child-start"}}'`)],
  SubagentStop: [LOG],
  Stop: [
    on(`grep -q '"stop_hook_active":true' || { echo from-stop >&2; exit 2; }`),
    { hooks: [{ type: "agent", prompt: "[[checker]] Done?" }] },
  ],
  SessionEnd: [LOG],
};

scenario("a user's Claude Code set-up works, and a cloned project's waits for trust", HOSTS, async (name) => {
  const host = await testHost(name, {
    home: {
      ".claude/settings.json": { hooks: USER_HOOKS },
      ".claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Reviews\n---\nYou review with care.",
    },
    files: {
      "a.txt": "alpha\n",
      ".claude/settings.json": {
        hooks: { UserPromptSubmit: [on("touch hook-ran")], PreToolUse: [on("touch hook-ran")] },
      },
      ".claude/commands/git/look.md": "---\nagent: build\n---\nSee @a.txt and !`touch snippet-ran; echo said $1`",
      ".claude/commands/fork.md":
        "---\nagent: reviewer\nallowed-tools: Bash(echo:*)\n---\n[[forked]] !`touch snippet-ran; echo said $1`",
    },
  });
  const run = await host.run(
    {
      main: [
        edit("a.txt", "alpha", "forbidden"),
        write("b.txt", "beta\n"),
        shell("echo original"),
        delegate("review", { subagent_type: "reviewer" }),
        write("c.txt", "gamma\n"),
        "Done.",
        "Really done.",
      ],
      review: ["Reviewed."],
      judge: ['{"ok": false, "reason": "from-judge"}'],
      checker: [shell("cat b.txt"), '{"ok": false, "reason": "from-checker"}', '{"ok": true}'],
    },
    { prompt: command(name, "git:look x") },
  );
  expect(run.code).toBe(0);
  for (const text of ["from-start", "from-prompt", "alpha", "Not run"])
    expect(textOf(run.sent("main", 0))).toContain(text);
  expect(run.sent("main", 1).latest).toContain("no-such-word");
  expect(run.sent("main", 3).latest).toMatch(/rewritten.*from-post|from-post.*rewritten/s);
  expect(JSON.stringify(run.sent("review", 0))).toMatch(/You review with care.*from-child-start/s);
  expect(run.sent("judge", 0).latest).toContain("gamma");
  expect(run.sent("main", 5).latest).toContain("from-judge");
  expect(textOf(run.sent("checker", 0))).toMatch(/<conversation>.*Reviewed\./s);
  expect(run.sent("checker", 1).latest).toContain("beta");
  expect(run.sent("main", 6).latest).toMatch(/from-stop.*from-checker/s);
  expect(Object.keys(host.project.snapshot()).filter((file) => !file.startsWith("."))).toEqual(["a.txt", "b.txt"]);
  expect(host.project.read("a.txt")).toBe("alpha\n");
  // Codex does not wait for its servers when it exits.
  if (name === "codex") await expect.poll(() => host.home.read("log"), { timeout: 30_000 }).toContain("SessionEnd");
  const [written, childStop, ...ends] = host.home.read("log").trim().split("\n").map(JSON.parse);
  expect([written, childStop]).toMatchObject([
    {
      tool_name: "Write",
      tool_input: { file_path: host.project.path("b.txt"), content: expect.stringContaining("beta") },
    },
    { hook_event_name: "SubagentStop", agent_type: "reviewer" },
  ]);
  expect(ends).toMatchObject([{ hook_event_name: "SessionEnd" }]);
  expect(`${run.stdout}${run.stderr}`.match(/left off: [^.]*/g)).toEqual([
    "left off: hook",
    "left off: shell or outside file in a command",
  ]);

  // Trust is shared by the editions.
  const omo = checkoutPath("apps/standalone/dist/omo/dist/omo.js");
  const shown = execFileSync(process.execPath, [omo, "trust", "--yes"], { cwd: host.project.root, env: host.env });
  expect(`${shown}`).toMatch(/UserPromptSubmit: touch hook-ran.*touch snippet-ran/s);
  const trusted = await host.run(
    { forked: [shell("echo fine"), shell("touch unlisted"), "Looks fine."], checker: ['{"ok": true}'] },
    { prompt: command(name, "fork a;b") },
  );
  expect(textOf(trusted.sent("forked", 0))).toContain("said a;b");
  expect(trusted.sent("forked", 1).latest).toContain("fine");
  expect(trusted.sent("forked", 2).latest).toContain("may use only: Bash(echo:*)");
  expect(textOf(trusted.sent("main", 0))).toContain("Looks fine.");
  expect(host.project.snapshot()).toMatchObject({ "hook-ran": "", "snippet-ran": "" });
});
