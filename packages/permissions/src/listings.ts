import { readdirSync, statfsSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { orUndefined, realPath, statOf } from "./paths.ts";

const MAX_FOLDERS = 20_000;
const NOT_WALKED = [".git", "node_modules"];
/** Longer than a tick of any file system's clock, within which a second change would leave no trace. */
const SETTLED_MS = 3000;
const FUSE = 0x65735546;
/** Up to this many paths, asking about each is quicker than listing its folder. */
const FEW_PATHS = 32;

/** The names in a folder. */
export interface Listing {
  folders: string[];
  files: string[];
  links: string[];
  /** Those of files and links in one text, to rule them all out with one search. */
  leaves: string;
}

export type List = (folder: string) => Listing;

export function listFolder(folder: string): Listing {
  const listing: Listing = { folders: [], files: [], links: [], leaves: "" };
  for (const entry of orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    listing[entry.isDirectory() ? "folders" : entry.isSymbolicLink() ? "links" : "files"].push(entry.name);
  }
  listing.leaves = listing.files.concat(listing.links).join("/");
  return listing;
}

/** Reads a folder again only when it has changed, which takes a fifth of the time to find out. */
export function rememberListings(): List {
  const known = new Map<string, { changed: number; listing: Listing }>();
  const devices = new Map<number, boolean>();

  /** FAT under Windows, and cloud drives, do not date a folder's changes. */
  function datesChanges(folder: string, device: number): boolean {
    if (!devices.has(device)) {
      devices.set(device, process.platform !== "win32" && orUndefined(() => statfsSync(folder).type) !== FUSE);
    }
    return devices.get(device) === true;
  }

  return (folder) => {
    const stats = statOf(folder);
    if (!stats?.isDirectory()) return { folders: [], files: [], links: [], leaves: "" };
    const key = `${stats.dev} ${stats.ino}`;
    const last = known.get(key);
    if (last?.changed === stats.ctimeMs) return last.listing;
    const isSettled = Date.now() - stats.ctimeMs > SETTLED_MS;
    const listing = listFolder(folder);
    if (known.size > 2 * MAX_FOLDERS) known.clear();
    if (isSettled && Number.isSafeInteger(stats.ino) && datesChanges(folder, stats.dev)) {
      known.set(key, { changed: stats.ctimeMs, listing });
    }
    return listing;
  };
}

const child = (folder: string, name: string): string => (folder.endsWith(sep) ? folder + name : folder + sep + name);

export interface Reach {
  reaches(name: string, isFolder: boolean): boolean;
  /** Whether a path is wanted. What holds of a path must hold of any text that contains it. */
  matters(text: string): boolean;
}

/** The files that a recursive command reaches, the nearest first. */
export function* filesBelow(top: string, list: List, { reaches, matters }: Reach): Generator<string> {
  const queue = [top];
  for (const folder of queue) {
    const { folders, files, links, leaves } = list(folder);
    for (const name of matters(`${folder}/${leaves}`) ? files.concat(links) : []) {
      const path = child(folder, name);
      if (matters(path) && !NOT_WALKED.includes(name) && reaches(name, false)) yield path;
    }
    for (const name of folders) {
      if (queue.length < MAX_FOLDERS && !NOT_WALKED.includes(name) && reaches(name, true)) {
        queue.push(child(folder, name));
      }
    }
  }
}

/** Where a path leads. */
export interface Target {
  real: string;
  /** False when it is known not to be. */
  mayBeFolder: boolean;
}

/** Follows the paths of one call, where a glob may name thousands in a few folders. */
export function pathFollower(list: List): (path: string) => Target {
  const parents = new Map<string, { real: string; files: Set<string>; folders: Set<string> }>();
  let count = 0;

  function follow(path: string): Target {
    const [folder, name] = [dirname(path), basename(path)];
    if (count <= FEW_PATHS || folder === path) return { real: realPath(path), mayBeFolder: true };
    let parent = parents.get(folder);
    if (!parent) {
      const { files, folders } = list(folder);
      parent = { real: follow(folder).real, files: new Set(files), folders: new Set(folders) };
      parents.set(folder, parent);
    }
    const isFile = parent.files.has(name);
    return {
      real: isFile || parent.folders.has(name) ? child(parent.real, name) : realPath(path),
      mayBeFolder: !isFile,
    };
  }

  return (path) => {
    count++;
    return follow(path);
  };
}
