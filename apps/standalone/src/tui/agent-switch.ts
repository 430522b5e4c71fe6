import { type Agent, errorMessage, type Team } from "@omo/core";
import { oneLine } from "../printable.ts";
import { showDialog } from "./dialog.ts";
import type { Screen } from "./terminal-user.ts";

export const primaryAgents = (team: Team): Agent[] => team.agents.filter(({ mode }) => mode !== "subagent");

/** Moves to the model that the agent will use, so that the footer shows it. */
export async function showAgent({ ui, conversation }: Screen): Promise<void> {
  await conversation.chooseModel().catch((error) => ui.notify(errorMessage(error), "warning"));
  // Clearing a status is pi's way to have the footer drawn again.
  ui.setStatus("omo", undefined);
}

async function switchTo(screen: Screen, name: string | undefined): Promise<void> {
  const { ui, conversation } = screen;
  if (name === undefined) return;
  // The turn would go on with one agent's prompt and the other's limits.
  if (conversation.pi.isStreaming) return ui.notify("Switch agent when this turn has ended, or stop it with esc.");
  conversation.switchAgent(name);
  await showAgent(screen);
}

export function cycleAgent(screen: Screen, team: Team): Promise<void> {
  const names = primaryAgents(team).map(({ name }) => name);
  return switchTo(screen, names[(names.indexOf(screen.conversation.agent().name) + 1) % names.length]);
}

export async function pickAgent(screen: Screen, team: Team): Promise<void> {
  const choices = primaryAgents(team).map(({ name, description }) => ({
    value: name,
    label: oneLine(name),
    description: oneLine(description),
  }));
  await switchTo(screen, await showDialog(screen.ui, { kind: "question", title: "Switch agent", body: "", choices }));
}
