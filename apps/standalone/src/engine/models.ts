import { type Api, getSupportedThinkingLevels, type Model } from "@earendil-works/pi-ai";
import type { SettingsManager } from "@earendil-works/pi-coding-agent";
import { ModelRuntime } from "@earendil-works/pi-coding-agent/core/model-runtime.js";
import { errorMessage, type ModelChoice, type ModelInfo, splitModel } from "@omo/core";
import { LOCAL, localServer } from "./local-server.ts";
import { thinkingLevel } from "./request-options.ts";

/** The models of the providers that the user has connected. */
export interface Models {
  runtime: ModelRuntime;
  list(): readonly ModelInfo[];
  /** Throws when the provider is not connected. An id that it does not list is still put to it. */
  find(id: string): Model<Api>;
  /** Reads `provider/model`, or a bare id, with an optional `:variant`. */
  parse(text: string): ModelChoice;
  /** For a user who has no model. */
  advice(): string;
}

export const modelId = ({ provider, id }: Model<Api>): string => `${provider}/${id}`;

/** The default that the user saved in the model picker. */
export function savedModel(settings: SettingsManager): string | undefined {
  const { defaultProvider, defaultModel } = settings.getSettings();
  return defaultProvider && defaultModel ? `${defaultProvider}/${defaultModel}` : undefined;
}

const ADVICE = `No model is set up. Any one of these will do:
  - Log in: type /login inside omo.
  - Set a key, such as ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY.
  - Use Ollama, LM Studio or llama.cpp: OMO_BASE_URL=http://localhost:11434/v1
For a tour that needs no model, run \`npm run demo\` in omo's repository.`;

function describe(model: Model<Api>): ModelInfo {
  const id = modelId(model);
  if (model.provider === LOCAL) return { id, contextWindow: model.contextWindow };
  const refusesSampling =
    (model.reasoning && model.api.endsWith("-responses")) ||
    (model.compat as { supportsTemperature?: boolean } | undefined)?.supportsTemperature === false;
  return {
    id,
    variants: getSupportedThinkingLevels(model).map((level) => (level === "off" ? "none" : level)),
    contextWindow: model.contextWindow,
    maxOutputTokens: model.maxTokens,
    acceptsTemperature: !refusesSampling,
    reasons: model.reasoning,
  };
}

export async function connectModels(): Promise<Models> {
  const server = localServer(process.env);
  let trouble: string | undefined;
  const listing = server?.list().catch((error) => {
    trouble = `${errorMessage(error)} If the server is running, name a model with --model local/<id>.`;
    return [];
  });
  const runtime = await ModelRuntime.create({ refreshOnCreate: false });
  if (server) {
    runtime.registerProvider(LOCAL, {
      name: "Local server",
      api: "openai-completions",
      baseUrl: server.baseUrl,
      // By reference, since pi would run a key that starts with `!`.
      apiKey: process.env.OMO_API_KEY ? "$OMO_API_KEY" : "none",
      models: await listing,
    });
  }
  await runtime.refresh({ allowNetwork: false });

  function find(id: string): Model<Api> {
    const { provider, model } = splitModel(id);
    const served = runtime.getAvailableSnapshot().filter((each) => each.provider === provider);
    const listed = served.find((each) => each.id === model);
    if (listed) return listed;
    if (model && server && provider === LOCAL) return server.model({ id: model });
    if (model && served[0]) return { ...served[0], id: model, name: model };
    const remedy = provider === LOCAL ? "Set OMO_BASE_URL" : "Connect its provider with /login or a key";
    throw new Error(`The model ${id} is not available. ${remedy}, or pick another.`);
  }

  const listedAs = (text: string): Model<Api> | undefined => {
    const available = runtime.getAvailableSnapshot();
    return available.find((model) => modelId(model) === text) ?? available.find((model) => model.id === text);
  };

  return {
    runtime,
    find,
    list: () => [...runtime.getAvailableSnapshot().map(describe), ...(server ? [{ id: `${LOCAL}/*` }] : [])],
    parse(text): ModelChoice {
      // Ids hold colons too, as in `qwen3:8b`.
      const [, stem = text, suffix] = /^(.+):(\w+)$/.exec(text) ?? [];
      const [id, variant] = !listedAs(text) && thinkingLevel(suffix) ? [stem, suffix] : [text, undefined];
      return { model: modelId(listedAs(id) ?? find(id)), variant };
    },
    advice: () => trouble ?? (server ? `${server.baseUrl} lists no model. Name one with --model local/<id>.` : ADVICE),
  };
}
