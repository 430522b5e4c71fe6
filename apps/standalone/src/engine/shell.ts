import type { SettingsManager, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { createBashToolDefinition } from "@earendil-works/pi-coding-agent/core/tools/bash.js";
import type { Hooks } from "@omo/core";

/** pi has none, so a command that waits for input would hang an unattended run. */
export const DEFAULT_TIMEOUT_SECONDS = 600;

/** pi's `bash`, with omo's environment and a time limit. */
export function shellTool(cwd: string, env: Hooks["shellEnv"], settings: SettingsManager): ToolDefinition {
  const bash = createBashToolDefinition(cwd, {
    shellPath: settings.getShellPath(),
    commandPrefix: settings.getShellCommandPrefix(),
    exposeSessionEnvironment: false,
    spawnHook: (spawn) => ({ ...spawn, env: { ...spawn.env, ...env } }),
  });
  const { command, timeout } = bash.parameters.properties;
  const limited: typeof bash = {
    ...bash,
    parameters: {
      ...bash.parameters,
      properties: { command, timeout: { ...timeout, description: `Seconds (default ${DEFAULT_TIMEOUT_SECONDS})` } },
    } as typeof bash.parameters,
    execute: (id, input, ...rest) =>
      bash.execute(id, { ...input, timeout: input.timeout ?? DEFAULT_TIMEOUT_SECONDS }, ...rest),
  };
  return limited as unknown as ToolDefinition;
}
