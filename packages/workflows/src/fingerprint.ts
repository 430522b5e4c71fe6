import type { Stats } from "node:fs";
import { relative } from "node:path";
import { isInside } from "@omo/core";

/** Far above a real project; it keeps a session in a home folder from reading the whole disk. */
const MAX_FILES = 200_000;

/** Changes when a file that git would not ignore changes, by whatever tool. `except` is a folder to pass over. */
export async function fingerprint(root: string, except: readonly string[]): Promise<string> {
  const { convertPathToPattern, globbyStream } = await import("globby");
  const inside = except.filter((folder) => isInside(folder, root)).map((folder) => relative(root, folder));
  const stream = globbyStream("**", {
    cwd: root,
    dot: true,
    stats: true,
    gitignore: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: [
      "**/.git/**",
      "**/node_modules/**",
      ...inside.map((path) => `${path ? `${convertPathToPattern(path)}/` : ""}*.{loop,plan,until}.json`),
    ],
  });
  // A sum, because files come in no fixed order.
  let [files, sum] = [0, 0n];
  for await (const entry of stream) {
    const { ctimeMs, size } = (entry as unknown as { stats: Stats }).stats;
    sum += BigInt(Math.round(ctimeMs * 1000) + size);
    if (++files >= MAX_FILES) break;
  }
  return `${files}:${sum}`;
}
