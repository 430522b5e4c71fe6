import type { LoadOptions } from "./config.ts";
import { describeProblems, printable } from "./describe-problems.ts";
import { type LoadExtras, type LoadedConfig, loadConfig } from "./load.ts";
import type { Migration } from "./migrate/migrate.ts";
import { problemsToTell } from "./told.ts";
import { describeUntrusted } from "./trust.ts";

function describeMigration({ source, target, failure }: Migration): string {
  return printable(
    failure
      ? `${source} is read where it is, and not imported yet: ${failure}.`
      : `Imported ${source} into ${target}. Make further changes there.`,
  );
}

/** Loads the config for a session, importing a legacy file on the first start. `notice` is for the user. */
export async function startConfig(
  options: LoadOptions,
  extras?: LoadExtras,
): Promise<LoadedConfig & { notice?: string }> {
  const loaded = loadConfig(options, extras);
  const pending = loaded.legacy.some(({ state }) => state === "pending");
  const migrations = pending ? (await import("./migrate/migrate.ts")).migrateConfig(loaded.legacy) : [];
  const lines = [
    ...migrations.map(describeMigration),
    // From before the import, which leaves the bad values behind: this is the one time that they are named.
    describeProblems(problemsToTell(loaded), { all: migrations.some(({ text }) => text) }),
    describeUntrusted(loaded.trust.items().filter(({ trusted }) => !trusted)),
  ];
  const current = migrations.some(({ failure }) => !failure) ? loadConfig(options, extras) : loaded;
  return { ...current, notice: lines.filter(Boolean).join("\n") || undefined };
}
