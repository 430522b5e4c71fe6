import { join } from "node:path";
import { defineStore, omoHome, type Store } from "@omo/core";
import * as z from "zod";
import type { Context } from "../command.ts";
import type { Installer } from "./installer.ts";

const schema = z.object({
  receipt: z.unknown().optional(),
  /** What was added to the user's omo config, in order. */
  settings: z.array(
    z.object({ file: z.string(), path: z.array(z.string()), value: z.unknown(), madeFile: z.boolean().optional() }),
  ),
});

export type InstallRecord = z.infer<typeof schema>;

export const records: Store<InstallRecord> = defineStore(1, schema);

/** Where an edition's package is kept, and the record of its install. */
export function installPlaces({ home, edition }: Context): { folder: string; record: string } {
  const folder = join(omoHome(home), "editions", edition.id);
  return { folder, record: `${folder}.json` };
}

export function installerOf({ edition }: Context): Installer {
  if (edition.installer) return edition.installer;
  throw new Error("This edition has no host to be added to. For a plugin, use omo-opencode or omo-codex.");
}
