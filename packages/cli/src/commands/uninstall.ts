import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { omoHome } from "@omo/core";
import type { Command, Context } from "../command.ts";
import { takeBackImport } from "../install/import.ts";
import type { Installer } from "../install/installer.ts";
import { takeBackSettings } from "../install/offers.ts";
import { chosenPlatforms, onEachHost } from "../install/platforms.ts";
import { installPlaces, isInstalled, otherRecords, readRecord } from "../install/record.ts";

export function removeCopy({ home, edition }: Context): void {
  const { folder, record } = installPlaces(home, edition.id);
  for (const path of [folder, record]) rmSync(path, { recursive: true, force: true });
  for (const parent of [dirname(folder), omoHome(home)].filter(existsSync)) {
    if (lstatSync(parent).isDirectory() && readdirSync(parent).length === 0) rmdirSync(parent);
  }
}

async function uninstall(installer: Installer, context: Context, host: string): Promise<void> {
  const { home, edition, print } = context;
  const record = readRecord(context, installer);
  const wasInstalled = isInstalled(home, edition.id);
  await installer.unregister(record?.receipt, context, installPlaces(home, edition.id).folder);
  takeBackSettings(record?.settings ?? [], context);
  if (record?.imported && otherRecords(context).length === 0) takeBackImport(record.imported, context);
  removeCopy(context);
  const kept = existsSync(omoHome(home)) ? ` What else is in ${omoHome(home)} stays.` : "";
  print(wasInstalled ? `omo is uninstalled from ${host}.${kept}` : `omo was not installed in ${host}.`);
}

export const command: Command = {
  options: {
    platform: { type: "string", value: "host", description: "opencode, codex or both; a plugin's default is its own" },
    "no-tui": { type: "boolean", description: "Ask nothing" },
  },
  async run(args, context): Promise<number> {
    const chosen = chosenPlatforms(args, context);
    if (chosen.length === 0) {
      const itself = "To remove this program itself, use `npm uninstall --global`.";
      throw new Error(`Say which host to take omo out of: --platform opencode, codex or both. ${itself}`);
    }
    // Last first, and our own files last of all, since this program may be running from them.
    const isOwn = (id: string): number => Number(id === context.edition.id);
    return onEachHost(
      chosen.toReversed().sort((a, b) => isOwn(a) - isOwn(b)),
      context,
      uninstall,
    );
  },
};
