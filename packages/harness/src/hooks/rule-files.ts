import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readFrontMatter, readText } from "@omo/config";
import { errorMessage } from "@omo/core";
import picomatch from "picomatch";

export interface RuleFile {
  path: string;
  text: string;
  /** Takes a path from the folder that the rule belongs to, with forward slashes. */
  applies(file: string): boolean;
}

const MAX_DEPTH = 4;
/** A comma inside braces belongs to its glob. */
const GLOBS = /(?:\{[^{}]*\}|[^,])+/g;

function markdownIn(folder: string, depth: number): string[] {
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (/\.mdc?$/i.test(name)) return /^readme\./i.test(name) ? [] : [path];
      return depth < MAX_DEPTH && statSync(path, { throwIfNoEntry: false })?.isDirectory()
        ? markdownIn(path, depth + 1)
        : [];
    });
}

function globsOf(data: Record<string, unknown>): string[] {
  return [data.globs, data.paths, data.applyTo]
    .flat()
    .flatMap((value) => (typeof value === "string" ? (value.match(GLOBS) ?? []) : []))
    .map((glob) => glob.trim().replace(/^["']|["']$/g, ""))
    .filter(Boolean);
}

function matcher(globs: readonly string[]): RuleFile["applies"] {
  // As in .gitignore: a glob without a slash holds at any depth, and one for a folder holds for all in it.
  const widened = (glob: string): string[] => {
    const anchored = /\/./.test(glob) ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    return [anchored, `${anchored.replace(/\/$/, "")}/**`].slice(0, /\*$/.test(glob) ? 1 : 2);
  };
  const ignore = globs.filter((glob) => glob.startsWith("!")).flatMap((glob) => widened(glob.slice(1)));
  return picomatch(globs.filter((glob) => !glob.startsWith("!")).flatMap(widened), { dot: true, ignore });
}

/** `alwaysByDefault` says what a rule without globs means: Claude Code always applies it, Cursor and Copilot never. */
export function readRules(folder: string, alwaysByDefault: boolean, warn: (message: string) => void): RuleFile[] {
  return markdownIn(folder, 0).flatMap((path) => {
    try {
      const { data, body, problem } = readFrontMatter(readText(path));
      if (problem) throw new Error(problem);
      const globs = globsOf(data);
      const always = String(data.alwaysApply ?? (globs.length === 0 && alwaysByDefault)).toLowerCase() === "true";
      return [{ path, text: body, applies: always ? (): boolean => true : matcher(globs) }];
    } catch (error) {
      warn(`Skipped the rule ${path}: ${errorMessage(error)}`);
      return [];
    }
  });
}
