import { readdir } from "node:fs/promises";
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

  async function salvageAll(): Promise<void> {
    const names = await readdir(store.folder).catch(() => []);
    for (const name of names.filter((each) => each.endsWith(".checkout"))) {
      const { salvage } = await import("../isolation/run-isolated.ts");
      await salvage(join(store.folder, name), tasks).catch(report);
    }
  }

  const salvaged = salvageAll().catch(report);
  return { salvaged, done: salvaged.then(store.expire).catch(report) };
}
