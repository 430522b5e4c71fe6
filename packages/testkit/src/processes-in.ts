import { readdirSync, readlinkSync } from "node:fs";

/** The ids of the processes that work in a folder or below it. Linux only. */
export function processesIn(folder: string): string[] {
  return readdirSync("/proc").filter((pid) => {
    try {
      return `${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`);
    } catch {
      return false;
    }
  });
}
