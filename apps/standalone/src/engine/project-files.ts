import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TrustItem } from "@omo/config";

/** What pi takes from a trusted project's `.omo`. Settings can name a shell, and packages to install. */
const LOADED = ["settings.json", "extensions", "prompts", "themes", "APPEND_SYSTEM.md"];
const MAX_DEPTH = 8;

/** One item for all of them, since pi trusts a project whole. Any change to one asks again. */
export async function projectFiles(cwd: string): Promise<TrustItem[]> {
  const folder = join(cwd, ".omo");
  if (!LOADED.some((name) => existsSync(join(folder, name)))) return [];
  const { default: glob } = await import("fast-glob");
  const patterns = LOADED.map((name) => (name.includes(".") ? name : `${name}/**`));
  const names = (await glob(patterns, { cwd: folder, dot: true, deep: MAX_DEPTH, ignore: ["**/node_modules"] })).sort();
  if (names.length === 0) return [];
  const hashOf = (name: string): string =>
    createHash("sha256")
      .update(readFileSync(join(folder, name)))
      .digest("hex");
  const runs = names.map((name) => `.omo/${name}`);
  return [{ kind: "extensions and engine settings", file: folder, runs, content: names.map(hashOf).join() }];
}
