import { dirname } from "node:path";
import { leaves, printable } from "@omo/config";
import type { Agent, ModelChoice, PromptPlan, Services, Session, Team } from "@omo/core";
import { expandTemplate, filesIn, templateAccess } from "@omo/core/template";
import type { CommandFile, CommandOptions } from "./find.ts";
import { commandTrustItem } from "./trust-item.ts";

export interface RunOptions extends Pick<CommandOptions, "trust"> {
  root: string;
  home: string;
  team: Pick<Team, "agents" | "find" | "assign">;
  /** The `provider/model` for a full id, a bare one or a name such as `sonnet`. */
  findModel(name: string, session: Session): Promise<string | undefined>;
}

interface Use {
  args: string;
  session: Session;
  signal: AbortSignal;
}

/** The hosts' names for their agent without limits, whose place the session's own agent takes. */
const ORDINARY_AGENTS = ["build", "general", "general-purpose"];

function expand(
  command: CommandFile,
  { args, session, signal }: Use,
  options: RunOptions,
  services: Services,
): Promise<string> {
  const { cwd, shell, read } = templateAccess(services, session, signal);
  const { root, home, trust } = options;
  const item = commandTrustItem(command, home);
  const trusted = !command.within || (item !== undefined && trust.allows(item));
  const typed = new Set(filesIn(args, cwd, home).values());
  const mayRead = (path: string): boolean => trusted || typed.has(path) || !leaves(command.within ?? root, path);
  return expandTemplate(command.template, args, {
    cwd,
    home,
    shell: trusted ? shell : undefined,
    read: async (path) => (mayRead(path) ? read(path) : undefined),
    names: command.argumentNames,
    variables: {
      CLAUDE_PROJECT_DIR: root,
      CLAUDE_SESSION_ID: session.id,
      CLAUDE_SKILL_DIR: dirname(command.file),
      ...command.variables,
    },
  });
}

function agentOf({ agent: wanted, name, file }: CommandFile, team: RunOptions["team"]): Agent | undefined {
  if (!wanted || ORDINARY_AGENTS.includes(wanted.toLowerCase())) return undefined;
  const sibling = name.replace(/:.*/, () => `:${wanted}`);
  const agent = (name.includes(":") ? team.find(sibling) : undefined) ?? team.find(wanted);
  if (agent) return agent;
  const choices = team.agents.map((each) => each.name).join(", ");
  throw new Error(printable(`${file} names the agent ${wanted}, which does not exist. Choose from: ${choices}.`));
}

async function runInChild(
  { title, text, agent, model }: { title: string; text: string; agent?: Agent; model?: string },
  { session, signal }: Use,
  team: RunOptions["team"],
  spawn: NonNullable<Services["spawn"]>,
): Promise<PromptPlan> {
  const assigned = agent && agent.mode !== "primary" ? await team.assign(session, { agent: agent.name }) : undefined;
  const inherited: ModelChoice | undefined = session.model ? { model: session.model } : undefined;
  const name = agent?.name ?? session.agent;
  const child = await spawn(session, { agent: name, title });
  const choice = model ? { model } : (assigned?.model ?? agent?.model ?? inherited);
  const ending = await child.run(text, { model: choice, signal }).finally(child.close);
  if (ending.why !== "done") throw new Error(ending.why === "error" ? ending.error.message : "Interrupted.");
  return { text: `I ran ${title} with the agent ${name}. Tell me the outcome. It answered:\n\n${ending.reply}` };
}

export async function runCommand(
  command: CommandFile,
  use: Use,
  options: RunOptions,
  services: Services,
): Promise<PromptPlan> {
  const { team, findModel } = options;
  const agent = agentOf(command, team);
  const text = await expand(command, use, options, services);
  if (!text) throw new Error(printable(`${command.file} is empty.`));
  const model = command.model && (await findModel(command.model, use.session));
  if (command.model && !model) {
    services.host.notify(
      printable(`${command.model}, the model for /${command.name}, is not available; using the usual one.`),
    );
  }
  // Any subagent but the planner can run only in a child.
  const leads = agent?.mode !== "subagent" || agent.name === "plan";
  if (leads && !command.subtask) return { text, agent: agent?.name, model };
  if (!services.spawn) throw new Error("This host cannot run a command in a child.");
  return runInChild({ title: `/${command.name} ${use.args}`.trim(), text, agent, model }, use, team, services.spawn);
}
