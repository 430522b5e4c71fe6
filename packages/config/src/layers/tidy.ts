import {
  COMMON_TOOLS,
  canonicalCategoryName,
  canonicalHookName,
  canonicalToolName,
  HOOKS,
  RETIRED_AGENTS,
} from "../names.ts";
import type { Report } from "../problem.ts";
import { type Data, entriesOf, isRecord, own, type Path } from "../records.ts";
import { didYouMean, likelySpelling } from "../spelling.ts";
import { UNSUPPORTED_HOOKS } from "../unsupported.ts";

const PERMISSIONS = [...COMMON_TOOLS, "doom_loop", "external_directory"];
const MODEL_FIELD = /^(models?|variant|fallback_models)$/;

function dropUnknownHooks(settings: Data, report: Report): void {
  if (!Array.isArray(settings.disabled_hooks)) return;
  settings.disabled_hooks = settings.disabled_hooks.filter((name: string) => {
    if (HOOKS.includes(canonicalHookName(name))) return true;
    const path = ["disabled_hooks", name];
    if (UNSUPPORTED_HOOKS.includes(name)) report("unsupported", path, "omo has no such hook.");
    else report("unknown", path, `No hook has this name.${didYouMean(name, HOOKS)}`);
    return false;
  });
}

/** Hands a retired agent's model to the category that took over its work. One with a prompt is the user's own. */
export function retireAgents(settings: Data, report: Report): void {
  for (const [name, agent] of entriesOf(settings.agents)) {
    const heir = own(RETIRED_AGENTS, name.toLowerCase());
    if (!heir || agent.prompt) continue;
    delete (settings.agents as Data)[name];
    const [key, category] = entriesOf(settings.categories).find(([key]) => canonicalCategoryName(key) === heir) ?? [];
    const inherits = !category?.model && !category?.models;
    const moved = Object.entries(agent).filter(([field]) => MODEL_FIELD.test(field));
    if (!inherits || moved.length === 0) {
      report("unsupported", ["agents", name], `This agent is retired; the category "${heir}" does its work.`);
      continue;
    }
    const updated = { ...Object.fromEntries(moved), ...category };
    settings.categories = { ...(settings.categories as Data), [key ?? heir]: updated };
    for (const [field, value] of Object.entries(agent).filter(([field]) => !MODEL_FIELD.test(field))) {
      // Each rule that no longer holds is named.
      const keys =
        field === "permission" && isRecord(value) ? Object.keys(value).map((key) => `${field}.${key}`) : [field];
      for (const key of keys) {
        report("unsupported", ["agents", `${name}.${key}`], `Only a retired agent's model goes to "${heir}".`);
      }
    }
  }
}

/** Any tool may be named, so only a near miss of a common name counts as a mistake. Returns the name meant. */
function misspelt(name: string, restricts: boolean, path: Path, report: Report): string | undefined {
  if (PERMISSIONS.includes(canonicalToolName(name)) || name.includes("*")) return undefined;
  const likely = likelySpelling(name, PERMISSIONS);
  if (!likely) return undefined;
  const outcome = restricts ? " The restriction applies to that too." : "";
  report("unknown", path, `No built-in tool has this name. Did you mean "${likely}"?${outcome}`);
  return restricts ? likely : undefined;
}

function withoutAllows(value: unknown): unknown {
  if (!isRecord(value)) return value === "allow" || value === true ? undefined : value;
  const kept = Object.entries(value).filter(([, effect]) => effect !== "allow");
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function mendMap(map: Data, path: Path, report: Report): Data {
  const { defaults, ...named } = map;
  const mended = isRecord(defaults) ? { ...defaults, ...named } : { ...map };
  for (const [name, value] of Object.entries(mended)) {
    const strict = withoutAllows(value);
    const meant = misspelt(name, strict !== undefined, [...path, name], report);
    if (!meant) continue;
    const present = mended[meant];
    const patterns = isRecord(present) ? present : present === undefined ? {} : { "*": present };
    mended[meant] = isRecord(strict) ? { ...patterns, ...strict } : present === "deny" ? present : strict;
  }
  return mended;
}

function mendRestrictions(holder: Data, path: Path, report: Report): void {
  for (const key of ["permission", "permissions", "tools", "disabled_tools"]) {
    const value = holder[key];
    if (isRecord(value)) holder[key] = mendMap(value, [...path, key], report);
    if (!Array.isArray(value)) continue;
    holder[key] = value.flatMap((item, index) => {
      const restricts = key === "disabled_tools" || (isRecord(item) && item.effect !== "allow");
      const meant = misspelt(item.action ?? item, restricts, [...path, key, index], report);
      return meant ? [item, isRecord(item) ? { ...item, action: meant } : meant] : [item];
    });
  }
}

/** Checks the names that the schema leaves open. The settings stay in a shape that a file may have. */
export function tidy(settings: Data, report: Report): void {
  dropUnknownHooks(settings, report);
  mendRestrictions(settings, [], report);
  for (const section of ["agent", "agents", "categories"]) {
    for (const [name, preset] of entriesOf(settings[section])) mendRestrictions(preset, [section, name], report);
  }
}
