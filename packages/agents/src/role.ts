import type { Limits, ModelSettings } from "@omo/core";
import { BUILT_IN_CATEGORIES } from "./built-in-categories.ts";
import { AGENT_CHAINS, CATEGORY_CHAINS, type ChainLink } from "./chains.ts";
import type { Member } from "./roster.ts";
import type { Fallback, Preset, TeamSettings } from "./settings.ts";

/** An agent with its category applied: everything that decides how one session runs. */
export interface Role {
  label: string;
  /** The model that the user configured, and the key it came from. */
  configured?: { model: string; key: string };
  fallbacks: readonly Fallback[];
  chain: readonly ChainLink[];
  /** As the user set them. */
  settings: ModelSettings;
  defaultTemperature?: number;
  limits: Limits;
  instructions: readonly string[];
  maxSteps?: number;
  unstable: boolean;
}

/** As a `model`, it asks for the parent's in place of the default ones. */
const INHERIT = "inherit";
const SUBAGENT_TEMPERATURE = 0.1;
const SETTING_NAMES = [
  "variant",
  "temperature",
  "top_p",
  "maxTokens",
  "thinking",
  "reasoningEffort",
  "textVerbosity",
] as const;

/** The first layer that sets a field decides it. */
export function layerSettings(...layers: (ModelSettings | undefined)[]): ModelSettings {
  const entries = SETTING_NAMES.map((name) => [name, layers.find((layer) => layer?.[name] !== undefined)?.[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function limitsFrom({ base, settings }: Member, layers: readonly Preset[]): Limits {
  const toggles = layers.map(({ tools }) => tools).reverse();
  return {
    readOnly: false,
    ...base.limits,
    onlyTools: layers.find(({ onlyTools }) => onlyTools)?.onlyTools ?? base.limits?.onlyTools,
    tools: Object.assign({}, base.limits?.tools, ...toggles),
    rules: settings.rules ?? [],
  };
}

/** `delegatedAs` is the category of a delegation, whose settings beat the executor's own. */
export function roleOf(member: Member, delegatedAs: string | undefined, { categories = {} }: TeamSettings): Role {
  const categoryName = delegatedAs ?? member.settings.category;
  const builtIn = BUILT_IN_CATEGORIES.get(categoryName ?? "");
  const categoryLayer = (name: string | undefined): (Preset & { key: string })[] =>
    name !== undefined && categories[name] ? [{ ...categories[name], key: `categories.${name}` }] : [];
  const layers = [
    ...categoryLayer(delegatedAs),
    { ...member.settings, key: `agents.${member.name}` },
    ...(delegatedAs === member.settings.category ? [] : categoryLayer(member.settings.category)),
  ];
  const modelAt = layers.findIndex(({ model }) => model);
  const chosen = layers[modelAt];
  const inherits = chosen?.model === INHERIT;
  // A variant names a mode of one model, so it stays behind when that model was passed over.
  const applicable = layers.map((layer, index) =>
    layer.model && index > modelAt ? { ...layer, variant: undefined } : layer,
  );
  const ownTemperature = member.mode === "subagent" && member.origin !== "host" ? SUBAGENT_TEMPERATURE : undefined;

  return {
    label: delegatedAs ? `category ${delegatedAs}` : member.name,
    configured: chosen?.model && !inherits ? { model: chosen.model, key: `${chosen.key}.model` } : undefined,
    fallbacks: layers.find(({ fallback_models }) => fallback_models?.length)?.fallback_models ?? [],
    chain: inherits ? [] : (CATEGORY_CHAINS.get(categoryName ?? "") ?? AGENT_CHAINS.get(member.name) ?? []),
    settings: layerSettings(...applicable),
    defaultTemperature: builtIn?.temperature ?? ownTemperature,
    limits: limitsFrom(member, layers),
    instructions: [
      delegatedAs && builtIn?.guidance,
      ...layers.map(({ prompt_append }) => prompt_append).reverse(),
    ].filter((text): text is string => Boolean(text)),
    maxSteps: member.settings.maxSteps,
    unstable: categories[categoryName ?? ""]?.is_unstable_agent === true,
  };
}
