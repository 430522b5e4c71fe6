import { join } from "node:path";
import { realPath, routeTo, statOf } from "./paths.ts";
import type { FileUse } from "./shell/effects.ts";

/** Whether a real path is in something that the agent made in a temporary folder, or is about to make there. */
export type IsScratch = (real: string, kind: FileUse["kind"]) => boolean;

/** What was there before is somebody else's, and what the agent writes there it has already seen. */
export function trackScratch(temporaryFolders: readonly string[]): IsScratch {
  const made = new Set<string>();
  return (real, kind) =>
    temporaryFolders.some((given) => {
      const folder = realPath(given);
      const [name] = routeTo(real, folder)?.split("/") ?? [];
      if (!name) return false;
      const entry = join(folder, name);
      const stats = statOf(entry);
      if (stats) return made.has(entry) && stats.uid === (process.getuid?.() ?? stats.uid);
      if (kind === "write" || kind === "folder") made.add(entry);
      // Removing what is not there does no harm, but gives no claim to what somebody puts there later.
      return kind === "edit" || made.has(entry);
    });
}
