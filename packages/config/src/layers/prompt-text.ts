import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorMessage } from "@omo/core";
import { resolveUserPath } from "../paths.ts";
import { readText } from "../read-text.ts";
import type { Path } from "../records.ts";
import type { Layer } from "./layer.ts";
import { mayReach, type Reach } from "./reach.ts";

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The file's text; undefined when it is not trusted or cannot be read. */
function readPrompt(written: string, key: Path, layer: Layer, reach: Reach): string | undefined {
  const { home, root, openCodeFolders } = reach.places;
  // An imported config may still point at files beside the old one.
  const old = layer.owner === "user" ? openCodeFolders : [join(layer.folder, ".opencode")];
  const spellings = [written, decoded(written)].map((path) => path.replace(/^\/(?=[a-z]:[/\\])/i, ""));
  const from = (base: string): string[] => spellings.map((path) => resolveUserPath(path, base, home));
  const nearby = [dirname(layer.file), layer.folder, ...old].flatMap(from);
  const file = [...nearby, ...from(root)].find(existsSync) ?? (nearby[0] as string);
  // What lies in the project is the project's, even if the user's config names it.
  const asker: Layer = nearby.includes(file) ? layer : { ...layer, owner: "project", folder: root };
  if (!mayReach(file, asker, "prompt file", reach)) return undefined;
  try {
    return readText(file).replaceAll("\r\n", "\n").trim();
  } catch (error) {
    const cause = existsSync(file) ? errorMessage(error) : "there is no such file";
    layer.report("file", key, `Cannot read ${file}: ${cause}. Ignored.`);
    return undefined;
  }
}

function readVariable(name: string, { owner, file }: Layer, { places, trust }: Reach): string | undefined {
  const allowed = owner === "user" || trust.allows({ kind: "environment variable", file, runs: [name] });
  return allowed ? (places.env[name] ?? "") : undefined;
}

/** Reads a `file://` prompt, and fills in OpenCode's `{file:…}` and `{env:…}`. Undefined when a part is missing. */
export function expandText(text: string, key: Path, layer: Layer, reach: Reach): string | undefined {
  if (layer.markdown) return text;
  const isPrompt = `${key.at(-1)}`.startsWith("prompt");
  if (isPrompt && text.startsWith("file://")) return readPrompt(text.slice(7).trim(), key, layer, reach);
  if (layer.origin !== "opencode") return text;
  let whole = true;
  const expanded = text.replace(/\{(file|env):([^{}]+)\}/g, (_match, kind, name) => {
    const part = kind === "file" ? readPrompt(name, key, layer, reach) : readVariable(name, layer, reach);
    whole &&= part !== undefined;
    return part ?? "";
  });
  return whole ? expanded : undefined;
}
