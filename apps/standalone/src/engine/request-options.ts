import type { Api, Model, ModelThinkingLevel, SimpleStreamOptions } from "@earendil-works/pi-ai";
import type { ModelSettings } from "@omo/core";

const LEVELS: readonly ModelThinkingLevel[] = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];

/** A variant or an effort, as pi names it. */
export function thinkingLevel(name: string | undefined): ModelThinkingLevel | undefined {
  return name === "none" ? "off" : LEVELS.find((level) => level === name);
}

/** Claude takes no sampling settings while it thinks. */
const thinksOrSamples = (model: Model<Api>): boolean => model.api === "anthropic-messages" || /claude/i.test(model.id);

function levelFor(model: Model<Api>, settings: ModelSettings, usual: ModelThinkingLevel): ModelThinkingLevel {
  if (settings.thinking?.type === "disabled") return "off";
  const asked = thinkingLevel(settings.reasoningEffort) ?? thinkingLevel(settings.variant);
  if (asked) return asked;
  if (settings.thinking) return usual === "off" ? "medium" : usual;
  const samples = settings.temperature !== undefined || settings.top_p !== undefined;
  return samples && thinksOrSamples(model) ? "off" : usual;
}

type Payload = Record<string, unknown>;

/** The settings for which pi has no option, as each API spells them. */
function extraFields(api: Api, { top_p, textVerbosity: verbosity, maxTokens }: ModelSettings, sent: Payload): Payload {
  const within = (key: string, fields: Payload): Payload => ({ [key]: { ...(sent[key] as Payload), ...fields } });
  const topP = (fields: Payload): Payload => (top_p === undefined ? {} : fields);
  if (api.endsWith("-responses")) return { ...topP({ top_p }), ...(verbosity && within("text", { verbosity })) };
  switch (api) {
    case "openai-completions":
      return { ...topP({ top_p }), ...(verbosity && { verbosity }) };
    case "anthropic-messages": {
      // pi adds the thinking budget on top of the limit, whereas the limit is meant to include it.
      const budget = (sent.thinking as { budget_tokens?: number } | undefined)?.budget_tokens;
      return { ...topP({ top_p }), ...(budget && maxTokens && budget < maxTokens && { max_tokens: maxTokens }) };
    }
    case "google-generative-ai":
    case "google-vertex":
      return topP(within("config", { topP: top_p }));
    case "google-interactions":
      return topP(within("generation_config", { top_p }));
    case "mistral-conversations":
      return topP({ topP: top_p });
    case "bedrock-converse-stream":
      return topP(within("inferenceConfig", { topP: top_p }));
    default:
      return {};
  }
}

/** pi's options for one request, with an agent's settings applied. */
export function withSettings(model: Model<Api>, base: SimpleStreamOptions, wanted: ModelSettings): SimpleStreamOptions {
  const level = levelFor(model, wanted, base.reasoning ?? "off");
  const thinks = level !== "off" && model.reasoning;
  const settings = thinks && thinksOrSamples(model) ? { ...wanted, temperature: undefined, top_p: undefined } : wanted;
  const budget = settings.thinking?.budgetTokens;
  return {
    ...base,
    temperature: settings.temperature,
    maxTokens: settings.maxTokens,
    reasoning: level === "off" ? undefined : level,
    thinkingBudgets: budget ? { minimal: budget, low: budget, medium: budget, high: budget } : base.thinkingBudgets,
    onPayload(payload): unknown {
      const full = { ...(payload as Payload), ...extraFields(model.api, settings, payload as Payload) };
      return Promise.resolve(base.onPayload?.(full, model)).then((replaced) => replaced ?? full);
    },
  };
}
