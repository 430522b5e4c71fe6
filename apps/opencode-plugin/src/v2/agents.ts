import type { Team } from "@omo/core";
import { defined, refOf } from "../bridge/models.ts";
import type { Context } from "./api.ts";

/** The host applies the user's own config afterwards, so their definitions, rules and default agent win. */
export async function registerAgents(context: Context, team: Team): Promise<void> {
  await context.agent.transform((editor) => {
    for (const { name, description, mode, color, prompt, model, source } of team.agents) {
      const own = source === "host" ? undefined : description;
      const fields = defined({ description: own, mode, color, system: prompt, model: model && refOf(model) });
      editor.update(name, (agent) => Object.assign(agent, fields));
    }
    for (const { id } of editor.list()) if (team.disabled.includes(id.toLowerCase())) editor.remove(id);
    editor.default(team.defaultAgent);
  });
}
