import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { defineStore, type Store } from "@omo/core";
import * as z from "zod";

/** The copy of an edition that is running. */
export interface Release {
  version: string;
  /** Its package's folder. */
  folder: string;
  /** The script with the subcommands, for an edition that brings no `omo` command. */
  cli?: string;
}

/** What to type to run a script, in a POSIX shell or on Windows. */
export function nodeCommand(script: string): string {
  if (/^[\w@+:./-]+$/.test(script)) return `node ${script}`;
  return `node "${sep === "/" ? script.replace(/[\\"$`]/g, "\\$&") : script}"`;
}

/** Adds to a notice that names a subcommand how to run it, where `omo` is missing or another edition. */
export function withCommandHint(notice: string, release: Release | undefined): string {
  if (!release?.cli || !notice.includes("`omo ")) return notice;
  return `${notice}\nHere, \`omo\` stands for \`${nodeCommand(release.cli)}\`.`;
}

/** For a copy that no lockfile describes: `{ "version": 1, "resolved": "<as in an npm lockfile>" }`. */
export const SOURCE_FILE = "install-source.json";

const sourceStore = (): Store<{ resolved: string }> => defineStore(1, z.object({ resolved: z.string() }));

/** Lets a copy of a package know where the package came from. */
export function copyInstallSource(from: string, to: string): void {
  const resolved = installSource(from);
  if (resolved) sourceStore().write(join(to, SOURCE_FILE), { resolved });
  else rmSync(join(to, SOURCE_FILE), { force: true });
}

/** Where a package came from, as npm's `resolved` says it. Undefined for a checkout, or when nothing recorded it. */
export function installSource(folder: string): string | undefined {
  const recorded = sourceStore().read(join(folder, SOURCE_FILE));
  const modules = folder.indexOf(`${sep}node_modules${sep}`);
  if (recorded || modules < 0) return recorded?.resolved;
  const top = folder.slice(0, modules);
  const lockfile = join(top, "node_modules", ".package-lock.json");
  if (!existsSync(lockfile)) return undefined;
  return JSON.parse(readFileSync(lockfile, "utf8")).packages?.[relative(top, folder).replaceAll(sep, "/")]?.resolved;
}
