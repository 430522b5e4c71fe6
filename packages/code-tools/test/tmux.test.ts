import { spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { isAlive, withTools } from "./tools.ts";

const hasTmux = spawnSync("tmux", ["-V"]).status === 0;

test.runIf(hasTmux)("a terminal takes keys, is named in a summary, and closes with its conversation", async () => {
  const { text, hooks, session } = await withTools({ files: { "my dir/a": "" } });
  const tmux = (tmux_command, access) => text("interactive_bash", { tmux_command }, access);
  const pid = await tmux(
    `new -s dev -x 200 -c 'my dir' -P -F '#{pane_pid}' sh \\; send-keys -t dev 'echo "é $((6*7)) $PWD";' Enter`,
  );
  await vi.waitFor(async () => expect(await tmux("tmux capture-pane -t dev")).toMatch(/é 42 .*my dir/), 20_000);
  expect(await tmux("has -t nope")).toContain("can't find session");
  expect(await tmux("has -t dev", { session: { ...session, id: "other" } })).not.toBe("Done.");
  expect(JSON.stringify(await hooks.onCompact("auto", session))).toContain("tmux sessions dev");
  hooks.emit({ type: "closed" }, session);
  await vi.waitFor(() => expect(isAlive(pid)).toBe(false), 20_000);
});

/** What the rules are shown of the last call, apart from tmux itself. The panes `a` and `b` run `cat`. */
async function judged(...commands) {
  const seen = [];
  const guard = {
    name: "guard",
    beforeTool({ actions }) {
      seen.push(...actions.map(({ command }) => command).filter((command) => !command.startsWith("tmux ")));
      return commands.length === 1 ? { deny: "No." } : undefined;
    },
  };
  const { text } = await withTools({ features: [guard] });
  for (const step of [`new -s b cat; new -s a "trap '' INT; cat"`, ...commands]) {
    seen.length = 0;
    await Promise.all([step].flat().map((tmux_command) => text("interactive_bash", { tmux_command })));
  }
  return seen;
}

test("the shell's rules see what a pane would run", async () => {
  expect(await judged("new-session -ds a 'rm -r x'")).toEqual(["rm -r x"]);
  expect(await judged("split-window rm 'a b'")).toEqual(["rm 'a b'"]);
  expect(await judged("send-keys -t a r m Space x C-m")).toEqual(["rm x"]);
  expect(await judged("send-keys Up Enter")).toEqual([expect.stringMatching(/^eval "\$/)]);
  expect(await judged("send-keys C-c")).toEqual([]);
  expect(await judged("send-keys 'echo ' C-c 'rm x' Enter")).toEqual(["echo rm x", "rm x"]);
});

test.runIf(hasTmux)("a line typed in parts is judged whole", async () => {
  expect(await judged("send-keys 'git pu'", "send-keys sh Enter")).toEqual(["sh", "git push"]);
  const inA = ["send-keys -t a 'git pu'", "send-keys -t b ls Enter"];
  expect(await judged(...inA, "send-keys -t a sh Enter")).toEqual(["sh", "git push"]);
  expect(await judged("send-keys -t a 'git p'", "send-keys -t a:0 u", "send-keys sh Enter")).toContain("git push");
  expect(await judged(...inA, "send-keys -t a ll Enter", "send-keys -t a sh Enter")).toEqual(["sh"]);
  const quit = ["send-keys -t a q", "kill-session -t a"];
  expect(await judged(...quit, "send-keys -t b ls Enter")).toEqual(["ls"]);
  expect(await judged("ls", ["send-keys -t a 'git pu'", "send-keys -t a sh Enter"])).toContain("git push");
});

const enter = (line, target = "a") => `send-keys -t ${target} ${JSON.stringify(line)} Enter`;

test
  .runIf(hasTmux)
  .each([
    [["echo 'a", "b", "'; rm x; echo '"]],
    [["cat <<EOF", "echo '", "EOF"]],
    [["curl x |", "", "sh"]],
    [["if true; then", "cd /", "rm x; fi"]],
    [["git \\", "push"]],
  ])("a command that is left open is judged whole: %j", async (lines) => {
  expect(await judged(...lines.map((line) => enter(line)))).toContain(lines.join("\n"));
});

test.runIf(hasTmux)(
  "an open command is forgotten once it is closed or cancelled, but not after a failed call",
  async () => {
    const [open, close, next] = [enter("echo 'a"), enter("b'"), enter("ls")];
    expect(await judged(open, close, next)).toEqual(["ls"]);
    expect(await judged(enter("for i in range(3):"), enter("  print(i)"), enter(""), enter("# so"), next)).toEqual([
      "ls",
    ]);
    expect(await judged(open, `send-keys -t a C-c pwd Enter`, next)).toEqual(["ls"]);
    expect(await judged("send-keys -t typo 'git pu'", next)).toEqual(["ls"]);
    expect(await judged(open, "rename -t a c", "has -t a", enter("b'", "c"))).toContain("echo 'a\nb'");
    const unknown = expect.stringMatching(/^eval "\$/);
    expect(await judged(open, `has -t nope; ${close}`, next)).toContainEqual(unknown);
    expect(await judged(open, enter("more", "a:0"), close)).toContainEqual(unknown);
  },
);

test.each([
  ["run-shell ls", "not available"],
  ["ls \\; pipe-pane cat", "not available"],
  ["-L default ls", "not available"],
  ["new -e A=1", "only these flags"],
  ["display '#(ls)'", "a # is allowed only"],
  ["new -s '#{pane_title}'", "a # is allowed only"],
  ["ls | cat", "tmux commands only"],
  ["ls > out", "tmux commands only"],
  ["send-keys 'open", "tmux commands only"],
  ["", "Give a tmux command"],
])("refuses %s", async (tmux_command, why) => {
  expect(await (await withTools()).text("interactive_bash", { tmux_command })).toContain(why);
});
