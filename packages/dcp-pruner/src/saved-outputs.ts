import { createHash } from "node:crypto";
import { mkdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { join } from "node:path";

/** Saves texts in a folder that only the user can read. Each is named for its content, so its path never changes. */
export function outputSaver(folder: string): (text: string) => string {
  return (text) => {
    const bytes = Buffer.from(text);
    const path = join(folder, `${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}.txt`);
    const now = new Date();
    if (statSync(path, { throwIfNoEntry: false })?.size === bytes.length) utimesSync(path, now, now);
    else {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(path, bytes, { mode: 0o600 });
    }
    return path;
  };
}

/** Deletes the files of a folder that have not been written for so many days. */
export async function removeOlder(folder: string, days: number): Promise<void> {
  const oldest = Date.now() - days * 86_400_000;
  for (const name of await readdir(folder).catch(() => [])) {
    // Another process may be doing the same.
    const stats = await lstat(join(folder, name)).catch(() => undefined);
    if (stats?.isFile() && stats.mtimeMs < oldest) await rm(join(folder, name), { force: true });
  }
}
