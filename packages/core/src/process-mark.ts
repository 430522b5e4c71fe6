import { readFileSync } from "node:fs";
import { uptime } from "node:os";

/** Lets a later process tell whether the one that wrote a record is still there. */
export interface ProcessMark {
  pid: number;
  started?: string;
}

/** The boot time that `uptime` gives moves when the clock is set. */
const CLOCK_SLACK_MS = 600_000;

/** Linux tells when a process began, which sets it apart from a later one with the same id. */
function procStat(pid: number): { state?: string; started?: string } {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { state: fields[0], started: fields[19] };
  } catch {
    return {};
  }
}

export const markOf = (pid: number): ProcessMark => ({ pid, started: procStat(pid).started });

export const ownProcess = (): ProcessMark => markOf(process.pid);

/** `markedAt` is a time at which it was running. */
export function isRunning({ pid, started }: ProcessMark, markedAt: number): boolean {
  const found = procStat(pid);
  if (found.started && started) return found.state !== "Z" && found.started === started;
  if (markedAt < Date.now() - uptime() * 1000 - CLOCK_SLACK_MS) return false;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
