import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { Readable } from "node:stream";
import spawnAnywhere from "cross-spawn";
import { programPath } from "./windows-program.ts";

export interface ProcessOptions {
  cwd?: string;
  /** The whole environment. By default, ours. */
  env?: NodeJS.ProcessEnv;
  /** What it leaves running in the background may go on until this process ends. */
  keepChildren?: boolean;
  /** How long it may go on after this process has ended. Not on Windows. */
  graceSeconds?: number;
}

export interface OwnedProcess {
  child: ChildProcessWithoutNullStreams;
  /** Never rejects. `error` is set when it could not start. */
  ended: Promise<{ code: number | null; error?: NodeJS.ErrnoException }>;
  /** Ends it with everything that it started. */
  stop(): Promise<void>;
}

const WINDOWS = process.platform === "win32";
// The read returns when our end of the pipe closes, which happens even if we are killed.
// A line on the pipe skips the grace.
const GUARDIAN = `read -r _ || { left=$2; while [ $((left -= 1)) -ge 0 ] && kill -s 0 -- "-$1"; do sleep 1; done; }
kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"`;

/** Ends a process group when this process ends, however it ends. `end` does it now, and `release` calls it off. */
export function guardGroup(pid: number, graceSeconds = 0): { end(): void; release(): void } {
  // On Windows a child is in a job that ends with its parent.
  if (WINDOWS) {
    return {
      end: () =>
        void spawn(programPath("taskkill"), ["/pid", String(pid), "/t", "/f"], { windowsHide: true }).on(
          "error",
          () => {},
        ),
      release(): void {},
    };
  }
  const guardian = spawn("/bin/sh", ["-c", GUARDIAN, "omo-guardian", String(pid), String(Math.ceil(graceSeconds))], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  guardian.on("error", () => {}).unref();
  (guardian.stdin.on("error", () => {}) as Partial<Socket>).unref?.();
  return { end: () => void guardian.stdin.end("\n"), release: () => void guardian.kill("SIGKILL") };
}

/** A group's id is reused once it is empty, so its guardian must not wait any longer than that. */
function whenEmpty(group: number, then: () => void): void {
  try {
    process.kill(-group, 0);
    setTimeout(whenEmpty, 1000, group, then).unref();
  } catch {
    then();
  }
}

/** Starts a program that cannot outlive this process, and whose own children cannot outlive it. */
export function startProcess([command = "", ...args]: readonly string[], options: ProcessOptions = {}): OwnedProcess {
  const child = spawnAnywhere(programPath(command, options.env), args, {
    ...options,
    // A `.cmd` shim starts `node` by name, which cmd.exe too would look for in the working folder first.
    ...(WINDOWS && { env: { ...(options.env ?? process.env), NoDefaultCurrentDirectoryInExePath: "1" } }),
    detached: !WINDOWS,
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  const endTree = child.pid === undefined ? undefined : guardGroup(child.pid, options.graceSeconds).end;
  // A program may exit without reading its input.
  child.stdin?.on("error", () => {});
  if (!WINDOWS && endTree) {
    child.on("exit", () => (options.keepChildren ? whenEmpty(child.pid as number, endTree) : endTree()));
  }
  const ended: OwnedProcess["ended"] = new Promise((resolve) => {
    child.on("error", (error) => resolve({ code: null, error })).on("close", (code) => resolve({ code }));
  });
  return {
    child,
    ended,
    async stop(): Promise<void> {
      if (child.exitCode === null || options.keepChildren) endTree?.();
      await ended;
    },
  };
}

export interface RunOptions extends ProcessOptions {
  input?: string;
  /** Stops the program. `AbortSignal.timeout` gives it a time limit. */
  signal?: AbortSignal;
  /** How many characters of each stream to keep, from its end. A million by default. */
  keep?: number;
}

export interface Ran {
  /** Null when it was stopped. */
  code: number | null;
  stdout: string;
  stderr: string;
}

async function tail(stream: Readable | null, keep: number): Promise<string> {
  let text = "";
  for await (const piece of (stream ?? Readable.from([])).setEncoding("utf8")) {
    text += piece;
    if (text.length > 2 * keep) text = text.slice(-keep);
  }
  return text.slice(-keep);
}

/** Runs a program to its end. Rejects only when it cannot start. */
export async function runProcess(
  argv: readonly string[],
  { input, signal, keep = 1_000_000, ...options }: RunOptions = {},
): Promise<Ran> {
  if (signal?.aborted) return { code: null, stdout: "", stderr: "" };
  const { child, ended, stop } = startProcess(argv, options);
  signal?.addEventListener("abort", stop);
  child.stdin?.end(input);
  const streams = Promise.all([tail(child.stdout, keep), tail(child.stderr, keep)]);
  streams.catch(() => {});
  const { code, error } = await ended;
  signal?.removeEventListener("abort", stop);
  if (error) throw error;
  const [stdout, stderr] = await streams;
  return { code: signal?.aborted ? null : code, stdout, stderr };
}

/** The arguments that run a command line in the POSIX shell that the permission rules parse. */
export const shellArgv = (command: string, ...parameters: string[]): string[] => [
  "bash",
  // Node's pipes are sockets, which bash takes for a remote login and then reads ~/.bashrc.
  "--norc",
  "-c",
  command,
  "bash",
  ...parameters,
];
