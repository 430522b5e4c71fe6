import type { Context } from "@omo/cli";
import type { ModelInfo } from "@omo/core";
import { readCodexConfig } from "../codex-config.ts";
import { modelsBeside, readCatalogue } from "../models.ts";
import { codexProgram } from "./codex-program.ts";

export function hostModel(): string | undefined {
  const { model, model_provider: provider = "openai" } = readCodexConfig();
  return model && `${provider}/${model}`;
}

/** As a conversation would see them. `doctor` reports a missing Codex itself. */
export function hostModels({ env }: Context): Promise<ModelInfo[]> {
  const catalogue = (): Promise<ModelInfo[]> => readCatalogue(codexProgram(env), env).catch(() => []);
  const id = hostModel();
  return id ? modelsBeside({ id }, catalogue) : catalogue();
}
