import { dirname } from "node:path";
import { leaves, printable } from "@omo/config";
import type { Agent, PromptPlan, Services, Session, Team } from "@omo/core";
import { expandTemplate, filesIn, isOrdinaryAgent, planCommand, templateAccess } from "@omo/core/template";
import type { CommandFile, CommandOptions } from "./find.ts";
import { commandTrustItem, outsideFiles } from "./trust-item.ts";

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
  // Trust in a snippet does not cover a path that leaves the project only once it is filled in, and so was not shown.
  const mayLeave = !command.within || (trusted && outsideFiles(command, home).length > 0);
  const mayRead = (path: string): boolean => mayLeave || typed.has(path) || !leaves(command.within ?? root, path);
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
  if (!wanted || isOrdinaryAgent(wanted)) return undefined;
  const sibling = name.replace(/:.*/, () => `:${wanted}`);
  const agent = (name.includes(":") ? team.find(sibling) : undefined) ?? team.find(wanted);
  if (agent) return agent;
  const choices = team.agents.map((each) => each.name).join(", ");
  throw new Error(printable(`${file} names the agent ${wanted}, which does not exist. Choose from: ${choices}.`));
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
  const title = `/${command.name} ${use.args}`.trim();
  return planCommand({ title, text, agent, model, subtask: command.subtask }, use, team, services);
}
