import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { quietFolders } from "./quiet-folders.ts";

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

interface Listing {
  files: Dirent[];
  folders: string[];
  /** Wanted or not. */
  entries: number;
}

type Wanted = (name: string) => boolean;

function listingOf(folder: string, isRoot: boolean, wanted: Wanted): Listing {
  const all = entriesOf(folder);
  const entries = !isRoot && all.some(({ name }) => CACHE_MARKS.has(name)) ? [] : all;
  return {
    files: entries.filter((entry) => !entry.isDirectory() && wanted(entry.name)),
    folders: entries
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && !NOT_SOURCE.has(entry.name))
      .map(({ name }) => folder + sep + name),
    entries: all.length,
  };
}

/** The nearest folders first. */
function walk<Found extends Omit<Listing, "files">>(
  root: string,
  look: (folder: string) => Found,
  maxEntries: number,
): Map<string, Found> {
  const found = new Map<string, Found>();
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    if (seen > maxEntries) break;
    const listing = look(folder);
    found.set(folder, listing);
    seen += listing.entries;
    for (const below of listing.folders) folders.push(below);
  }
  return found;
}

/** The wanted files below a folder, the nearest first, without hidden folders and dependencies. */
export function sourceFiles(root: string, wanted: Wanted, maxEntries = MAX_ENTRIES): string[] {
  const listings = walk(root, (folder) => listingOf(folder, folder === root, wanted), maxEntries);
  return [...listings].flatMap(([folder, { files }]) => files.map(({ name }) => folder + sep + name));
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Differs whenever the file does, even when a tool has put its modification time back. */
const stampIn = (stats: Stats | undefined): number | undefined =>
  stats && stats.ctimeMs + stats.size + (stats.ino % 2 ** 32);

export const stampOf = (path: string): number | undefined => stampIn(statsOf(path));

export interface DiskChange {
  path: string;
  kind: "created" | "changed" | "deleted";
}

export interface TrackedFiles {
  /** As of the last look. */
  paths(): string[];
  /** Looks again. With `everywhere`, also in the folders where nothing seems to have happened. */
  changes(everywhere?: boolean): Promise<DiskChange[]>;
  close(): void;
}

type Stamps = ReadonlyMap<string, number | undefined>;
type Stamped = Omit<Listing, "files"> & { stamps: Stamps };

function* differences(old: Stamps | undefined, now: Stamps | undefined): Generator<DiskChange> {
  if (old === now) return;
  for (const [path, stamp] of now ?? []) {
    if (old?.get(path) !== stamp) yield { path, kind: old?.has(path) ? "changed" : "created" };
  }
  for (const path of old?.keys() ?? []) if (!now?.has(path)) yield { path, kind: "deleted" };
}

export function trackFiles(root: string, wanted: Wanted): TrackedFiles {
  const quiet = quietFolders();
  let isClosed = false;

  function read(folder: string): Stamped {
    if (!isClosed) quiet.watch(folder);
    const { files, ...listing } = listingOf(folder, folder === root, wanted);
    const stamps = new Map<string, number | undefined>();
    for (const entry of files) {
      const path = folder + sep + entry.name;
      const stats = statsOf(path);
      stamps.set(path, stampIn(stats));
      // It can be changed by its other name, which this folder would not hear of.
      if (entry.isSymbolicLink() || stats?.nlink !== 1) quiet.forget(folder);
    }
    return { ...listing, stamps };
  }

  let known = walk(root, read, MAX_ENTRIES);
  return {
    paths: () => [...known.values()].flatMap(({ stamps }) => [...stamps.keys()]),
    async changes(everywhere): Promise<DiskChange[]> {
      await quiet.catchUp();
      const old = known;
      known = walk(
        root,
        (folder) => (!everywhere && quiet.isQuiet(folder) && old.get(folder)) || read(folder),
        MAX_ENTRIES,
      );
      const gone = [...old.keys()].filter((folder) => !known.has(folder));
      for (const folder of gone) quiet.forget(folder);
      return [...known.keys(), ...gone].flatMap((folder) => [
        ...differences(old.get(folder)?.stamps, known.get(folder)?.stamps),
      ]);
    },
    close(): void {
      isClosed = true;
      quiet.close();
    },
  };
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
