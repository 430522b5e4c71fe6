import { existsSync, type Stats } from "node:fs";
import { lstat } from "node:fs/promises";
import { join, posix } from "node:path";
import { inBatches } from "@omo/core";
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

/** The files on disk that are tracked or not ignored, with those of submodules and nested repositories. */
export async function listFiles(top: string, git: Git = gitIn(top)): Promise<string[]> {
  const names = [...new Set(fields(await git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])))];
  const files: string[] = [];

  async function add(name: string): Promise<void> {
    const stats = await lstatIfThere(join(top, name));
    if (stats?.isFile() || stats?.isSymbolicLink()) files.push(name);
    // In a submodule whose `.git` is no repository, git lists the submodule itself.
    else if (stats?.isDirectory() && name !== "./" && existsSync(join(top, name, ".git"))) {
      for (const inner of await listFiles(join(top, name))) files.push(posix.join(name, inner));
    }
  }

  await inBatches(names, add);
  // A tracked folder that became a link still has its old files in the index.
  const listed = new Set(files);
  return [...listed].filter((name) => !foldersAbove(name).some((folder) => listed.has(folder))).sort();
}
