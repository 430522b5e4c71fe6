import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";

const MAX_FOLDERS = 20_000;
const NOT_WALKED = [".git", "node_modules"];

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The files that a recursive command reaches, the nearest first. */
export function* filesBelow(top: string, reaches: (name: string, isFolder: boolean) => boolean): Generator<string> {
  const folders = [top];
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (NOT_WALKED.includes(entry.name) || !reaches(entry.name, entry.isDirectory())) continue;
      if (!entry.isDirectory()) yield join(folder, entry.name);
      else if (folders.length < MAX_FOLDERS) folders.push(join(folder, entry.name));
    }
  }
}
