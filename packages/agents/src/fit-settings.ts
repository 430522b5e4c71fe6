import { type ModelInfo, type ModelSettings, withoutUndefined } from "@omo/core";

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];
/** Anthropic's floor for a thinking budget. */
const MIN_THINKING_TOKENS = 1024;
const RAISED_THINKING_TOKENS = 16_000;

/** The variant itself, else the nearest level of effort that the model has; the lower one on a tie. */
export function fitVariant(variant: string | undefined, info: ModelInfo | undefined): string | undefined {
  if (!variant || !info?.variants || info.variants.includes(variant)) return variant;
  const wanted = EFFORTS.indexOf(variant);
  const distance = (level: string): number => Math.abs(EFFORTS.indexOf(level) - wanted);
  const offered = EFFORTS.filter((level) => info.variants?.includes(level));
  return wanted < 0 ? undefined : offered.sort((a, b) => distance(a) - distance(b))[0];
}

/** As much reasoning as the model is known to offer, and never less than was set. */
export function raiseEffort(settings: ModelSettings, model: string, info: ModelInfo | undefined): ModelSettings {
  const variant = info?.variants && fitVariant("max", info);
  if (variant) return { ...settings, variant, thinking: undefined, reasoningEffort: undefined };
  if (/claude/i.test(model)) {
    const budgetTokens = Math.max(settings.thinking?.budgetTokens ?? 0, RAISED_THINKING_TOKENS);
    return { ...settings, thinking: { type: "enabled", budgetTokens } };
  }
  const isHigher = EFFORTS.indexOf(settings.reasoningEffort ?? "") > EFFORTS.indexOf("high");
  return isHigher ? settings : { ...settings, reasoningEffort: "high" };
}

function fitToClaude({ textVerbosity: _, ...settings }: ModelSettings): ModelSettings {
  const { thinking, maxTokens = Number.POSITIVE_INFINITY } = settings;
  // It takes temperature or top_p but not both, and neither while it thinks.
  if (thinking?.type !== "enabled")
    return settings.temperature === undefined ? settings : { ...settings, top_p: undefined };
  if (maxTokens <= MIN_THINKING_TOKENS) return fitToClaude({ ...settings, thinking: undefined });
  const wanted = Math.max(thinking.budgetTokens ?? 0, MIN_THINKING_TOKENS);
  // The budget must leave room for the answer.
  const budgetTokens = wanted < maxTokens ? wanted : Math.max(Math.floor(maxTokens / 2), MIN_THINKING_TOKENS);
  return { ...settings, temperature: undefined, top_p: undefined, thinking: { ...thinking, budgetTokens } };
}

/** Drops or clamps what the model is known to reject. */
export function fitSettings(wanted: ModelSettings, model: string, info: ModelInfo | undefined): ModelSettings {
  let settings: ModelSettings = { ...wanted, variant: fitVariant(wanted.variant, info) };
  if (info?.acceptsTemperature === false) settings = { ...settings, temperature: undefined, top_p: undefined };
  if (info?.reasons === false) settings = { ...settings, thinking: undefined, reasoningEffort: undefined };
  if (settings.maxTokens && info?.maxOutputTokens)
    settings.maxTokens = Math.min(settings.maxTokens, info.maxOutputTokens);
  if (/claude/i.test(model)) settings = fitToClaude(settings);
  else if (/(^|\/)(gpt-|o\d)/i.test(model)) settings.thinking = undefined;
  return withoutUndefined(settings);
}

const WIRE_NAMES: readonly [keyof ModelSettings, RegExp][] = [
  ["temperature", /temperature/i],
  ["top_p", /top_?p\b/i],
  ["thinking", /thinking/i],
  ["reasoningEffort", /effort/i],
  ["textVerbosity", /verbosity/i],
  ["maxTokens", /max_(output_|completion_)?tokens/i],
];
const REJECTION =
  /unsupported|not support|unknown|unrecognized|not (permitted|allowed)|deprecated|only.*(allowed|supported|set)|too large/i;

/** The setting, among those sent, that a provider's error message refuses. */
export function refusedSetting(message: string, sent: ModelSettings): keyof ModelSettings | undefined {
  if (!REJECTION.test(message)) return undefined;
  return WIRE_NAMES.find(([name, pattern]) => sent[name] !== undefined && pattern.test(message))?.[0];
}
