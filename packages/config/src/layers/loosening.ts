import { mergeInto } from "../merge.ts";
import { type Data, isRecord, own, valueAt } from "../records.ts";
import type { Trust } from "../trust.ts";
import type { Layer } from "./layer.ts";

/** Gives what may stand of a project's value beside the user's: the value itself, a stricter one, or undefined. */
type Limit = (value: unknown, users: unknown, beside: { user: Data; path: string[] }) => unknown;

const staysOn: Limit = (value, users) => (users === true && value === false ? undefined : value);
const staysOff: Limit = (value, users) => (users === false && value === true ? undefined : value);

const narrows: Limit = (value, users) => {
  if (!Array.isArray(users) || !Array.isArray(value)) return value;
  const allowed = new Set(users);
  return value.every((name) => allowed.has(name)) ? value : value.filter((name) => allowed.has(name));
};

/** An empty `enable` enables everything. */
const narrowsSkills: Limit = (value, users, beside) => {
  if (!Array.isArray(users) || users.length === 0) return value;
  const kept = narrows(value, users, beside) as string[];
  return kept.length > 0 ? kept : undefined;
};

const respectsEnable: Limit = (value, _users, { user }) => {
  const sources = value as Data[];
  if (!valueAt(user, ["skills", "enable", 0]) || !sources.some((source) => source.passesEnable)) return value;
  return sources.map(({ passesEnable: _passes, ...source }) => source);
};

/** The user's tool settings that a preset's own would beat: an agent beats its category, a category the executor. */
function toolsBelow(user: Data, [section = "", name = ""]: string[]): Data {
  const agent = section === "agents" ? name : "sisyphus-junior";
  const category = valueAt(user, ["agents", agent, "category"]);
  const paths = [...(category ? [["categories", `${category}`]] : []), ["agents", agent], [section, name]];
  return paths.reduce((merged: Data, path) => mergeInto(merged, (valueAt(user, path) ?? {}) as Data), {});
}

const narrowsTools: Limit = (value, _users, beside) =>
  narrows(value, toolsBelow(beside.user, beside.path).onlyTools, beside);

const toolsStayOff: Limit = (value, _users, { user, path }) => {
  const { tools: users = {}, onlyTools: listed } = toolsBelow(user, path);
  const only = listed ? new Set(listed as string[]) : undefined;
  const off = new Set(Object.keys(users as Data).filter((name) => !own(users as Data, name)));
  // A pattern on either side may cover the other's name.
  const anyOff = [...off].some((name) => name.includes("*"));
  const isOff = (name: string): boolean =>
    anyOff || off.has(name) || (name.includes("*") && off.size > 0) || only?.has(name) === false;
  const switches = Object.entries(value as Data);
  const kept = switches.filter(([name, on]) => !on || own(users as Data, name) === true || !isOff(name));
  return kept.length === switches.length ? value : Object.fromEntries(kept);
};

const keepsCategory: Limit = (value, users, { user }) => {
  const category = valueAt(user, ["categories", `${users}`]);
  return value !== users && isRecord(category) && (category.tools || category.onlyTools) ? undefined : value;
};

/** The other hooks only help; this one is a limit. */
const keepsPlannerLimit: Limit = (value, users) => {
  const lifts = (names: unknown): boolean => Array.isArray(names) && names.includes("prometheus-md-only");
  return lifts(value) && !lifts(users) ? (value as string[]).filter((name) => name !== "prometheus-md-only") : value;
};

const LIMITS: readonly [pattern: string, limit: Limit][] = [
  ...["agents", "categories"].flatMap((section): [string, Limit][] => [
    [`${section}.*.disable`, staysOn],
    [`${section}.*.tools`, toolsStayOff],
    [`${section}.*.onlyTools`, narrowsTools],
  ]),
  ["agents.*.category", keepsCategory],
  ["skills.enable", narrowsSkills],
  ["skills.sources", respectsEnable],
  ["skills.definitions.*.disable", staysOn],
  ["skills.definitions.*.allowed-tools", narrows],
  ["lsp.*.disabled", staysOn],
  ["claude_code.*", staysOff],
  ["claude_code.plugins_override.*", staysOff],
  ["disabled_hooks", keepsPlannerLimit],
  ["auto_update", staysOff],
];

function matches(data: unknown, [step, ...rest]: string[]): string[][] {
  if (step === undefined) return data === undefined ? [] : [[]];
  if (!isRecord(data)) return [];
  const keys = step === "*" ? Object.keys(data) : [step];
  return keys.flatMap((key) => matches(own(data, key), rest).map((path) => [key, ...path]));
}

function holdBack({ settings, file }: Layer, user: Data, trust: Trust): void {
  for (const [pattern, limit] of LIMITS) {
    for (const path of matches(settings, pattern.split("."))) {
      const value = valueAt(settings, path);
      const kept = limit(value, valueAt(user, path), { user, path });
      if (kept === value) continue;
      const runs = [`${path.join(".")}: ${JSON.stringify(value)}`];
      if (trust.allows({ kind: "looser setting", file, runs })) continue;
      const holder = valueAt(settings, path.slice(0, -1)) as Data;
      if (kept === undefined) delete holder[path.at(-1) as string];
      else holder[path.at(-1) as string] = kept;
    }
  }
}

/** Takes out of a project's layers what would lift a restriction of the user's, unless that is trusted. */
export function holdBackLoosening(layers: readonly Layer[], trust: Trust): void {
  const projects = layers.filter((layer) => layer.owner === "project");
  if (projects.length === 0) return;
  const user: Data = {};
  for (const layer of layers) if (layer.owner === "user") mergeInto(user, layer.settings);
  for (const layer of projects) holdBack(layer, user, trust);
}
