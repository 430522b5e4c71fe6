import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { parseColor } from "@earendil-works/pi-tui";
import { errorMessage, type Team } from "@omo/core";
import { primaryAgents } from "../engine/user-conversation.ts";
import { oneLine } from "../printable.ts";
import type { Screen } from "./terminal-user.ts";

/** Puts the agent in the footer, and moves to the model that it will use. */
export async function showAgent({ ui, conversation }: Screen): Promise<void> {
  const { name, color } = conversation.agent();
  const badge = ui.theme.style(`● ${oneLine(name)}`, { bold: true, fg: color ? parseColor(color) : "accent" });
  await conversation.chooseModel().catch((error) => ui.notify(errorMessage(error), "warning"));
  ui.setStatus("agent", `${badge} ${ui.theme.fg("dim", "tab switches agent")}`);
}

async function switchTo(screen: Screen, name: string): Promise<void> {
  const { ui, conversation } = screen;
  // The turn would go on with one agent's prompt and the other's limits.
  if (conversation.pi.isStreaming) return ui.notify("Switch agent when this turn has ended, or stop it with esc.");
  try {
    conversation.switchAgent(name);
  } catch (error) {
    return ui.notify(errorMessage(error), "warning");
  }
  await showAgent(screen);
}

export function cycleAgent(screen: Screen, team: Team): void {
  const names = primaryAgents(team).map(({ name }) => name);
  const next = names[(names.indexOf(screen.conversation.agent().name) + 1) % names.length];
  if (next) void switchTo(screen, next);
}

export function registerAgentCommand(pi: ExtensionAPI, team: Team, screen: () => Screen): void {
  const agents = primaryAgents(team);
  pi.registerCommand("agent", {
    description: "Switch the agent, keeping the conversation",
    getArgumentCompletions: (typed) =>
      agents
        .filter(({ name }) => name.toLowerCase().startsWith(typed.toLowerCase()))
        .map(({ name, description }) => ({ value: name, label: name, description: oneLine(description) })),
    async handler(typed, { ui }): Promise<void> {
      if (typed.trim()) return switchTo(screen(), typed.trim());
      const labels = agents.map(({ name, description }) => `${name}: ${oneLine(description)}`);
      const chosen = agents[labels.indexOf((await ui.select("Switch agent", labels)) ?? "")];
      if (chosen) await switchTo(screen(), chosen.name);
    },
  });
}
