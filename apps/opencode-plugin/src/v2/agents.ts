import { type Harness, withoutUndefined } from "@omo/core";
import { refOf } from "../bridge/models.ts";
import { exploreTools } from "../bridge/tool-rules.ts";
import type { Context } from "./api.ts";

/** The host applies the user's own config afterwards, so their definitions, rules and default agent win. */
export async function registerAgents(context: Context, harness: Harness): Promise<void> {
  const { team } = harness;
  await context.agent.transform((editor) => {
    for (const { name, description, mode, color, prompt, model, source } of team.agents) {
      const own = source === "host" ? undefined : description;
      const fields = withoutUndefined({ description: own, mode, color, system: prompt, model: model && refOf(model) });
      editor.update(name, (agent) => Object.assign(agent, fields));
    }
    if (team.find("explore")) {
      const allowed = exploreTools(harness).map((action) => ({ action, resource: "*", effect: "allow" as const }));
      editor.update("explore", ({ permissions }) => permissions.push(...allowed));
    }
    for (const { id } of editor.list()) if (team.disabled.includes(id.toLowerCase())) editor.remove(id);
    editor.default(team.defaultAgent);
  });
}
