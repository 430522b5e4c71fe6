import type { Context } from "@omo/cli";
import type { ModelInfo } from "@omo/core";
import { readCodexConfig } from "../codex-config.ts";
import { modelsBeside, readCatalogue } from "../models.ts";
import { codexProgram, configFile } from "./codex-program.ts";

export function hostModel(context: Context): string | undefined {
  const { model, model_provider: provider = "openai" } = readCodexConfig(configFile(context));
  return model && `${provider}/${model}`;
}

/** As a conversation would see them. `doctor` reports a missing Codex itself. */
export function hostModels(context: Context): Promise<ModelInfo[]> {
  const { env } = context;
  const catalogue = (): Promise<ModelInfo[]> => readCatalogue(codexProgram(env), env).catch(() => []);
  const id = hostModel(context);
  return id ? modelsBeside({ id }, catalogue) : catalogue();
}
