import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "@omo/core";
import type { LoadOptions } from "./config.ts";

export interface Places extends Required<LoadOptions> {
  root: string;
  /** The working folder and its ancestors below the home folder, farthest first. */
  folders: string[];
  /** Where OpenCode keeps the user's files, low to high. */
  openCodeFolders: string[];
}

/** Nearest first, without the root of the file system. */
function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [folder, ...ancestors(parent)];
}

/** The git top level, else the working folder. */
export function findProjectRoot(cwd: string): string {
  return ancestors(resolve(cwd)).find((folder) => existsSync(join(folder, ".git"))) ?? resolve(cwd);
}

export function findPlaces({ cwd, edition, home = homedir(), env = process.env }: LoadOptions): Places {
  const realHome = realPath(home);
  const chain = ancestors(resolve(cwd));
  const homeAt = chain.findIndex((folder) => realPath(folder) === realHome);
  const openCode = join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode");
  return {
    cwd,
    edition,
    home,
    env,
    root: findProjectRoot(cwd),
    folders: (homeAt < 0 ? chain : chain.slice(0, homeAt)).reverse(),
    openCodeFolders: [...new Set([openCode, resolve(env.OPENCODE_CONFIG_DIR || openCode)])],
  };
}

/** With links followed as far as the path exists. */
export function realPath(path: string): string {
  const parent = dirname(path);
  if (existsSync(path)) return realpathSync.native(path);
  return parent === path ? path : join(realPath(parent), basename(path));
}

/** Whether a path ends up outside a folder, once links are followed. */
export function leaves(folder: string, path: string): boolean {
  return !isInside(realPath(path), realPath(folder));
}

export function resolveUserPath(path: string, base: string, home: string): string {
  return /^~(?:[/\\]|$)/.test(path) ? join(home, path.slice(1)) : resolve(base, path);
}

/** Where Claude Code keeps the user's files. */
export const claudeFolder = ({ home, env }: Pick<Places, "home" | "env">): string =>
  resolveUserPath(env.CLAUDE_CONFIG_DIR || "~/.claude", ".", home);

/** The files among `<stem>.jsonc` and `<stem>.json` that exist, the preferred first. */
export function jsonFiles(folder: string, ...stems: string[]): string[] {
  if (!existsSync(folder)) return [];
  return stems
    .flatMap((stem) => [`${stem}.jsonc`, `${stem}.json`].map((name) => join(folder, name)))
    .filter(existsSync);
}
