import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

const TIME_LIMIT_MS = 60_000;
const KEPT_COMPLAINT = 2000;
// The user's own ripgrep settings would change the output.
const ALWAYS = ["--no-config", "--no-messages", "--hidden", "--glob=!.git", "--null"];

export interface RipgrepRun {
  cwd: string;
  signal?: AbortSignal;
  /** Matches one record of the output. It must be sticky. */
  record: RegExp;
  /** Return false when enough has been seen. */
  take(record: RegExpExecArray): boolean;
}

const inRepository = (folder: string): boolean =>
  existsSync(join(folder, ".git")) || (dirname(folder) !== folder && inRepository(dirname(folder)));

function ignoring(folder: string): string[] {
  // The project ignores `dist`, which in an installed package is all that there is to read.
  if (/[\\/](node_modules|site-packages)([\\/]|$)/.test(folder)) return ["--no-ignore"];
  // Inside a repository this flag would also apply the `.gitignore` of a home folder above it.
  return inRepository(folder) ? [] : ["--no-require-git"];
}

/** Streams ripgrep's output, and says whether it ran to its end. */
export async function ripgrep(args: readonly string[], { cwd, signal, record, take }: RipgrepRun): Promise<boolean> {
  const { rgPath } = await import("@vscode/ripgrep");
  signal?.throwIfAborted();
  const child = spawn(rgPath, [...ALWAYS, ...ignoring(cwd), ...args], {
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
    complaint = (complaint + text).slice(0, KEPT_COMPLAINT);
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
