import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const SERVER_NAME = "omo";
export const MARKETPLACE = "omo";
export const PLUGIN_ID = `omo@${MARKETPLACE}`;

export function codexHome(): string {
  return resolve(process.env.CODEX_HOME || join(homedir(), ".codex"));
}

/** The bundle is flat, so every part of it finds the others here. */
export function bundleFolder(): string {
  return dirname(fileURLToPath(import.meta.url));
}
