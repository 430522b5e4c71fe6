import { execFileSync } from "node:child_process";

function table() {
  const lines = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .trim()
    .split("\n");
  const rows = lines.map((line) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(line));
  return rows.flatMap((row) =>
    row && !row[3].startsWith("Z") ? [{ pid: +row[1], parent: +row[2], args: row[4] }] : [],
  );
}

export function descendantsOf(pid, all = table()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

export const survivors = (processes) => table().filter(({ pid }) => processes.some((each) => each.pid === pid));
