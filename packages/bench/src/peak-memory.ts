import { readdirSync, readFileSync } from "node:fs";
import type { Started } from "@omo/testkit";

const SAMPLE_MS = 10;

function treeKilobytes(pid: string): number {
  try {
    const own = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + treeKilobytes(child), own);
  } catch {
    // It ended while it was being read.
    return 0;
  }
}

/** The most that a process and its descendants held together, in MB. Undefined without Linux's `/proc`. */
export async function peakMemory({ process: { pid }, exited }: Started): Promise<number | undefined> {
  let peak = 0;
  let previous = 0;
  const sampler = setInterval(() => {
    const sample = treeKilobytes(String(pid));
    // Between fork and exec a child shows its parent's memory, so a figure counts only when it lasts two samples.
    peak = Math.max(peak, Math.min(sample, previous));
    previous = sample;
  }, SAMPLE_MS);
  await exited.finally(() => clearInterval(sampler));
  return peak / 1024 || undefined;
}
