import { join } from "node:path";
import type { Config, LoadOptions, Permissions } from "./config.ts";
import { parseJsonc } from "./jsonc.ts";
import { findPlaces, jsonFiles } from "./paths.ts";
import type { Problem } from "./problem.ts";
import { readDocument } from "./read-text.ts";
import { type Data, mapValues } from "./records.ts";
import { settingsSchema } from "./schema/settings.ts";
import { openTrust, type Trust } from "./trust.ts";

export interface LoadedConfig {
  config: Config;
  /** The git top level, else the working folder. */
  root: string;
  home: string;
  /** Every file that was read, low to high. */
  files: string[];
  problems: Problem[];
  permissions: Permissions;
  trust: Trust;
  /** The files that give a value of `config`; none for a default. */
  sourcesOf(path: readonly string[]): string[];
}

export function loadConfig(options: LoadOptions): LoadedConfig {
  const { root, home, folders } = findPlaces(options);
  const files = [home, ...folders].flatMap((folder) => jsonFiles(join(folder, ".omo"), "omo").slice(0, 1));
  const parsed = settingsSchema.parse(Object.assign({}, ...files.map((file) => readDocument(file, parseJsonc).data)));
  const complete = (entry: Data): Data => ({ tools: {}, rules: [], source: files.at(-1), hostLoaded: false, ...entry });
  const skills = { sources: [], enable: [], disable: [], definitions: {} };
  const config = {
    ...parsed,
    skills,
    agents: mapValues(parsed.agents, complete),
    categories: mapValues(parsed.categories, complete),
  };
  return {
    config: config as unknown as Config,
    root,
    home,
    files,
    problems: [],
    permissions: { sources: [{ origin: "omo", tightenOnly: false, rules: [], agents: {} }], lost: [] },
    trust: openTrust(root, home),
    sourcesOf: () => files,
  };
}
