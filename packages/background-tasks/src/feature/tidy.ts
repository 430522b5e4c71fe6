import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "@omo/core";
import type { FileTaskStore } from "../store.ts";
import type { Tasks } from "../tasks.ts";

/** Clears up after earlier processes. Only what depends on a crashed child's changes need wait, for `salvaged`. */
export function tidy(
  tasks: Tasks,
  store: FileTaskStore,
  onProblem: (message: string) => void,
): { salvaged: Promise<void>; done: Promise<void> } {
  const report = (error: unknown): void => onProblem(`Could not tidy ${store.folder}: ${errorMessage(error)}`);

  const listing = readdir(store.folder).catch(() => []);
  const named = async (ending: string): Promise<string[]> => (await listing).filter((name) => name.endsWith(ending));

  async function clear(): Promise<void> {
    for (const name of await named(".waste")) await rm(join(store.folder, name), { recursive: true, force: true });
    await store.expire();
  }

  async function salvageAll(): Promise<void> {
    for (const name of await named(".checkout")) {
      const { salvage } = await import("../isolation/run-isolated.ts");
      await salvage(join(store.folder, name), tasks).catch(report);
    }
  }

  const salvaged = salvageAll().catch(report);
  return { salvaged, done: salvaged.then(clear).catch(report) };
}
