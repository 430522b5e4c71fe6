import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { realPath } from "@omo/config";
import { type Action, type Exchange, type Host, isInside } from "@omo/core";

const READER = /^\s*(?:cat|head|tail|nl|sed|bat)\s(.*)/;
const MOST_WORDS = 20;

/** A guess from the command's words, which is enough for hints, and never for a guard. */
function filesShownBy(command: string, cwd: string): string[] {
  return command
    .split(/[;&|\n]/)
    .flatMap((part) => READER.exec(part)?.[1]?.match(/"[^"]+"|'[^']+'|\S+/g) ?? [])
    .slice(0, MOST_WORDS)
    .map((word) => resolve(cwd, word.replace(/^["']|["']$/g, "")))
    .filter((path) => existsSync(path) && statSync(path).isFile());
}

/** The files that a call read or changed. A host without a read tool reads through its shell. */
export function touchedFiles({ actions, result }: Exchange, kinds: readonly Action["kind"][], host: Host): string[] {
  if (result.failed) return [];
  return actions.flatMap((action) => {
    if (action.kind === "shell") return host.tools.includes("read") ? [] : filesShownBy(action.command, action.cwd);
    return "path" in action && kinds.includes(action.kind) ? [action.path] : [];
  });
}

/** The file's own place under the root, whatever links led to it. None for a file outside the project. */
export function inProject(file: string, root: string): string[] {
  const [realFile, realRoot] = [realPath(file), realPath(root)];
  return isInside(realFile, realRoot) ? [join(root, relative(realRoot, realFile))] : [];
}

/** From the root down to the folder of a file that is `inProject`. */
export function foldersAbove(file: string, root: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(file); folder.length >= root.length; folder = dirname(folder)) {
    folders.unshift(folder);
    if (folder === dirname(folder)) break;
  }
  return folders;
}
