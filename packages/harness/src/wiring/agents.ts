import { agentFeatures } from "@omo/agents/feature";
import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

export function wireAgents({ team, config, services, hookEnabled }: Setup): Feature[] {
  return agentFeatures(team, { ...config.runtime_fallback, thinkMode: hookEnabled("think-mode") }, services);
}
