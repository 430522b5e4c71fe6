import { existsSync, lstatSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fields, type Git, gitIn } from "./git.ts";

/** Files are looked at in turns this long, since a promise for each would cost four times as much. */
const PER_TURN = 256;

export function lstatIfThere(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOTDIR") throw error;
    return undefined;
  }
}

export function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === "." ? [] : [parent, ...foldersAbove(parent)];
}

/** The files on disk that are tracked or not ignored, with those of submodules and nested repositories. */
export async function listFiles(top: string, git: Git = gitIn(top)): Promise<string[]> {
  const names = [...new Set(fields(await git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])))];
  const files: string[] = [];
  for (const [index, name] of names.entries()) {
    if (index % PER_TURN === 0) await setImmediate();
    const stats = lstatIfThere(join(top, name));
    if (stats?.isFile() || stats?.isSymbolicLink()) files.push(name);
    // In a submodule whose `.git` is no repository, git lists the submodule itself.
    else if (stats?.isDirectory() && name !== "./" && existsSync(join(top, name, ".git"))) {
      for (const inner of await listFiles(join(top, name))) files.push(posix.join(name, inner));
    }
  }
  // A tracked folder that became a link still has its old files in the index.
  const listed = new Set(files);
  return [...listed].filter((name) => !foldersAbove(name).some((folder) => listed.has(folder))).sort();
}
