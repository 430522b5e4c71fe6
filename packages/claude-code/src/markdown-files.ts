import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { leaves, realPath, type Trust } from "@omo/config";
import { errorMessage } from "@omo/core";

export interface MarkdownFile {
  file: string;
  /** The folders that lead to it, then its name without `.md`. */
  steps: string[];
}

interface Walk {
  /** A link that leads out of this folder needs trust, as an item of this kind. */
  within?: string;
  kind: string;
  trust: Pick<Trust, "allows">;
  report(file: string, message: string): void;
}

const MAX_DEPTH = 8;
const PASSED_OVER = /^\.|^node_modules$|^(?:README|AGENTS|CLAUDE)\.md$/;

/** The Markdown files in and below a folder, or the one that the path names. A linked folder is visited once. */
export function markdownFiles(top: string, { within, kind, trust, report }: Walk): MarkdownFile[] {
  const visited = new Set<string>();
  const mayFollow = (file: string): boolean =>
    !within || !leaves(within, file) || trust.allows({ kind, file, runs: [realPath(file)] });

  function inFolder(folder: string, steps: string[]): MarkdownFile[] {
    if (visited.size === visited.add(realpathSync.native(folder)).size) return [];
    if (steps.length > MAX_DEPTH) throw new Error(`it lies more than ${MAX_DEPTH} folders deep`);
    // Links come last, so that a folder which is also linked to keeps its own name.
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !PASSED_OVER.test(entry.name))
      .filter((entry) => !entry.isSymbolicLink() || mayFollow(join(folder, entry.name)))
      .sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()) || (a.name < b.name ? -1 : 1))
      .flatMap(({ name }) => at(join(folder, name), [...steps, name]));
  }

  function at(path: string, steps: string[]): MarkdownFile[] {
    const name = /^(.+)\.md$/i.exec(basename(path))?.[1];
    if (name) return [{ file: path, steps: [...steps.slice(0, -1), name] }];
    try {
      return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? inFolder(path, steps) : [];
    } catch (error) {
      report(path, `Not read: ${errorMessage(error)}.`);
      return [];
    }
  }

  return existsSync(top) && mayFollow(top) ? at(top, []) : [];
}
