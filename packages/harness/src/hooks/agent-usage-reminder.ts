import { SEARCHERS } from "@omo/agents";
import type { Action, Feature } from "@omo/core";
import type { Setup } from "../setup.ts";
import { delegationReminder } from "./reminder.ts";

const isSearch = (action: Action): boolean =>
  action.kind === "shell"
    ? /^\s*(?:rg|grep|git grep|find)\s/.test(action.command)
    : ["search", "fetch"].includes(action.kind);

export function agentUsageReminder({ team, services }: Setup): Feature {
  return delegationReminder(
    {
      name: "agent-usage-reminder",
      after: 8,
      counts: ({ id, actions }) => (actions.some(isSearch) ? [id] : []),
      text(session): string | undefined {
        const names = SEARCHERS.filter((name) => team.targets(session).agents.some((agent) => agent.name === name));
        if (names.length === 0) return undefined;
        return `[omo] If much searching remains, delegate it to ${names.join(" or ")}, and keep your context for the work.`;
      },
    },
    services,
  );
}
