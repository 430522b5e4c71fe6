import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { realPath } from "@omo/config";
import { migrateConfig } from "@omo/config/migrate";
import { copyInstallSource } from "@omo/harness";
import type { Arguments, Command, Context, Option } from "../command.ts";
import type { InstallJob } from "../install/installer.ts";
import { offerFeatures } from "../install/offers.ts";
import { installerOf, installPlaces, records } from "../install/record.ts";
import { reloaded } from "../reloaded.ts";
import { describeMigration } from "./config-migrate.ts";

export const COMMON_OPTIONS: Record<string, Option> = {
  platform: { type: "string", description: "opencode, codex or both; each package serves its own host" },
  "no-tui": { type: "boolean", description: "Ask nothing, and take the answer to be no" },
};

/** Throws when `--platform` leaves this package nothing to do. For `both`, says what is left for the other one. */
export function otherPlatform({ values: { platform } }: Arguments, { edition }: Context): string | undefined {
  if (platform === undefined || platform === edition.id) return undefined;
  const other = edition.id === "codex" ? "opencode" : "codex";
  const pointer = `For ${other}, run the same command of omo-${other}, from the package @omo/${other}-plugin.`;
  if (platform === "both") return `That is only one of the two hosts. ${pointer}`;
  throw new Error(platform === other ? pointer : "--platform takes opencode, codex or both.");
}

/** Files of an older version stay, since a host that is running may still load them. */
function copyPackage(from: string, to: string): void {
  if (realPath(from) === realPath(to)) return;
  const { files = [] } = JSON.parse(readFileSync(join(from, "package.json"), "utf8"));
  for (const name of [...files, "package.json"].filter((file) => existsSync(join(from, file)))) {
    cpSync(join(from, name), join(to, name), { recursive: true, dereference: true });
  }
  copyInstallSource(from, to);
}

/** A project's files are left for its first session. */
function importLegacyConfig({ config, print, warn }: Context): void {
  for (const migration of migrateConfig(config().legacy.filter(({ owner }) => owner === "user"))) {
    (migration.failure ? warn : print)(describeMigration(migration, false));
  }
}

export const command: Command = {
  options: {
    ...COMMON_OPTIONS,
    switch: { type: "boolean", description: "Take oh-my-openagent out of the host; uninstall puts it back" },
    hashline: { type: "boolean", description: "Turn on edits by line anchors" },
    pruning: { type: "boolean", description: "Turn on context pruning, where the host allows it" },
  },
  editionOptions: (edition) => edition.installer?.options,
  async run(args, context): Promise<number> {
    const { values } = args;
    const { edition, print, warn } = context;
    const installer = installerOf(context);
    const left = otherPlatform(args, context);
    const { folder, record: file } = installPlaces(context);
    const record = records.read(file) ?? { receipt: undefined, settings: [] };
    const earlier = record.receipt === undefined ? undefined : installer.receipt.parse(record.receipt);
    const consent: InstallJob<unknown>["consent"] = async (question, flag) =>
      values[flag] === true || (!values["no-tui"] && (await context.confirm(question)) === true);

    const incumbent = await installer.incumbent(context);
    const question = `${incumbent} loads oh-my-openagent, whose agents clash with omo's. Switch to omo?`;
    const replaceIncumbent = incumbent !== undefined && (await consent(question, "switch"));
    const job = { folder, earlier, replaceIncumbent, values, consent };
    copyPackage(installer.packageFolder, folder);
    record.receipt = await installer.register(job, context);
    records.write(file, record);
    importLegacyConfig(context);
    for await (const setting of offerFeatures(reloaded(context, context.home), job)) {
      record.settings.push(setting);
      records.write(file, record);
    }
    if (incumbent && !replaceIncumbent) {
      warn(`${incumbent} still loads oh-my-openagent, whose agents clash with omo's. Install again with --switch.`);
    }
    print(`omo ${edition.version} is installed. Restart ${installer.host}, or check with \`${edition.name} doctor\`.`);
    if (left) warn(left);
    return left ? 1 : 0;
  },
};
