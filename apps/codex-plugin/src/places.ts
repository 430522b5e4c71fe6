import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };

export const SERVER_NAME = "omo";
export const MARKETPLACE = "omo";
/** Its plugin is named `omo` too, since that name is what the picker puts before each entry. */
export const PICKER_MARKETPLACE = "omo-picker";
export const MARKETPLACES = [MARKETPLACE, PICKER_MARKETPLACE];
export const pluginIn = (marketplace: string): string => `omo@${marketplace}`;
export const PLUGIN_ID = pluginIn(MARKETPLACE);
export const PLUGIN_IDS = MARKETPLACES.map(pluginIn);

export function codexHome(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.CODEX_HOME || join(homedir(), ".codex"));
}

function projectFolders(folder: string): string[] {
  const isTop = existsSync(join(folder, ".git")) || dirname(folder) === folder;
  return [join(folder, ".codex"), ...(isTop ? [] : projectFolders(dirname(folder)))];
}

const systemFolder = (): string =>
  process.platform === "win32" ? join(process.env.ProgramData ?? "C:\\ProgramData", "OpenAI", "Codex") : "/etc/codex";

/** Where Codex may take settings from, whether or not it trusts the project. Fit only for finding restrictions. */
export const configFolders = (cwd: string): string[] => [
  ...new Set([systemFolder(), codexHome(), ...projectFolders(cwd)]),
];

/** The bundle is flat, so every part of it finds the others here. */
export function bundleFolder(): string {
  return dirname(fileURLToPath(import.meta.url));
}

export const release = (): { version: string; folder: string } => ({
  version: manifest.version,
  folder: dirname(bundleFolder()),
});
