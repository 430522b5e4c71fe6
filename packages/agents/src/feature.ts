import { type Feature, proseOf, type RequestPlan, type Services } from "@omo/core";
import { agentCommand } from "./agent-command.ts";
import { type FallbackOptions, fallbackFeature } from "./fallback.ts";
import { mentionsFeature } from "./mentions.ts";
import { stepLimitFeature } from "./step-limit.ts";
import type { RoutedTeam } from "./team.ts";

export type { FallbackOptions } from "./fallback.ts";
export { lookAtFeature } from "./look-at.ts";

export interface AgentOptions extends FallbackOptions {
  /** "ultrathink" or "think hard" raises reasoning for that message. */
  thinkMode?: boolean;
}

const THINK_HARD = /(?<![\w./-])(?:ultrathink|think\s+hard(?:er)?)(?![\w/-]|\.\w)/i;

/** Applies each agent's settings to its sessions. */
export function agentFeatures(team: RoutedTeam, options: AgentOptions, services: Services): Feature[] {
  const thinking = new Set<string>();
  const roles: Feature = {
    name: "agents",
    commands: () => [agentCommand(team)],
    instructions: (session): string | undefined => team.role(session)?.instructions.join("\n\n"),
    onPrompt(text, { id }): undefined {
      if (options.thinkMode && THINK_HARD.test(proseOf(text))) thinking.add(id);
      else thinking.delete(id);
    },
    async beforeRequest(session): Promise<Partial<RequestPlan> | undefined> {
      const role = team.role(session);
      return role && { settings: await team.router.settings(role, session, thinking.has(session.id)) };
    },
  };
  return [
    roles,
    stepLimitFeature(team, services),
    mentionsFeature(team, services),
    fallbackFeature(team, options, services),
  ];
}
