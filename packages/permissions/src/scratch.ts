import { join } from "node:path";
import { realPath, routeTo, statOf } from "./paths.ts";

/** Whether a real path is in something that the agent made in a temporary folder, or is about to make there. */
export type IsScratch = (real: string, creates: boolean) => boolean;

/** What was there before is somebody else's, and what the agent writes there it has already seen. */
export function trackScratch(temporaryFolders: readonly string[]): IsScratch {
  const made = new Set<string>();
  return (real, creates) =>
    temporaryFolders.some((given) => {
      const folder = realPath(given);
      const [name] = routeTo(real, folder)?.split("/") ?? [];
      if (!name) return false;
      const entry = join(folder, name);
      const stats = statOf(entry);
      if (creates && !stats) made.add(entry);
      return made.has(entry) && (!stats || stats.uid === (process.getuid?.() ?? stats.uid));
    });
}
