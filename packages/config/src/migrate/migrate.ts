import { existsSync, statSync } from "node:fs";
import { errorMessage } from "@omo/core";
import { EDITIONS } from "../config.ts";
import { saveEdited } from "../edit.ts";
import { parseJsonc } from "../jsonc.ts";
import { noFindings } from "../layers/layer.ts";
import { cleanOmoFile } from "../layers/omo-file.ts";
import { leaves } from "../paths.ts";
import type { Document, Problem } from "../problem.ts";
import { readDocument, readText } from "../read-text.ts";
import { type Data, isRecord, own, valueAt } from "../records.ts";
import { addMissing } from "./add-missing.ts";
import { findComments } from "./comments.ts";
import type { LegacyFile } from "./legacy.ts";

export { type Addition, addMissing } from "./add-missing.ts";

export interface Migration {
  source: string;
  target: string;
  /** Why nothing was written. */
  failure?: string;
  /** Dotted keys. */
  added: string[];
  /** The keys for which the target's own value stays. */
  kept: string[];
  /** What was left out of the source, or closed. */
  problems: Problem[];
  /** The target's new text. */
  text?: string;
}

export interface MigrateOptions {
  dryRun?: boolean;
  /** Also imports the new keys of files that were edited after their import. */
  edited?: boolean;
}

function requireWhole({ file, data, problems }: Document): void {
  const broken = problems.find(({ kind }) => kind === "file");
  if (broken) throw new Error(`${file}${broken.line ? `:${broken.line}` : ""} has an error that must be fixed first`);
  if (!isRecord(data)) throw new Error(`${file} does not hold an object`);
}

/** Keeps an imported block from beating what the target sets at its top. */
function yieldTo(existing: unknown, block: unknown): void {
  if (!isRecord(existing) || !isRecord(block)) return;
  for (const [key, value] of Object.entries(block)) {
    if (isRecord(value)) yieldTo(own(existing, key), value);
    else if (own(existing, key) !== undefined && !/^disabled_|^permissions$/.test(key)) delete block[key];
  }
}

/** Through a link, an import would write outside a project, or copy the user's own settings into it. */
function requireInside({ file, target, owner, folder }: LegacyFile): void {
  const link = owner === "project" && [file, target].find((path) => leaves(folder, path));
  if (link) throw new Error(`${link} is a link that leaves the project`);
}

function write({ file, target }: LegacyFile, text: string): void {
  // The settings of a private file stay private.
  const mode = existsSync(target) ? undefined : (statSync(file).mode & 0o644) | 0o600;
  saveEdited(target, text, mode);
}

function migrateFile(legacy: LegacyFile, planned: string | undefined, dryRun: boolean): Migration {
  const { file: source, target, mark } = legacy;
  const findings = noFindings();
  const migration = { source, target, added: [], kept: [], problems: findings.problems };
  try {
    requireInside(legacy);
    const before = planned ?? (existsSync(target) ? readText(target) : "");
    const existing = parseJsonc(before, target);
    const old = readDocument(source, parseJsonc);
    requireWhole(existing);
    requireWhole(old);
    const marks = valueAt(existing.data, ["_migrations"]) ?? [];
    if (!Array.isArray(marks)) throw new Error(`"_migrations" in ${target} is not a list`);
    if (marks.includes(mark)) return migration;

    const { $schema: _schema, _migrations: _theirs, ...settings }: Data = cleanOmoFile(old, findings);
    if (findings.lost.size > 0) throw new Error(`${source} may hold a restriction that omo cannot read`);
    for (const edition of EDITIONS) yieldTo(existing.data, settings[`[${edition}]`]);
    const { text, added, kept } = addMissing(
      before,
      { ...settings, _migrations: [mark] },
      findComments(readText(source)),
    );
    requireWhole(parseJsonc(text, target));
    if (!dryRun) write(legacy, text);
    return { ...migration, text, kept, added: added.filter((key) => key !== "_migrations") };
  } catch (error) {
    return { ...migration, failure: errorMessage(error) };
  }
}

/**
 * Imports `LoadedConfig.legacy`, each file into its scope's `omo.jsonc`. The sources stay as they are.
 * Processes that do so at once need no lock: each writes the same text, atomically.
 */
export function migrateConfig(
  legacy: readonly LegacyFile[],
  { dryRun = false, edited = false }: MigrateOptions = {},
): Migration[] {
  const planned = new Map<string, string>();
  const blocked = new Map<string, string>();
  // What is in the target wins, so the highest file goes first, and the lower ones wait for it.
  return legacy
    .filter(({ state }) => state === "pending" || (edited && state === "edited"))
    .reverse()
    .map((file) => {
      const { file: source, target } = file;
      const failure = blocked.get(target);
      if (failure) return { source, target, failure, added: [], kept: [], problems: [] };
      const migration = migrateFile(file, planned.get(target), dryRun);
      if (migration.failure) blocked.set(target, migration.failure);
      if (migration.text) planned.set(target, migration.text);
      return migration;
    })
    .reverse();
}
