import { spawn } from "node:child_process";
import { once } from "node:events";

const TIME_LIMIT_MS = 60_000;
// The user's own ripgrep settings would change the output. `.gitignore` counts outside a repository too.
const ALWAYS = ["--no-config", "--no-messages", "--no-require-git", "--hidden", "--glob=!.git", "--null"];

export interface RipgrepRun {
  cwd: string;
  signal?: AbortSignal;
  /** Matches one record of the output. It must be sticky. */
  record: RegExp;
  /** Return false when enough has been seen. */
  take(record: RegExpExecArray): boolean;
}

/** Streams ripgrep's output, and says whether it ran to its end. */
export async function ripgrep(args: readonly string[], { cwd, signal, record, take }: RipgrepRun): Promise<boolean> {
  const { rgPath } = await import("@vscode/ripgrep");
  signal?.throwIfAborted();
  const child = spawn(rgPath, [...ALWAYS, ...args], {
    cwd,
    signal,
    timeout: TIME_LIMIT_MS,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  const closed = once(child, "close");
  closed.catch(() => {});
  let complaint = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint ||= text;
  });

  let pending = "";
  for await (const text of child.stdout.setEncoding("utf8")) {
    pending += text;
    let end = 0;
    record.lastIndex = 0;
    for (let found = record.exec(pending); found; found = record.exec(pending)) {
      end = record.lastIndex;
      if (take(found)) continue;
      child.kill();
      return false;
    }
    pending = pending.slice(end);
  }
  const [code] = await closed;
  if (code === null) throw new Error(`The search took over ${TIME_LIMIT_MS / 1000} s. Give it a narrower path.`);
  // Unreadable files also give code 2, but no message.
  if (code === 2 && complaint && !/no files were searched/i.test(complaint)) throw new Error(complaint.trim());
  return true;
}
