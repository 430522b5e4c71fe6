import { withoutUndefined } from "@omo/core";
import type { SkillDefinition, SkillSource } from "../config.ts";
import { resolveUserPath } from "../paths.ts";
import { type Data, mapValues } from "../records.ts";
import type { Layer } from "./layer.ts";
import { mayReach, type Reach } from "./reach.ts";

type WrittenSource = string | (Partial<SkillSource> & { path: string });

function fromList(entries: string[]): Data {
  const isSource = (entry: string): boolean => /^[.~]|[/\\]/.test(entry);
  const ids = entries.filter((entry) => !isSource(entry));
  const sources = entries.filter(isSource);
  if (ids.length === 0) return { sources };
  return { sources: sources.map((path) => ({ path, passesEnable: true })), enable: ids };
}

/** Skills in the shape of `SkillsConfig`, without the places that need trust and lack it. */
export function normaliseSkills(written: Data | string[], layer: Layer, reach: Reach): Data {
  const { sources, enable, disable, ...named } = Array.isArray(written) ? fromList(written) : written;
  const absolute = (path: string): string => resolveUserPath(path, reach.places.root, reach.places.home);

  function source(entry: WrittenSource): SkillSource[] {
    const fields = {
      recursive: true,
      ...(layer.owner !== "user" && { project: true }),
      ...(typeof entry === "string" ? { path: entry } : entry),
    };
    if (/^https?:\/\//i.test(fields.path)) {
      const item = { kind: "skill catalogue", file: layer.file, runs: [fields.path] };
      return layer.owner === "user" || reach.trust.allows(item) ? [fields] : [];
    }
    const path = absolute(fields.path);
    return mayReach(path, layer, "skill folder", reach) ? [{ ...fields, path }] : [];
  }

  function definition(entry: unknown): SkillDefinition {
    if (typeof entry === "boolean") return { disable: !entry };
    const { from, ...fields } = entry as SkillDefinition;
    const file = from && absolute(from.replace(/^file:\/\//, ""));
    return file && mayReach(file, layer, "skill file", reach) ? { ...fields, from: file } : fields;
  }

  return withoutUndefined({
    sources: (sources as WrittenSource[] | undefined)?.flatMap(source),
    enable,
    disable,
    definitions: mapValues(named, definition),
  });
}
