import { commandsFeature, hookFeatures } from "@omo/claude-code/feature";
import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

export async function wireClaudeCode(setup: Setup): Promise<Feature[]> {
  const { claude, env, home, loaded, mcp, root, services, subtasks } = setup;
  const { host } = services;
  const commands = commandsFeature(
    {
      folders: claude.commandFolders.filter(
        ({ ofOpenCode }) => !ofOpenCode || !host.does?.includes("opencode-commands"),
      ),
      root,
      home,
      ...subtasks,
      trust: loaded.trust,
    },
    services,
  );
  return [
    commands,
    ...(await hookFeatures(
      { ...subtasks, callTool: mcp.callTool, hooks: claude.hooks, env: { ...env, ...claude.hookEnv }, home },
      services,
    )),
  ];
}
