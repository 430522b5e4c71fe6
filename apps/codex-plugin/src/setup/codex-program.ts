import { join } from "node:path";
import type { Context } from "@omo/cli";
import { startAppServer } from "../app-server.ts";
import { readCodexConfig } from "../codex-config.ts";
import type { Json } from "../json-rpc.ts";
import { codexHome, PLUGIN_ID } from "../places.ts";
import type { Subprocess } from "../subprocess.ts";

export type Codex = Pick<Subprocess, "request">;

export const codexProgram = (env: Context["env"]): string => env.OMO_CODEX_BIN || "codex";

export const configFile = ({ env }: Pick<Context, "env">): string => join(codexHome(env), "config.toml");

/** oh-my-openagent's plugin. */
export const INCUMBENT = "omo@sisyphuslabs";

export function hasIncumbent(context: Context): boolean {
  const entry = readCodexConfig(configFile(context)).plugins?.[INCUMBENT];
  return entry !== undefined && entry.enabled !== false;
}

/** Codex edits its own config, so comments and other settings stay as they are. */
export async function withCodex<Result>(
  { env, cwd }: Pick<Context, "env" | "cwd">,
  work: (codex: Codex) => Promise<Result>,
): Promise<Result> {
  const server = await startAppServer([codexProgram(env)], { cwd, env }).catch((error) => {
    if (error.code !== "ENOENT") throw error;
    throw new Error("Codex was not found. Install it with `npm install -g @openai/codex`, or set OMO_CODEX_BIN.");
  });
  return work(server).finally(server.close);
}

export async function ownHooks(codex: Codex, cwd: string): Promise<Json[]> {
  const { data } = await codex.request("hooks/list", { cwds: [cwd] });
  return data[0].hooks.filter((hook: Json) => hook.pluginId === PLUGIN_ID);
}
