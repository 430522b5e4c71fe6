import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { errorMessage } from "@omo/core";
import type { Arguments, Context, Edition } from "../command.ts";
import { createContext } from "../context.ts";
import { unpackPlugin } from "./archive.ts";
import type { Installer } from "./installer.ts";

/** The editions that are plugins, with their hosts' names. */
export const HOSTS = { opencode: "OpenCode", codex: "Codex" } as const;
export type Platform = keyof typeof HOSTS;
export const PLATFORMS = Object.keys(HOSTS) as Platform[];

/** Those that `--platform` names. Without it a plugin means itself, and the standalone none. */
export function chosenPlatforms({ values }: Arguments, { edition }: Context): Platform[] {
  const given = values.platform?.toString().toLowerCase();
  const chosen = PLATFORMS.filter((id) => given === "both" || id === (given ?? edition.id));
  if (given === undefined || chosen.length > 0) return chosen;
  throw new Error(`--platform takes opencode, codex or both, not "${values.platform}".`);
}

/** Works as that edition would. Another one than ours is loaded from a temporary copy. */
export async function asPlatform<Result>(
  id: Platform,
  context: Context,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { edition: own } = context;
  if (id === own.id) return work(createContext(own, context));
  const folder = mkdtempSync(join(tmpdir(), "omo-plugin-"));
  try {
    unpackPlugin(id, own, folder);
    const guest: { edition: Edition } = await import(pathToFileURL(join(folder, "dist", "edition.js")).href);
    return await work(createContext({ ...guest.edition, package: own.package }, context, own));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Returns the exit code. A failure on one host does not keep the work from the other. */
export async function onEachHost(
  platforms: readonly Platform[],
  context: Context,
  work: (installer: Installer, context: Context, host: string) => Promise<void>,
): Promise<number> {
  let code = 0;
  for (const [index, id] of platforms.entries()) {
    if (index > 0) context.print("");
    await asPlatform(id, context, (its) => work(its.edition.installer as Installer, its, HOSTS[id])).catch((error) => {
      if (error.name === "AbortError") throw error;
      context.warn(`Stopped for ${HOSTS[id]}: ${errorMessage(error).trim()}`);
      code = 1;
    });
  }
  return code;
}
