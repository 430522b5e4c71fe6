import { type Dirent, readdirSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";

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

export interface TrackedFiles {
  /** As of the last look. */
  paths(): string[];
  /** Looks again. Watchers report late, and a request must not overtake them. */
  changes(): DiskChange[];
}

export function trackFiles(root: string, wanted: (name: string) => boolean): TrackedFiles {
  const scan = (): Map<string, number | undefined> =>
    new Map(sourceFiles(root, wanted).map((path) => [path, stampOf(path)]));
  let stamps = scan();
  function changes(): DiskChange[] {
    const old = stamps;
    stamps = scan();
    const found: DiskChange[] = [];
    for (const [path, stamp] of stamps) {
      if (old.get(path) !== stamp) found.push({ path, kind: old.has(path) ? "changed" : "created" });
      old.delete(path);
    }
    for (const path of old.keys()) found.push({ path, kind: "deleted" });
    return found;
  }
  return { paths: () => [...stamps.keys()], changes };
}

/** The folders in which installing a package for Node or Python leaves a mark. */
export function dependencyFolders(workspace: string, pythons: readonly string[]): string[] {
  const environments = [
    join(workspace, ".venv"),
    join(workspace, "venv"),
    ...pythons.map((path) => dirname(dirname(path))),
  ];
  return [
    ...["", "@types", ".package-lock.json", ".modules.yaml"].map((name) => join(workspace, "node_modules", name)),
    ...environments.flatMap((folder) => [
      join(folder, "Lib/site-packages"),
      ...entriesOf(join(folder, "lib")).flatMap(({ name }) =>
        name.startsWith("python") ? join(folder, "lib", name, "site-packages") : [],
      ),
    ]),
  ];
}
