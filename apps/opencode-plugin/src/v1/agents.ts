import { type Agent, type CommandInfo, withoutUndefined } from "@omo/core";
import { ruleFor } from "@omo/harness/rule-lists";
import type { Site } from "../bridge/bridge.ts";
import { promptOver, SWITCHED_OFF } from "../bridge/prompts.ts";
import { exploreTools } from "../bridge/tool-rules.ts";
import { BUILT_IN_AGENTS } from "../bridge/traits.ts";
import type { AgentConfig, Config } from "./api.ts";

/** Allows tools that the host's defaults keep from an agent, unless the user's rules speak of them. */
function allowing(
  tools: string[],
  { permission = {} }: Config,
  own: AgentConfig["permission"],
): AgentConfig["permission"] {
  const named = Object.keys(permission).map((name) => ({ permission: name, pattern: "*", effect: "ask" as const }));
  return {
    ...Object.fromEntries(tools.flatMap((tool) => (ruleFor(named, tool, "*") ? [] : [[tool, "allow"]]))),
    ...own,
  };
}

function definitionOf({ description, mode, color, prompt, model, source }: Agent): AgentConfig {
  const own = source === "host" ? undefined : description;
  return withoutUndefined({ description: own, mode, color, prompt, model: model?.model, variant: model?.variant });
}

/** An agent's rules are left to the host's config: omo's own limits are guards, which can only take away. */
export function registerAgents(config: Config, site: Site): void {
  const { harness } = site;
  const { team } = harness;
  config.agent ??= {};
  const agents = config.agent;
  for (const agent of team.agents) {
    const users = agents[agent.name];
    const merged: AgentConfig = { ...definitionOf(agent), ...withoutUndefined(users ?? {}) };
    merged.prompt = promptOver(users?.prompt, agent.name, site) ?? merged.prompt;
    if (agent.name === "explore") merged.permission = allowing(exploreTools(harness), config, users?.permission);
    else if (agent.source === "built-in" && agent.mode !== "subagent") {
      merged.permission = allowing(["question"], config, users?.permission);
    }
    if (config.default_agent === agent.name && merged.mode === "subagent") merged.mode = "all";
    agents[agent.name] = merged;
  }
  for (const name of new Set([...BUILT_IN_AGENTS, ...Object.keys(agents)])) {
    const isOff = team.disabled.includes(name.toLowerCase()) && name !== config.default_agent;
    if (isOff) agents[name] = { ...agents[name], disable: true };
  }
  const first = agents[team.defaultAgent];
  if (!first?.disable && !first?.hidden && first?.mode !== "subagent") config.default_agent ??= team.defaultAgent;
}

/**
 * The host runs any !`command` in the arguments that it puts into a template, and appends them to one that has no
 * placeholder. This placeholder is always empty, so they stay text.
 */
export const COMMAND_TEMPLATE = "omo $999999";

export function registerCommands(config: Config, commands: readonly CommandInfo[]): void {
  const ours = commands.map(({ name, description }) => [name, { description, template: COMMAND_TEMPLATE }]);
  config.command = { ...Object.fromEntries(ours), ...config.command };
}

const BUILT_IN_COMMANDS = ["init", "review"];

/** A built-in one cannot be removed, so omo takes it over and refuses it. */
export function disableCommands(config: Config, names: readonly string[]): void {
  config.command ??= {};
  for (const name of names) {
    if (BUILT_IN_COMMANDS.includes(name))
      config.command[name] = { description: SWITCHED_OFF, template: COMMAND_TEMPLATE };
    else delete config.command[name];
  }
}
