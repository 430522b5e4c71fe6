import type { Agent, Team } from "../agent.ts";
import type { PromptPlan } from "../command.ts";
import type { Services } from "../compose.ts";
import type { ModelChoice } from "../model.ts";
import type { Session } from "../session.ts";

/** A command or a skill, as its file describes it. */
export interface Invocation {
  /** Without the slash. */
  name: string;
  source: string;
  agent?: string;
  model?: string;
  subtask?: boolean;
  /** The only tools of a child that runs it, such as `Read` or `Bash(git:*)`. */
  allowedTools?: readonly string[];
  /** Its text. Called only once the agent that it names is known to exist. */
  expand(agent: Agent | undefined): Promise<string>;
}

export interface Delegating {
  team: Pick<Team, "agents" | "find" | "assign">;
  /** The `provider/model` for a full id, a bare one or a name such as `sonnet`. */
  findModel(name: string, session: Session): Promise<string | undefined>;
  /** Leaves a child, and those below it, only these of its tools. */
  limitTools(child: Session, allowed: readonly string[]): void;
}

export interface Use {
  args: string;
  session: Session;
  signal: AbortSignal;
}

/** The hosts' names for their agent without limits, whose place the session's own agent takes. */
const ORDINARY_AGENTS = ["build", "general", "general-purpose"];

function agentOf({ agent: wanted, name, source }: Invocation, team: Delegating["team"]): Agent | undefined {
  if (!wanted || ORDINARY_AGENTS.includes(wanted.toLowerCase())) return undefined;
  // A plugin may name its own agent without the prefix.
  const agent = team.find(name.slice(0, name.indexOf(":") + 1) + wanted) ?? team.find(wanted);
  if (agent) return agent;
  const choices = team.agents.map((each) => each.name).join(", ");
  throw new Error(
    `${source} names the agent ${JSON.stringify(wanted)}, which does not exist. Choose from: ${choices}.`,
  );
}

/** Has a child answer one prompt. Rejects when it does not. */
export async function askChild(
  prompt: string,
  {
    agent,
    title,
    model,
    allowedTools,
  }: { agent: string; title: string; model?: ModelChoice; allowedTools?: readonly string[] },
  { session, signal }: Omit<Use, "args">,
  { spawn, limitTools }: Pick<Services, "spawn"> & Pick<Delegating, "limitTools">,
): Promise<string> {
  if (!spawn) throw new Error("This host cannot start a child.");
  const child = await spawn(session, { agent, title });
  if (allowedTools) limitTools(child.session, allowedTools);
  const inherited = session.model ? { model: session.model } : undefined;
  const ending = await child.run(prompt, { model: model ?? inherited, signal }).finally(child.close);
  if (ending.why !== "done") throw new Error(ending.why === "error" ? ending.error.message : "Interrupted.");
  return ending.reply;
}

/** Sends the text as the user's prompt, or has a child answer it first. */
export async function planCommand(
  invocation: Invocation,
  use: Use,
  { team, findModel, limitTools }: Delegating,
  { spawn, host }: Pick<Services, "spawn" | "host">,
): Promise<PromptPlan> {
  const { name, subtask, allowedTools } = invocation;
  const { args, session } = use;
  const agent = agentOf(invocation, team);
  const text = await invocation.expand(agent);
  const named = invocation.model === "inherit" ? undefined : invocation.model;
  const model = named && (await findModel(named, session));
  if (named && !model) {
    host.notify(`${JSON.stringify(named)}, the model for /${name}, is not available; using the usual one.`);
  }
  if (agent?.canLead !== false && !subtask) return { text, agent: agent?.name, model };

  const assigned = agent && agent.mode !== "primary" ? await team.assign(session, { agent: agent.name }) : undefined;
  const child = {
    agent: agent?.name ?? session.agent,
    title: `/${name} ${args}`.trim(),
    model: model ? { model } : (assigned?.model ?? agent?.model),
    allowedTools,
  };
  const reply = await askChild(text, child, use, { spawn, limitTools });
  return { text: `I ran ${child.title} with the agent ${child.agent}. Tell me the outcome. It answered:\n\n${reply}` };
}
