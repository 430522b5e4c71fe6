import { writeFileSync as writeAll } from "node:fs";
import { writeFileSync } from "atomically";

/** The file gets all of the text or keeps its own. Its owner and any link to it stay, as does its mode unless one is given. */
export function writeAtomically(file: string, text: string, options: { mode?: number; fsync?: boolean } = {}): void {
  // The library writes once and ignores a short count, which on a full disk would put half a file in place.
  writeFileSync(file, undefined, { ...options, tmpCreated: (temporary) => writeAll(temporary, text) });
}
