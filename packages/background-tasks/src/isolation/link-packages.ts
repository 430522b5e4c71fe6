import { copyFile, mkdir, readdir, readlink, symlink } from "node:fs/promises";
import { join, posix, relative, resolve } from "node:path";
import { isInside } from "@omo/core";
import { foldersAbove, lstatIfThere } from "./list-files.ts";

const isGroup = (name: string): boolean => name.startsWith("@") || name === ".bin" || name === ".pnpm";

/**
 * Lends a copy the project's installed packages, so that its tests run. Each package is linked on its own: an install
 * in the copy then replaces links, and a workspace's links to its own packages lead to the copy's.
 * Returns the `node_modules` folders that it made.
 */
export async function linkPackages(top: string, copy: string, files: readonly string[]): Promise<string[]> {
  async function linkTarget(link: string): Promise<string> {
    const target = resolve(link, "..", await readlink(link));
    return isInside(target, top) ? join(copy, relative(top, target)) : target;
  }

  async function mirror(folder: string, nested: boolean): Promise<void> {
    await mkdir(join(copy, folder));
    const entries = await readdir(join(top, folder), { withFileTypes: true });
    const made = entries.map(async (entry) => {
      const [from, to] = [join(top, folder, entry.name), join(copy, folder, entry.name)];
      if (!nested && entry.isDirectory() && isGroup(entry.name)) return mirror(join(folder, entry.name), true);
      // The rest are caches and a package manager's notes on the original.
      if (entry.name.startsWith(".")) return;
      if (entry.isFile()) return copyFile(from, to);
      return symlink(entry.isSymbolicLink() ? await linkTarget(from) : from, to, "junction");
    });
    await Promise.all(made);
  }

  const copied = new Set(files.filter((file) => file.includes("node_modules/")).flatMap(foldersAbove));
  const linked: string[] = [];
  for (const manifest of files.filter((file) => posix.basename(file) === "package.json")) {
    const folder = posix.join(posix.dirname(manifest), "node_modules");
    if (copied.has(folder) || !lstatIfThere(join(top, folder))?.isDirectory()) continue;
    await mirror(folder, false);
    linked.push(folder);
  }
  return linked;
}
