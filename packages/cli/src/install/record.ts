import { existsSync } from "node:fs";
import { join } from "node:path";
import { defineStore, errorMessage, omoHome, type Store } from "@omo/core";
import * as z from "zod";
import type { Context } from "../command.ts";
import type { Installer } from "./installer.ts";
import { PLATFORMS } from "./platforms.ts";

const schema = z.object({
  receipt: z.unknown().optional(),
  /** What was added to the user's omo config, in order. */
  settings: z.array(
    z.object({ file: z.string(), path: z.array(z.string()), value: z.unknown(), madeFile: z.boolean().optional() }),
  ),
  /** That config's text around the import of `sources`. Without `before`, the import made the file. */
  imported: z
    .object({ file: z.string(), sources: z.array(z.string()), before: z.string().optional(), after: z.string() })
    .optional(),
});

export type InstallRecord = z.infer<typeof schema>;

export const records: Store<InstallRecord> = defineStore(1, schema);

/** Where an edition's package is kept, and the record of its install. */
export function installPlaces(home: string, id: string): { folder: string; record: string } {
  const folder = join(omoHome(home), "editions", id);
  return { folder, record: `${folder}.json` };
}

export const isInstalled = (home: string, id: string): boolean =>
  Object.values(installPlaces(home, id)).some(existsSync);

export function readRecord({ home, edition }: Context, installer: Installer): InstallRecord | undefined {
  const file = installPlaces(home, edition.id).record;
  try {
    const record = records.read(file);
    return record && { ...record, receipt: installer.receipt.parse(record.receipt) };
  } catch (error) {
    if (errorMessage(error).includes("newer omo")) throw error;
    throw new Error(`${file} is damaged. Delete it; uninstall then cannot restore the settings that install changed.`);
  }
}

/** The plugins share the user's omo config, so whichever is uninstalled last takes back what they both rely on. */
export function otherRecords({ home, edition }: Context): InstallRecord[] {
  return PLATFORMS.filter((id) => id !== edition.id).flatMap((id) => {
    try {
      return records.read(installPlaces(home, id).record) ?? [];
    } catch {
      // Its own edition reports it.
      return { settings: [] };
    }
  });
}
