import { readFileSync } from "node:fs";
import { uptime } from "node:os";
import { hasEnded, type TaskRecord } from "./record.ts";

type ProcessMark = TaskRecord["process"];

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

export function ownProcess(): ProcessMark {
  return { pid: process.pid, started: procStat(process.pid).started };
}

function isRunning({ process: { pid, started }, createdAt }: TaskRecord): boolean {
  const found = procStat(pid);
  if (found.started && started) return found.state !== "Z" && found.started === started;
  if (createdAt < Date.now() - uptime() * 1000 - CLOCK_SLACK_MS) return false;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A stored record as it stands now: a killed process cannot write down that it was interrupted. */
export function asItStands(record: TaskRecord): TaskRecord {
  if (hasEnded(record) || isRunning(record)) return record;
  return { ...record, status: "interrupted", error: "Its process ended.", tool: undefined };
}
