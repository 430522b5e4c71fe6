import { type Rule, withoutUndefined } from "@omo/core";
import { listedTools } from "../listed-tools.ts";
import { canonicalToolName, splitNames } from "../names.ts";
import { type Data, isRecord, own, type Path } from "../records.ts";
import { COLOURS } from "../schema/agents.ts";
import type { Layer } from "./layer.ts";
import { expandText } from "./prompt-text.ts";
import type { Reach } from "./reach.ts";
import { normalisePermissions } from "./rules.ts";

function modelSettings({ reasoning, max_tokens, thinking, ...rest }: Data): Data {
  const level = typeof thinking === "string" ? thinking : undefined;
  // OpenCode 2 writes a variant as `provider/model#high`.
  const [model, suffix] = (rest.model as string | undefined)?.trim().split("#") ?? [];
  return {
    ...rest,
    model,
    thinking: level ? undefined : thinking,
    variant: rest.variant ?? reasoning ?? suffix ?? level,
    maxTokens: rest.maxTokens ?? max_tokens,
  };
}

function chainOf(written: unknown): Data[] {
  return [written ?? []]
    .flat()
    .map((choice) => withoutUndefined(modelSettings(isRecord(choice) ? choice : { model: choice })))
    .filter(({ model }) => model);
}

function modelFields({ models, ...fields }: Data): Data {
  const preset = modelSettings(fields);
  const model = preset.model;
  const named = model && model !== "inherit" ? model : undefined;
  const chain = chainOf(models);
  const first = !named || chain[0]?.model === named ? chain.shift() : undefined;
  const fallbacks = [...chain, ...chainOf(preset.fallback_models)];
  const listed = models !== undefined || preset.fallback_models !== undefined;
  return { ...preset, ...first, fallback_models: listed ? fallbacks : undefined };
}

function toolSwitches(written: Data): Data {
  const switches = new Map<string, unknown>();
  for (const [name, on] of Object.entries(written)) {
    const tool = canonicalToolName(name);
    // Two names for one tool may disagree.
    switches.set(tool, switches.get(tool) === false ? false : on);
  }
  return Object.fromEntries(switches);
}

/** An agent or category in one spelling, with its prompt files read. `path` is as written. */
export function normalisePreset(
  written: Data,
  path: Path,
  layer: Layer,
  reach: Reach,
): { preset: Data; narrowed: Rule[] } {
  const fields = { ...written };
  for (const key of ["prompt", "prompt_append", "description", "model"]) {
    const text = fields[key];
    if (typeof text === "string") fields[key] = expandText(text, [...path, key], layer, reach);
  }
  const { steps, tools, onlyTools, ...preset } = modelFields(fields);
  const list = (isRecord(tools) ? onlyTools : tools) as string | string[] | undefined;
  const listed = list === undefined ? undefined : listedTools(list);
  return {
    preset: withoutUndefined({
      ...preset,
      ...normalisePermissions(preset),
      tools: isRecord(tools) ? toolSwitches(tools) : undefined,
      onlyTools: listed?.onlyTools,
      maxSteps: preset.maxSteps ?? steps,
      mode: preset.mode === "sub" ? "subagent" : preset.mode,
      color: own(COLOURS, `${preset.color}`) ?? preset.color,
      skills: typeof preset.skills === "string" ? splitNames(preset.skills) : preset.skills,
    }),
    narrowed: listed?.narrowed ?? [],
  };
}
