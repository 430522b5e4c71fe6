import type { Feature, RequestPlan, Services } from "@omo/core";
import { agentCommand } from "./agent-command.ts";
import { type FallbackOptions, fallbackFeature } from "./fallback.ts";
import { mentionsFeature } from "./mentions.ts";
import { stepLimitFeature } from "./step-limit.ts";
import type { RoutedTeam } from "./team.ts";

export type { FallbackOptions } from "./fallback.ts";
export { lookAtFeature } from "./look-at.ts";

/** Applies each agent's settings to its sessions. */
export function agentFeatures(team: RoutedTeam, fallback: FallbackOptions, services: Services): Feature[] {
  const roles: Feature = {
    name: "agents",
    commands: () => [agentCommand(team)],
    instructions: (session): string | undefined => team.role(session)?.instructions.join("\n\n"),
    async beforeRequest(session): Promise<Partial<RequestPlan> | undefined> {
      const role = team.role(session);
      return role && { settings: await team.router.settings(role, session) };
    },
  };
  return [roles, stepLimitFeature(team), mentionsFeature(team), fallbackFeature(team, fallback, services)];
}
