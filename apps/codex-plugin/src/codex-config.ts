import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { errorMessage } from "@omo/core";
import { parse } from "smol-toml";
import type { Json } from "./json-rpc.ts";
import { type LaunchFlags, launchFlags } from "./launch-flags.ts";
import { codexHome } from "./places.ts";

const isTable = (value: unknown): boolean =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** Tables merge and other values replace, as between Codex's own layers. */
export function layer(lower: Json, upper: Json): Json {
  if (!isTable(lower) || !isTable(upper)) return upper === undefined ? lower : upper;
  const keys = new Set([...Object.keys(lower), ...Object.keys(upper)]);
  return Object.fromEntries([...keys].map((key) => [key, layer(lower[key], upper[key])]));
}

/** A config file, by default in Codex's home. A missing one is empty. */
export function readCodexConfig(name = "config.toml"): Json {
  const file = resolve(codexHome(), name);
  try {
    return parse(new TextDecoder().decode(readFileSync(file)), { integersAsBigInt: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return {};
    throw new Error(`Cannot read ${file}: ${errorMessage(error)}`);
  }
}

function asTable(override: string): Json {
  const [, key = "", text = ""] = /^\s*(.*?)\s*=\s*(.*?)\s*$/s.exec(override) ?? [];
  let value: Json;
  try {
    value = parse(`value = ${text}`).value;
  } catch {
    // Codex takes what is not TOML as a string.
    value = text.replace(/^["']+|["']+$/g, "");
  }
  return key.split(".").reduceRight((inner, part) => ({ [part]: inner }), value);
}

/** What the profile and the command line add to `config.toml`. */
export function launchConfig({ profile, overrides }: LaunchFlags): Json {
  return overrides.map(asTable).reduce(layer, profile ? readCodexConfig(`${profile}.config.toml`) : {});
}

/** The config of the Codex that started this server. */
export const effectiveConfig = (): Json => layer(readCodexConfig(), launchConfig(launchFlags()));
