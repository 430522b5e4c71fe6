import { execFileSync, spawnSync } from "node:child_process";
import type { TasksFeatureOptions } from "@omo/background-tasks/feature";
import { testFolder } from "@omo/testkit/fake";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { rig } from "./rig.ts";

const until = (check: () => void) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

/** The feature inside a tmux server of its own. */
async function inTmux(options: TasksFeatureOptions["panes"], width = 200) {
  const socket = testFolder().path("socket");
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-S", socket, "-f", "/dev/null", ...args])
      .toString()
      .trim();
  const main = tmux("new-session", "-d", "-x", String(width), "-y", "50", "-PF", "#{pane_id}", "cat", "-");
  onTestFinished(() => void tmux("kill-server"));
  const env = { ...process.env, TMUX: `${socket},0,0`, TMUX_PANE: main };
  const panes = () => tmux("list-panes", "-F", "#{pane_width}x#{pane_height}+#{pane_left}+#{pane_top}").split("\n");
  return { ...(await rig({ panes: { ...options, env } })), tmux, panes };
}

describe.runIf(spawnSync("tmux", ["-V"]).status === 0)("in a real tmux", () => {
  const narrow = { mainPaneMinWidth: 40 };
  test.each([
    [{}, ["120x50+0+0", "79x24+121+0", "79x25+121+25"]],
    [{ mainPaneSize: 30, ...narrow }, ["60x50+0+0", "139x24+61+0", "139x25+61+25"]],
    [{ mainPaneMinWidth: 150 }, ["150x50+0+0", "49x24+151+0", "49x25+151+25"]],
    [{ layout: "main-horizontal", mainPaneSize: 70 }, ["200x35+0+0", "99x14+0+36", "100x14+100+36"]],
    [{ layout: "tiled", ...narrow }, ["99x24+0+0", "100x24+100+0", "200x25+0+25"]],
    [{ layout: "even-horizontal", ...narrow }, ["66x50+0+0", "66x50+67+0", "66x50+134+0"]],
    [{ layout: "even-horizontal", mainPaneMinWidth: 100 }, ["100x50+0+0", "49x50+101+0", "49x50+151+0"]],
    [{ layout: "even-vertical" }, ["200x16+0+0", "200x16+0+17", "200x16+0+34"]],
  ] as const)("%j", async (options, expected) => {
    const { background, panes, hooks, host } = await inTmux(options);
    await background();
    await background();
    await until(() => expect(panes()).toEqual(expected));
    await hooks.dispose();
    expect(panes()).toEqual(["200x50+0+0"]);
    expect(host.notices).toEqual([]);
  });

  test("a pane shows live output as text, keeps the focus away, and goes with its task", async () => {
    const { background, panes, host, hooks, tmux } = await inTmux({});
    await background({ description: "Look #{pane_id};" });
    const turn = await host.turn(0);
    hooks.emit({ type: "output", text: "one\ntwo\u001b[2J" }, turn.session);
    hooks.emit({ type: "tool-start", id: "1", tool: "grep" }, turn.session);
    await until(() =>
      expect(tmux("capture-pane", "-p", "-t", "%1")).toMatch(/Look #\{pane_id\};.*one\ntwo\[2J\n> grep/s),
    );
    expect(tmux("display-message", "-p", "#{pane_id}")).toBe("%0");
    turn.end("Done");
    await until(() => expect(panes()).toEqual(["200x50+0+0"]));
  });

  test("a task runs without a pane when there is no room, or the user closes it", async () => {
    const { background, panes, host, hooks, tmux, records } = await inTmux({
      layout: "even-horizontal",
      agentPaneMinWidth: 50,
    });
    await background();
    await background();
    await until(() => expect(panes()).toEqual(["120x50+0+0", "79x50+121+0"]));
    tmux("kill-pane", "-t", "%1");
    for (const turn of host.turns) {
      hooks.emit({ type: "output", text: "More" }, turn.session);
      turn.end("Done");
    }
    await until(() => expect(records().map(({ status }) => status)).toEqual(["completed", "completed"]));
    await hooks.dispose();
    expect([panes(), host.notices]).toEqual([["200x50+0+0"], []]);
  });

  test("the user's other panes stay as they are", async () => {
    const { background, panes, hooks, tmux } = await inTmux({}, 300);
    tmux("split-window", "-d", "-h", "-l", "99", "cat", "-");
    await background();
    await background();
    await until(() => expect(panes()).toEqual(["120x50+0+0", "79x25+121+0", "79x24+121+26", "99x50+201+0"]));
    await hooks.dispose();
    expect(panes()).toEqual(["200x50+0+0", "99x50+201+0"]);
  });
});
