import type { Agent, Team } from "../agent.ts";
import type { PromptPlan } from "../command.ts";
import type { Services } from "../compose.ts";
import type { ModelChoice } from "../model.ts";
import type { Session } from "../session.ts";

/** A command whose text is ready. */
export interface Invocation {
  /** As it was typed. */
  title: string;
  text: string;
  agent?: Agent;
  model?: string;
  subtask?: boolean;
  /** Called before the child's turn, when there is a child. */
  onChild?(child: Session): void;
}

/** The hosts' names for their agent without limits, whose place the session's own agent takes. */
export const isOrdinaryAgent = (name: string): boolean =>
  ["build", "general", "general-purpose"].includes(name.toLowerCase());

/** Sends the text as the user's prompt, or has a child answer it first. */
export async function planCommand(
  { title, text, agent, model, subtask, onChild }: Invocation,
  { session, signal }: { session: Session; signal: AbortSignal },
  team: Pick<Team, "assign">,
  { spawn }: Pick<Services, "spawn">,
): Promise<PromptPlan> {
  // Any subagent but the planner can run only in a child.
  const leads = agent?.mode !== "subagent" || agent.name === "plan";
  if (leads && !subtask) return { text, agent: agent?.name, model };
  if (!spawn) throw new Error("This host cannot run a command in a child.");
  const assigned = agent && agent.mode !== "primary" ? await team.assign(session, { agent: agent.name }) : undefined;
  const inherited: ModelChoice | undefined = session.model ? { model: session.model } : undefined;
  const name = agent?.name ?? session.agent;
  const child = await spawn(session, { agent: name, title });
  onChild?.(child.session);
  const choice = model ? { model } : (assigned?.model ?? agent?.model ?? inherited);
  const ending = await child.run(text, { model: choice, signal }).finally(child.close);
  if (ending.why !== "done") throw new Error(ending.why === "error" ? ending.error.message : "Interrupted.");
  return { text: `I ran ${title} with the agent ${name}. Tell me the outcome. It answered:\n\n${ending.reply}` };
}
