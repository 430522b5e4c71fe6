import { sessionState } from "@omo/core";
import { openSite, type Places } from "../bridge/bridge.ts";
import { registerAgents, registerCommands } from "./agents.ts";
import type { Hooks } from "./api.ts";
import { eventHooks } from "./events.ts";
import { holdTurns } from "./hold.ts";
import { createLink, type Instance } from "./link.ts";
import { hasFlag } from "./mode.ts";
import { promptHooks } from "./prompts.ts";
import { requestHooks } from "./requests.ts";
import { currentServices } from "./services.ts";
import { stepHooks } from "./steps.ts";
import { toolHooks } from "./tools.ts";
import { newTurn } from "./turn.ts";

export async function start(given: Omit<Instance, "turns" | "services" | "starting">, places: Places): Promise<Hooks> {
  const instance: Instance = { ...given, turns: sessionState(newTurn), services: currentServices(), starting: true };
  const site = await openSite(createLink(instance), places);
  registerAgents(instance.config, site);
  for (const name of site.harness.loaded.config.disabled_commands) delete instance.config.command?.[name];
  // `run` shows no list, and has one for `--command` alone.
  if (instance.mode !== "run" || hasFlag("--command")) {
    registerCommands(instance.config, await site.harness.commands());
  }
  instance.starting = false;
  const release = holdTurns(site, instance);
  return {
    ...promptHooks(site, instance),
    ...stepHooks(site, instance),
    ...requestHooks(site, instance),
    ...toolHooks(site, instance),
    ...eventHooks(site, instance),
    async dispose(): Promise<void> {
      release();
      await site.dispose();
    },
  };
}
