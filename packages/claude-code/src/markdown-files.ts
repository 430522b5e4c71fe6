import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { errorMessage } from "@omo/core";

export interface MarkdownFile {
  file: string;
  /** The folders that lead to it, then its name without `.md`. */
  steps: string[];
  /** It, or a folder on the way, is a link. */
  linked: boolean;
}

const MAX_DEPTH = 8;
const PASSED_OVER = /^\.|^node_modules$|^(?:README|AGENTS|CLAUDE)\.md$/;

/** The Markdown files in and below a folder, or the one that the path names. A linked folder is visited once. */
export function markdownFiles(top: string, report: (file: string, message: string) => void): MarkdownFile[] {
  const visited = new Set<string>();

  function inFolder(folder: string, steps: string[], linked: boolean): MarkdownFile[] {
    if (visited.size === visited.add(realpathSync.native(folder)).size) return [];
    if (steps.length > MAX_DEPTH) throw new Error(`it lies more than ${MAX_DEPTH} folders deep`);
    return (
      readdirSync(folder, { withFileTypes: true })
        .filter(({ name }) => !PASSED_OVER.test(name))
        // Links come last, so that a folder which is also linked to keeps its own name.
        .sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()) || (a.name < b.name ? -1 : 1))
        .flatMap((entry) => at(join(folder, entry.name), [...steps, entry.name], linked || entry.isSymbolicLink()))
    );
  }

  function at(path: string, steps: string[], linked: boolean): MarkdownFile[] {
    const name = /^(.+)\.md$/i.exec(basename(path))?.[1];
    if (name) return [{ file: path, steps: [...steps.slice(0, -1), name], linked }];
    try {
      return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? inFolder(path, steps, linked) : [];
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOTDIR") report(path, `Not read: ${errorMessage(error)}.`);
      return [];
    }
  }

  return at(top, [], false);
}
