import type { Site } from "./bridge.ts";

export const AGENT_COMMAND = { name: "agent", description: "Switch to another agent and keep the conversation" };

export interface AgentSwitch {
  /** Undefined when the name is missing or unknown. */
  agent?: string;
  /** For the user. */
  notice: string;
  /** What the user wrote after the name. */
  rest: string;
}

/** Reads `/agent <name> [message]`, which `opencode run` may have put in quotes. */
export async function agentSwitch({ harness, link }: Site, text: string): Promise<AgentSwitch | undefined> {
  const command = /^("?)\/agent(?:\s+(\S+)\s*(.*?))?\1$/s.exec(text.trim());
  if (!command) return undefined;
  const [, , typed = "", rest = ""] = command;
  const wanted = (harness.team.find(typed)?.name ?? typed).toLowerCase();
  // `plan` can be chosen even while `prometheus` has its place in the picker.
  const names = (await link.agents()).filter((one) => one.selectable || one.name === "plan").map(({ name }) => name);
  const agent = names.find((name) => name.toLowerCase() === wanted);
  if (agent) return { agent, notice: `Switched to ${agent}.`, rest };
  return { notice: `${typed ? `No primary agent is named ${typed}. ` : ""}Agents: ${names.join(", ")}.`, rest };
}
