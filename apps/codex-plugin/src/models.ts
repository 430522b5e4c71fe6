import { type ModelInfo, splitModel } from "@omo/core";
import type { Json } from "./json-rpc.ts";

/** The catalogue holds each model's whole system prompt. */
const MAX_CATALOGUE_CHARACTERS = 50_000_000;

/** OpenAI's models, as Codex lists them. */
export async function readCatalogue(codex: string, env?: NodeJS.ProcessEnv): Promise<ModelInfo[]> {
  const { runProcess } = await import("@omo/core/process");
  const { code, stdout, stderr } = await runProcess([codex, "debug", "models"], {
    env,
    keep: MAX_CATALOGUE_CHARACTERS,
  });
  if (code !== 0) throw new Error(`Codex could not list its models. ${stderr.trim()}`);
  return JSON.parse(stdout)
    .models.filter(({ visibility }: Json) => visibility === "list")
    .map((model: Json) => ({
      id: `openai/${model.slug}`,
      variants: model.supported_reasoning_levels.map(({ effort }: Json) => effort),
      contextWindow: model.context_window ?? undefined,
    }));
}

/** Codex's catalogue describes OpenAI. Of another provider it knows only the model in use, and passes on any id. */
export async function modelsBeside(inUse: ModelInfo, catalogue: () => Promise<ModelInfo[]>): Promise<ModelInfo[]> {
  const { provider } = splitModel(inUse.id);
  const others = provider === "openai" ? await catalogue() : [{ id: `${provider}/*` }];
  const listed = others.find(({ id }) => id === inUse.id);
  const contextWindow = inUse.contextWindow ?? listed?.contextWindow;
  return [{ ...listed, id: inUse.id, contextWindow }, ...others.filter((model) => model !== listed)];
}
