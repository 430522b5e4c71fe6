import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { runProcess, shellArgv } from "../src/process.ts";
import { composed, session } from "./composed.ts";

const { signal } = new AbortController();
const here = { ...session, cwd: tmpdir() };

test("a program's output and exit code come back, and a missing one rejects", async () => {
  const ran = await runProcess(shellArgv("cat; echo oops >&2; exit 3"), { input: "héllo", keep: 4 });
  expect(ran).toEqual({ code: 3, stdout: "éllo", stderr: "ops\n" });
  await expect(runProcess(["no-such-program-here"])).rejects.toMatchObject({ code: "ENOENT" });
});

test("a stopped program takes its children along, even those that ignore the signal", async () => {
  const ran = await runProcess(shellArgv("trap '' TERM; sleep 100 & sleep 100"), { signal: AbortSignal.timeout(100) });
  expect(ran.code).toBeNull();
});

test.each([0, 2])("a program ends when its owner is killed, after a grace of %i s", async (grace) => {
  const folder = mkdtempSync(join(tmpdir(), "omo-process-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, "owner.cjs");
  const contents = `console.log(require("../src/process.ts").startProcess(["sleep", "100"], { graceSeconds: ${grace} }).child.pid)`;
  await build({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, platform: "node", outfile });
  const owner = spawn(process.execPath, [outfile]);
  const pid = String(await once(owner.stdout, "data")).trim();
  const runs = async () => /^[^Z]/.test((await runProcess(["ps", "-o", "stat=", "-p", pid])).stdout.trim());
  expect(await runs()).toBe(true);
  const killed = performance.now();
  owner.kill("SIGKILL");
  await expect.poll(runs, { timeout: 15_000 }).toBe(false);
  expect(performance.now() - killed).toBeGreaterThanOrEqual(grace * 1000);
});

test("a program that is stopped gets no grace", async () => {
  const { code } = await runProcess(["sleep", "100"], { graceSeconds: 100, signal: AbortSignal.timeout(50) });
  expect(code).toBeNull();
});

test("a feature's command passes the guards, the host's rules and its sandbox", async () => {
  const permitted = [];
  const lend = async () => ({
    signal,
    permit: async (actions) => void permitted.push(...actions),
    confine: (argv) => ["env", "CONFINED=yes", ...argv],
  });
  const beforeTool = ({ actions }) => (actions[0].command === "rm x" ? { deny: "No rm." } : undefined);
  const { shell } = await composed([{ beforeTool, shellEnv: { PAGER: "cat" } }], { lend });
  const { stdout } = await shell('echo "$CONFINED $PAGER $1"', here, { signal, parameters: ["$(id)"] });
  expect(stdout).toBe("yes cat $(id)\n");
  await expect(shell("rm x", here, { signal })).rejects.toThrow("No rm.");
  expect(permitted).toHaveLength(1);
});

test("a host that lends no access runs nothing", async () => {
  await expect((await composed()).shell("true", here, { signal })).rejects.toThrow("only inside a tool call");
});
