import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Problem } from "@omo/config";
import { openCatalogue } from "./catalogue.ts";
import { readSkill } from "./read-skill.ts";
import type { Skill } from "./skill.ts";
import type { Source } from "./sources.ts";

/** A slower update goes on in the background, and counts from the next search. */
const WAIT_MS = { cached: 2000, first: 10_000 };
const UPDATE_MS = 300_000;

export interface CatalogueScanner {
  scan(source: Source, problems: Problem[]): Promise<Skill[]>;
}

/** Each catalogue is asked once. `signal` ends the downloads. */
export function catalogueScanner(cacheFolder: string, signal: AbortSignal): CatalogueScanner {
  const updates = new Map<string, Promise<string[]>>();
  return {
    async scan({ path, prefix }, problems): Promise<Skill[]> {
      const catalogue = openCatalogue(path, cacheFolder);
      const update =
        updates.get(path) ??
        new Promise<string[]>((resolve) => {
          const late = setTimeout(resolve, WAIT_MS[catalogue.cached() ? "cached" : "first"], [
            "The catalogue is slow, so only its cached skills are used.",
          ]);
          void catalogue.refresh(AbortSignal.any([signal, AbortSignal.timeout(UPDATE_MS)])).then((failures) => {
            clearTimeout(late);
            resolve(failures);
          });
        });
      updates.set(path, update);
      // Without its login and query, which may be a key.
      const shown = path.replace(/(?<=\/\/)[^/]*@|[?#].*/g, "");
      for (const message of await update) problems.push({ kind: "notice", file: shown, key: "", message });
      return (catalogue.cached() ?? []).flatMap((file) => {
        const skill = readSkill(file, problems);
        const mcpFile = join(dirname(file), "mcp.json");
        const id = [prefix, basename(dirname(file))].filter(Boolean).join(":");
        // Whoever serves it can change it at any time, so its servers always need trust.
        return skill ? { ...skill, id, project: true, mcpFile: existsSync(mcpFile) ? mcpFile : undefined } : [];
      });
    },
  };
}
