import type { Model } from "@earendil-works/pi-ai";
import { errorMessage } from "@omo/core";

export const LOCAL = "local";

const LISTING_TIMEOUT_MS = 3000;
const ASSUMED_CONTEXT_TOKENS = 128_000;
const MAX_OUTPUT_TOKENS = 32_000;

/** An entry of `GET /models`. vLLM, OpenRouter and llama.cpp each name the context size in their own way. */
interface Listed {
  id: string;
  max_model_len?: number;
  context_length?: number;
  meta?: { n_ctx?: number };
}

/** The OpenAI-compatible server at OMO_BASE_URL. */
export interface LocalServer {
  baseUrl: string;
  model(listed: Listed): Model<"openai-completions">;
  /** Its chat models. Rejects when the server does not list them. */
  list(): Promise<Model<"openai-completions">[]>;
}

export function localServer({ OMO_BASE_URL: address, OMO_API_KEY: key }: NodeJS.ProcessEnv): LocalServer | undefined {
  if (!address) return undefined;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(`OMO_BASE_URL is "${address}", but must be a URL such as http://localhost:11434/v1.`);
  }
  const baseUrl = url.pathname === "/" ? `${url.origin}/v1` : url.href.replace(/\/+$/, "");

  const model: LocalServer["model"] = ({ id, max_model_len, context_length, meta }) => ({
    id,
    name: id,
    provider: LOCAL,
    api: "openai-completions",
    baseUrl,
    input: ["text", "image"],
    // Unknown, so an effort is sent when the user asks for one, and never by default.
    reasoning: true,
    thinkingLevelMap: { xhigh: "xhigh", max: "max" },
    contextWindow: max_model_len ?? context_length ?? meta?.n_ctx ?? ASSUMED_CONTEXT_TOKENS,
    maxTokens: MAX_OUTPUT_TOKENS,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    compat: {
      supportsDeveloperRole: false,
      supportsStore: false,
      supportsStrictMode: false,
      supportsReasoningEffort: true,
      maxTokensField: "max_tokens",
    },
  });

  return {
    baseUrl,
    model,
    async list(): ReturnType<LocalServer["list"]> {
      try {
        const response = await fetch(`${baseUrl}/models`, {
          headers: key ? { authorization: `Bearer ${key}` } : {},
          signal: AbortSignal.timeout(LISTING_TIMEOUT_MS),
        });
        if (!response.ok) throw new Error(`HTTP ${response.status}`);
        const { data } = (await response.json()) as { data: Listed[] | null };
        return (data ?? []).filter(({ id }) => !/embed/i.test(id)).map(model);
      } catch (error) {
        const reason = errorMessage((error as Error).cause ?? error) || errorMessage(error);
        throw new Error(`Cannot list the models at ${baseUrl}: ${reason}.`, { cause: error });
      }
    },
  };
}
