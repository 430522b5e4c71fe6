import { type Rule, withoutUndefined } from "@omo/core";
import { mergeInto } from "../merge.ts";
import { canonicalAgentName, canonicalCategoryName, canonicalHookName, canonicalToolName } from "../names.ts";
import { resolveUserPath } from "../paths.ts";
import { type Data, entriesOf, isRecord } from "../records.ts";
import type { Layer } from "./layer.ts";
import { normalisePreset } from "./presets.ts";
import { mayReach, type Reach } from "./reach.ts";
import { normalisePermissions } from "./rules.ts";
import { normaliseSkills } from "./skills.ts";

type Naming = (name: string) => string;

/** Names match in any letter case. A custom one keeps the spelling that was met first. */
function naming(canonical: Naming): Naming {
  const spellings = new Map<string, string>();
  return (written) => {
    const name = canonical(written);
    const first = spellings.get(name.toLowerCase()) ?? name;
    spellings.set(name.toLowerCase(), first);
    return first;
  };
}

/** A server's options can name a program to run, just as its command does. */
function trustedServers(lsp: unknown, { owner, file }: Layer, { trust }: Reach): Data {
  const allowed = ([name, { command, env, initialization }]: [string, Data]): boolean => {
    const parts = Object.entries(withoutUndefined({ command, env, initialization }));
    const runs = parts.map(([key, value]) => `${name} ${key}: ${JSON.stringify(value)}`);
    return owner === "user" || runs.length === 0 || trust.allows({ kind: "language server", file, runs });
  };
  return Object.fromEntries(
    entriesOf(lsp).flatMap((entry) =>
      allowed(entry) ? [entry] : entry[1].disabled ? [[entry[0], { disabled: true }]] : [],
    ),
  );
}

function trustedLoop(loop: Data, layer: Layer, reach: Reach): Data {
  const { state_dir, ...rest } = loop;
  if (typeof state_dir !== "string" || !state_dir) return loop;
  const folder = resolveUserPath(state_dir, reach.places.root, reach.places.home);
  return mayReach(folder, layer, "loop state folder", reach) ? { ...rest, state_dir: folder } : rest;
}

/** Returns what gives a layer's settings the shape of `Config`, and leaves out what reaches too far without trust. */
export function createNormaliser(reach: Reach): (layer: Layer) => Layer {
  const agentName = naming(canonicalAgentName);
  const categoryName = naming(canonicalCategoryName);

  function presets(layer: Layer, sections: string[], nameOf: Naming): [Data, Record<string, Rule[]>] {
    const merged: Data = {};
    const narrowing: Record<string, Rule[]> = {};
    for (const section of sections) {
      for (const [written, fields] of entriesOf(layer.settings[section])) {
        const { preset, narrowed } = normalisePreset(fields, [section, written], layer, reach);
        if (typeof preset.category === "string") preset.category = categoryName(preset.category);
        mergeInto(merged, { [nameOf(written)]: preset }, (path) => path[1] === "permissions");
        if (preset.onlyTools) narrowing[nameOf(written)] = narrowed;
      }
    }
    return [merged, narrowing];
  }

  return (layer) => {
    const { agent: _agent, ...settings } = layer.settings;
    const { skills, runtime_fallback, lsp, ralph_loop, default_run_agent } = settings;
    const names = (key: string, nameOf: Naming): unknown => (settings[key] as string[] | undefined)?.map(nameOf);
    const [categories, partial] = presets(layer, ["categories"], categoryName);
    const [agents, narrowed] = presets(layer, ["agent", "agents"], agentName);
    for (const [name, category] of entriesOf(categories)) {
      const limited = new Set(category.onlyTools ? partial[name]?.map((rule) => rule.permission) : []);
      if (limited.size === 0) continue;
      category.onlyTools = (category.onlyTools as string[]).filter((tool) => !limited.has(tool));
      const message = `A category cannot list part of a tool, so it gets no ${[...limited].join(" or ")}.`;
      layer.report("invalid", ["categories", name, "tools"], message);
    }
    const normalised = {
      ...settings,
      ...normalisePermissions(settings),
      agents,
      categories,
      disabled_agents: names("disabled_agents", agentName),
      disabled_hooks: names("disabled_hooks", canonicalHookName),
      disabled_tools: names("disabled_tools", canonicalToolName),
      default_run_agent: typeof default_run_agent === "string" ? agentName(default_run_agent) : undefined,
      runtime_fallback: typeof runtime_fallback === "boolean" ? { enabled: runtime_fallback } : runtime_fallback,
      skills: skills && normaliseSkills(skills as Data, layer, reach),
      lsp: lsp && trustedServers(lsp, layer, reach),
      ralph_loop: isRecord(ralph_loop) ? trustedLoop(ralph_loop, layer, reach) : undefined,
    };
    return { ...layer, written: layer.settings, settings: withoutUndefined(normalised), narrowed };
  };
}
