import { type Dirent, readdirSync, statSync } from "node:fs";
import { sep } from "node:path";

const NOT_SOURCE = new Set(["node_modules", "__pycache__", "site-packages"]);
/** Caches and virtual environments say what they are. */
const CACHE_MARKS = new Set(["CACHEDIR.TAG", "pyvenv.cfg"]);
const MAX_ENTRIES = 300_000;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The wanted files below a folder, the nearest first, without hidden folders and dependencies. */
export function sourceFiles(root: string, wanted: (name: string) => boolean, maxEntries = MAX_ENTRIES): string[] {
  const files: string[] = [];
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    if (seen > maxEntries) break;
    const entries = entriesOf(folder);
    seen += entries.length;
    if (folder !== root && entries.some(({ name }) => CACHE_MARKS.has(name))) continue;
    for (const entry of entries) {
      const { name } = entry;
      if (!entry.isDirectory()) {
        if (wanted(name)) files.push(folder + sep + name);
      } else if (!name.startsWith(".") && !NOT_SOURCE.has(name)) folders.push(folder + sep + name);
    }
  }
  return files;
}

/** Differs whenever the file does, even when a tool has put its modification time back. */
export function stampOf(path: string): number | undefined {
  try {
    const { ctimeMs, size, ino } = statSync(path);
    return ctimeMs + size + (ino % 2 ** 32);
  } catch {
    return undefined;
  }
}

export interface DiskChange {
  path: string;
  kind: "created" | "changed" | "deleted";
}

/** Returns what changed since it was last called. Watchers report late, and a request must not overtake them. */
export function trackFiles(root: string, wanted: (name: string) => boolean): () => DiskChange[] {
  const scan = (): Map<string, number | undefined> =>
    new Map(sourceFiles(root, wanted).map((path) => [path, stampOf(path)]));
  let stamps = scan();
  return () => {
    const old = stamps;
    stamps = scan();
    const changes: DiskChange[] = [];
    for (const [path, stamp] of stamps) {
      if (old.get(path) !== stamp) changes.push({ path, kind: old.has(path) ? "changed" : "created" });
      old.delete(path);
    }
    for (const path of old.keys()) changes.push({ path, kind: "deleted" });
    return changes;
  };
}
