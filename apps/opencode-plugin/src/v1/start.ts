import { sessionState } from "@omo/core";
import { openSite, type Places } from "../bridge/bridge.ts";
import { disableCommands, registerAgents, registerCommands } from "./agents.ts";
import type { Hooks } from "./api.ts";
import { eventHooks } from "./events.ts";
import { holdTurns } from "./hold.ts";
import { createLink, type Instance } from "./link.ts";
import { hasFlag } from "./mode.ts";
import { promptHooks } from "./prompts.ts";
import { requestHooks } from "./requests.ts";
import { hookSchemas } from "./schemas.ts";
import { allowSkillFolders, takeSkillCommands } from "./skills.ts";
import { stepHooks } from "./steps.ts";
import { toolHooks } from "./tools.ts";
import { newTurn } from "./turn.ts";

export async function start(hooks: Hooks, given: Omit<Instance, "turns" | "starting">, places: Places): Promise<void> {
  const instance: Instance = { ...given, turns: sessionState(newTurn), starting: true };
  const site = await openSite(createLink(instance), places);
  registerAgents(instance.config, site);
  disableCommands(instance.config, site.harness.loaded.config.disabled_commands);
  // `run` shows no list, and has one for `--command` alone.
  if (instance.mode !== "run" || hasFlag("--command")) {
    registerCommands(instance.config, await site.harness.commands());
    takeSkillCommands(site, instance);
  }
  allowSkillFolders(instance.config, await site.harness.skills.folders());
  instance.starting = false;
  const release = holdTurns(site, instance);
  hookSchemas(hooks, site.harness);
  Object.assign(hooks, {
    ...promptHooks(site, instance),
    ...stepHooks(site, instance),
    ...requestHooks(site, instance),
    ...toolHooks(site, instance),
    ...eventHooks(site, instance),
    async dispose(): Promise<void> {
      release();
      await site.dispose();
    },
  });
}
