import { existsSync } from "node:fs";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { PromptPlan } from "@omo/core";

/** Other agents' names for the TUI's commands. */
const KNOWN_AS = new Map(
  Object.entries({
    agents: "agent",
    clear: "new",
    connect: "login",
    exit: "quit",
    help: "hotkeys",
    models: "model",
    sessions: "resume",
  }),
);

/** A lone `/word` that nothing takes for a command is a slip, and not worth a request. */
export function refuseUnknownCommand(text: string, pi: AgentSession, attended: boolean): PromptPlan | undefined {
  const [, name] = /^\/([\w:-]+)$/.exec(text.trim()) ?? [];
  if (!name || existsSync(`/${name}`)) return undefined;
  if (pi.extensionRunner.getCommand(name) || pi.promptTemplates.some((each) => each.name === name)) return undefined;
  const meant = KNOWN_AS.has(name) ? `Try /${KNOWN_AS.get(name)}.` : "Type / for the list.";
  return { notice: `There is no command /${name}. ${attended ? meant : "See `omo commands list`."}`, failed: true };
}
