import { join } from "node:path";
import type { LoadOptions } from "./config.ts";
import { parseJsonc } from "./jsonc.ts";
import { findPlaces, jsonFiles } from "./paths.ts";
import { readDocument } from "./read-text.ts";

/** OpenCode's own config files that exist, each list from low to high, and the folder for a new one of the user's. */
export function openCodeConfigFiles(options: LoadOptions): { folder: string; user: string[]; project: string[] } {
  const { openCodeFolders, folders } = findPlaces(options);
  const [folder = ""] = openCodeFolders;
  const filesIn = (place: string): string[] => jsonFiles(place, "opencode").reverse();
  return {
    folder,
    user: [...jsonFiles(folder, "config"), ...openCodeFolders.flatMap(filesIn)],
    project: [...folders, ...folders.map((place) => join(place, ".opencode"))].flatMap(filesIn),
  };
}

/** What a file of JSON with comments holds, as far as it parses. */
export const readJsonc = (file: string): unknown => readDocument(file, parseJsonc).data;
