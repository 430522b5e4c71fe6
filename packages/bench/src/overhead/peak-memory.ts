import { readdirSync, readFileSync } from "node:fs";
import type { Running } from "@omo/testkit";

const SAMPLE_MS = 10;

function treeKilobytes(pid: string, parentCommand?: string): number {
  const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");
  try {
    const command = read("cmdline");
    // Between fork and exec a child shows its parent's memory.
    const own = command === parentCommand ? 0 : Number(/VmRSS:\s+(\d+)/.exec(read("status"))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap((id) => read(`task/${id}/children`).match(/\d+/g) ?? []);
    return children.reduce((sum, child) => sum + treeKilobytes(child, command), own);
  } catch {
    // It ended while it was being read.
    return 0;
  }
}

/** The most that a host and its descendants held together, in MB. Undefined without Linux's `/proc`. */
export async function peakMemory({ process: { pid }, done }: Running): Promise<number | undefined> {
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, treeKilobytes(String(pid)));
  }, SAMPLE_MS);
  (await done.finally(() => clearInterval(sampler))).sent("main", 0);
  return (peak * 1024) / 1e6 || undefined;
}
