import { createTeam, type RoutedTeam, type TeamOptions } from "@omo/agents";
import { type Config, canonicalAgentName } from "@omo/config";

/** The agents and categories that a config gives on a host. */
export function teamFor(config: Config, host: TeamOptions["host"], hasTool?: TeamOptions["hasTool"]): RoutedTeam {
  return createTeam({ settings: config, host, currentName: canonicalAgentName, hasTool });
}
