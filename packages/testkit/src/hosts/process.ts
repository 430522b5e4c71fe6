import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";

export interface Exit {
  /** The exit code, or the signal that ended the process. */
  code: number | NodeJS.Signals;
  stdout: string;
  stderr: string;
  /** On the clock of `performance.now()`. */
  startedAt: number;
  endedAt: number;
}

export interface Started {
  process: ChildProcess;
  /** What it has printed so far. */
  output: Pick<Exit, "stdout" | "stderr">;
  exited: Promise<Exit>;
  /** Kills it, with all that it started in its process group. */
  kill(): void;
}

/** A process that the host left behind may hold the pipes open. */
const DRAIN_MS = 500;

export function startProcess(
  [program, ...args]: readonly [string, ...string[]],
  { stdin, ...options }: { cwd: string; env: Record<string, string>; stdin?: string },
): Started {
  const grouped = process.platform !== "win32";
  const startedAt = performance.now();
  const child = spawn(program, args, {
    ...options,
    detached: grouped,
    stdio: [stdin === undefined ? "ignore" : "pipe", "pipe", "pipe"],
  });
  child.stdin?.on("error", () => {}).end(stdin);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const closed = new Promise((resolve) => child.on("close", resolve));
  const exited = once(child, "exit").then(async ([code, signal]): Promise<Exit> => {
    const endedAt = performance.now();
    await Promise.race([closed, setTimeout(DRAIN_MS, undefined, { ref: false })]);
    return { code: code ?? signal, ...output, startedAt, endedAt };
  });
  return {
    process: child,
    output,
    exited,
    kill(): void {
      try {
        if (child.pid) process.kill(grouped ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has ended, and left nothing behind.
      }
    },
  };
}
