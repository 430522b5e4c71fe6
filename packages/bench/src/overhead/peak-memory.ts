import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Running } from "@omo/testkit";

const SAMPLE_MS = 10;

/** Processes of one program share the pages of its file, so `mapped` holds those once for each program. */
function ownKilobytes(pid: string, mapped: Map<string, number>, parentCommand?: string): number {
  const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");
  try {
    const command = read("cmdline");
    // Between fork and exec a child shows its parent's memory.
    const status = command === parentCommand ? "" : read("status");
    const field = (name: string): number => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1] ?? 0);
    const program = readlinkSync(`/proc/${pid}/exe`);
    mapped.set(program, Math.max(mapped.get(program) ?? 0, field("RssFile")));
    const children = readdirSync(`/proc/${pid}/task`).flatMap((id) => read(`task/${id}/children`).match(/\d+/g) ?? []);
    return children.reduce(
      (sum, child) => sum + ownKilobytes(child, mapped, command),
      field("VmRSS") - field("RssFile"),
    );
  } catch {
    // It ended while it was being read.
    return 0;
  }
}

function treeKilobytes(pid: string): number {
  const mapped = new Map<string, number>();
  const own = ownKilobytes(pid, mapped);
  return [...mapped.values()].reduce((sum, kilobytes) => sum + kilobytes, own);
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
