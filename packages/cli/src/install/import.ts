import { existsSync, readFileSync, rmSync } from "node:fs";
import { migrateConfig } from "@omo/config/migrate";
import { writeAtomically } from "@omo/core";
import type { Context } from "../command.ts";
import { describeMigration } from "../commands/config-migrate.ts";
import type { InstallRecord } from "./record.ts";

type Imported = InstallRecord["imported"];

const textOf = (file: string): string | undefined => (existsSync(file) ? readFileSync(file, "utf8") : undefined);

/** A project's files are left for its first session. */
export function importLegacyConfig({ config, print, warn }: Context): Imported {
  const legacy = config().legacy.filter(({ owner }) => owner === "user");
  const file = legacy[0]?.target;
  if (!file) return undefined;
  const before = textOf(file);
  const migrations = migrateConfig(legacy);
  for (const migration of migrations) (migration.failure ? warn : print)(describeMigration(migration, false));
  const after = textOf(file);
  if (after === undefined || after === before) return undefined;
  return { file, sources: migrations.map(({ source }) => source), before, after };
}

/** Only while nothing can be lost: the result is untouched, and the next start of omo could import it again. */
export function takeBackImport({ file, sources, before, after }: NonNullable<Imported>, { print }: Context): void {
  if (textOf(file) !== after || !sources.every(existsSync)) return;
  if (before === undefined) rmSync(file);
  else writeAtomically(file, before);
  print(`Took the imported settings out of ${file}. They are still in ${sources.join(" and ")}.`);
}
