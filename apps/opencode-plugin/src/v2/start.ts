import { sessionState } from "@omo/core";
import { openSite, type Places } from "../bridge/bridge.ts";
import { registerAgents } from "./agents.ts";
import type { Context } from "./api.ts";
import { type Audience, applyMustAsk } from "./audience.ts";
import { followEvents } from "./events.ts";
import { createCatalogue, createLink, type Instance } from "./link.ts";
import { createPermissions } from "./permissions.ts";
import { hookPrompts } from "./prompts.ts";
import { hookSteps } from "./steps.ts";
import { hookTools } from "./tools.ts";

export async function start(context: Context, audience: Audience, places: Places): Promise<() => Promise<void>> {
  const permissions = createPermissions(context);
  const instance: Instance = {
    context,
    audience,
    permissions,
    turns: sessionState(() => ({ reply: [] })),
    catalogue: createCatalogue(context),
  };
  const site = await openSite(createLink(instance), places);
  const stop = new AbortController();
  followEvents(site, instance, stop.signal);
  await Promise.all([
    registerAgents(context, site.harness),
    hookPrompts(site, instance, stop.signal),
    hookSteps(site, instance),
    hookTools(site, instance),
    context.permission.hook("evaluate", async (check) => {
      applyMustAsk(check);
      await permissions.tighten(site, check);
      const top = site.conversations.known(check.sessionID)?.session.ancestors[0] ?? { id: check.sessionID };
      if (check.effect === "ask" && instance.turns.of(top).unheard) check.effect = "deny";
    }),
  ]);
  return async () => {
    stop.abort();
    await site.dispose();
  };
}
