import { basename, dirname, join, relative } from "node:path";
import { parseJsonc } from "../jsonc.ts";
import type { Scope } from "../layers/layer.ts";
import { jsonFiles, type Places } from "../paths.ts";
import type { Document } from "../problem.ts";
import { readDocument, readText } from "../read-text.ts";
import { valueAt } from "../records.ts";
import { digest } from "../trust.ts";

/** A config file of oh-my-openagent. */
export interface LegacyFile extends Scope {
  file: string;
  /** The `omo.jsonc` that it belongs in, which may not exist yet. */
  target: string;
  /** `edited` since it was imported. */
  state: "pending" | "imported" | "edited";
  /** Its entry in the target's `_migrations`: where it lies, and a hash of its text. */
  mark: string;
}

/** A scope's `omo.jsonc` or `omo.json`, and what it holds when it exists. */
export function readOmoFile({ folder }: Scope): { file: string; document?: Document; shadowed?: string } {
  const [file, shadowed] = jsonFiles(join(folder, ".omo"), "omo");
  if (!file) return { file: join(folder, ".omo", "omo.jsonc") };
  return { file, document: readDocument(file, parseJsonc), shadowed };
}

function hashOf(file: string): string {
  try {
    // Git may change line ends on checkout, which is no edit.
    return digest(readText(file).replaceAll("\r\n", "\n").trim()).slice(0, 12);
  } catch {
    return "unreadable";
  }
}

/** The preferred legacy file in each of a scope's folders, low to high. */
export function findLegacyFiles(scope: Scope, omo: ReturnType<typeof readOmoFile>, places: Places): LegacyFile[] {
  const { APPDATA } = places.env;
  const users = [...(APPDATA ? [join(APPDATA, "opencode")] : []), ...places.openCodeFolders];
  const folders = scope.owner === "user" ? [...new Set(users)] : [join(scope.folder, ".opencode")];
  const marks = [valueAt(omo.document?.data, ["_migrations"])].flat().map(String);
  return folders
    .flatMap((folder) => jsonFiles(folder, "oh-my-openagent", "oh-my-opencode").slice(0, 1))
    .map((file) => {
      // Marks match by folder, since oh-my-openagent renames its own file.
      const place = `${relative(scope.folder, dirname(file)).replaceAll("\\", "/")}/`;
      const hash = `@${hashOf(file)}`;
      const earlier = marks.filter((mark) => mark.startsWith(`${place}oh-my-`));
      const state =
        earlier.length === 0 ? "pending" : earlier.some((mark) => mark.endsWith(hash)) ? "imported" : "edited";
      return { ...scope, file, target: omo.file, state, mark: `${place}${basename(file)}${hash}` };
    });
}
