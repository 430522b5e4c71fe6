import { resolve } from "node:path";
import type { Action } from "./call.ts";

const HEADER = /^[^\S\n]*\*\*\* (Add File|Update File|Delete File|Move to):(.+)$/gm;

/** What a patch in the `*** Begin Patch` format of GPT models would do. */
export function patchActions(patch: string, cwd: string): Action[] {
  return Array.from(patch.matchAll(HEADER), ([, verb, path = ""]) => ({
    kind: verb === "Add File" || verb === "Move to" ? "write" : "edit",
    path: resolve(cwd, path.trim()),
  }));
}
