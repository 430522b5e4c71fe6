import type { LoadOptions } from "./config.ts";
import { parseJsonc } from "./jsonc.ts";
import { openCodeFiles } from "./layers/opencode-file.ts";
import { findPlaces, jsonFiles } from "./paths.ts";
import { ASKS_FIRST, type Problem } from "./problem.ts";
import { readDocument } from "./read-text.ts";

/** OpenCode's own config files that exist, each list from low to high, and the folder for a new one of the user's. */
export function openCodeConfigFiles(options: LoadOptions): { folder: string; user: string[]; project: string[] } {
  const places = findPlaces(options);
  const [folder = ""] = places.openCodeFolders;
  return {
    folder,
    user: [...jsonFiles(folder, "config"), ...openCodeFiles({ owner: "user", folder: places.home }, places)],
    project: places.folders.flatMap((place) => openCodeFiles({ owner: "project", folder: place }, places)),
  };
}

/** Another tool's file of JSON with comments, as far as it parses. Its problems do not tighten omo's permissions. */
export function readJsonFile(file: string): { data: unknown; problems: Problem[] } {
  const { data, problems } = readDocument(file, parseJsonc);
  return { data, problems: problems.map((each) => ({ ...each, message: each.message.replace(` ${ASKS_FIRST}`, "") })) };
}

/** What a file of JSON with comments holds, as far as it parses. */
export const readJsonc = (file: string): unknown => readDocument(file, parseJsonc).data;
