import { existsSync, type Stats } from "node:fs";
import { lstat } from "node:fs/promises";
import { join, posix } from "node:path";
import { fields, type Git, gitIn } from "./git.ts";

export function lstatIfThere(path: string): Promise<Stats | undefined> {
  return lstat(path).catch((error) => {
    if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
    return undefined;
  });
}

export function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === "." ? [] : [parent, ...foldersAbove(parent)];
}

const BATCH = 256;

/** The files on disk that are tracked or not ignored, with those of submodules and nested repositories. */
export async function listFiles(top: string, git: Git = gitIn(top)): Promise<string[]> {
  const names = [...new Set(fields(await git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])))];
  const files: string[] = [];

  async function add(name: string): Promise<void> {
    const stats = await lstatIfThere(join(top, name));
    if (stats?.isFile() || stats?.isSymbolicLink()) files.push(name);
    else if (stats?.isDirectory() && existsSync(join(top, name, ".git"))) {
      for (const inner of await listFiles(join(top, name))) files.push(posix.join(name, inner));
    }
  }

  for (let start = 0; start < names.length; start += BATCH)
    await Promise.all(names.slice(start, start + BATCH).map(add));
  // A tracked folder that became a link still has its old files in the index.
  const listed = new Set(files);
  return [...listed].filter((name) => !foldersAbove(name).some((folder) => listed.has(folder))).sort();
}
