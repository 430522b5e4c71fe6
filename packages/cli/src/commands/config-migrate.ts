import { describeProblems, printable } from "@omo/config";
import { type Migration, migrateConfig } from "@omo/config/migrate";
import type { Command } from "../command.ts";

export function describeMigration(
  { source, target, failure, added, kept, problems }: Migration,
  dryRun: boolean,
): string {
  const lines = [
    failure
      ? `Cannot import ${source}: ${failure}.`
      : `${dryRun ? "Would import" : "Imported"} ${source} into ${target}`,
    added.length > 0 && `  Added: ${added.join(", ")}`,
    kept.length > 0 && `  Already set otherwise, and kept: ${kept.join(", ")}`,
  ].flatMap((line) => (line ? [printable(line)] : []));
  const reported = describeProblems(problems, { all: true })?.split("\n") ?? [];
  return [...lines, ...reported.map((line) => `  ${line}`)].join("\n");
}

export const command: Command = {
  options: {
    "dry-run": { type: "boolean", description: "Say what would change, and write nothing" },
    json: { type: "boolean", description: "Print JSON" },
  },
  run({ values }, context): number {
    const dryRun = Boolean(values["dry-run"]);
    const migrations = migrateConfig(context.config().legacy, { dryRun, edited: true });
    const described = migrations.map((migration) => describeMigration(migration, dryRun));
    if (values.json) context.printJson(migrations.map(({ text: _text, ...migration }) => migration));
    else context.print(described.join("\n\n") || "Nothing to import.");
    return migrations.some(({ failure }) => failure) ? 1 : 0;
  },
};
