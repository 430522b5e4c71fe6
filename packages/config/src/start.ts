import type { LoadOptions } from "./config.ts";
import { describeProblems } from "./describe-problems.ts";
import { type LoadedConfig, loadConfig } from "./load.ts";

export async function startConfig(options: LoadOptions): Promise<LoadedConfig & { notice?: string }> {
  const loaded = loadConfig(options);
  return { ...loaded, notice: describeProblems(loaded.problems) };
}
