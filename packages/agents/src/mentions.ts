import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Feature, mentionsIn, type Services, type Team } from "@omo/core";

/** `@name` in a prompt asks for that subagent, unless it names a file. */
export function mentionsFeature(team: Team, { offers }: Pick<Services, "offers">): Feature {
  return {
    name: "agent-mentions",
    onPrompt(text, session): { note: string } | undefined {
      const reachable = new Set(team.targets(session).agents.map(({ name }) => name));
      const names = mentionsIn(text)
        .filter((mention) => !existsSync(join(session.cwd, mention)))
        .map((mention) => team.find(mention)?.name)
        .filter((name) => name !== undefined && reachable.has(name));
      if (names.length === 0 || !offers({ tool: "delegate_task", like: "task" }, session)) return undefined;
      const list = [...new Set(names)].join(", ");
      return { note: `The user asked for ${list}. Use delegate_task with that subagent_type and a full brief.` };
    },
  };
}
