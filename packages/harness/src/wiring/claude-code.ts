import { findModel } from "@omo/agents";
import { commandsFeature, hookFeatures } from "@omo/claude-code/feature";
import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

export async function wireClaudeCode({ claude, loaded, services, team, root, home, env }: Setup): Promise<Feature[]> {
  const { host } = services;
  const commands = commandsFeature(
    {
      folders: claude.commandFolders.filter(
        ({ ofOpenCode }) => !ofOpenCode || !host.does?.includes("opencode-commands"),
      ),
      root,
      home,
      team,
      trust: loaded.trust,
      findModel: async (name, session) => findModel(name, await host.models(), session.model),
    },
    services,
  );
  return [
    commands,
    ...(await hookFeatures({ hooks: claude.hooks, env: { ...env, ...claude.hookEnv }, home }, services)),
  ];
}
