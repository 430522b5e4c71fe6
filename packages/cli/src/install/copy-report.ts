import type { Check, Context } from "../command.ts";
import { outdatedFiles } from "./archive.ts";
import { installPlaces, isInstalled, readRecord } from "./record.ts";

/** Whether what `install` left is readable, whole and of this build. */
export function checkCopy(context: Context): Check[] {
  const { edition, home } = context;
  if (!edition.installer || !isInstalled(home, edition.id)) return [];
  readRecord(context, edition.installer);
  const { folder } = installPlaces(home, edition.id);
  if (outdatedFiles(edition.id, edition, folder).length === 0) return [{ name: "copy", status: "ok", message: folder }];
  const message = `${folder} is damaged, or holds another build than this program`;
  return [{ name: "copy", status: "warn", message, details: ["To replace it with this one, run `omo install`."] }];
}
