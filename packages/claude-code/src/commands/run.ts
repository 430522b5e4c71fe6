import { dirname } from "node:path";
import { fillVariables, leaves, printable } from "@omo/config";
import type { PromptPlan, Services } from "@omo/core";
import {
  type Delegating,
  expandTemplate,
  filesIn,
  type Invocation,
  planCommand,
  templateAccess,
  type Use,
} from "@omo/core/template";
import type { CommandFile, CommandOptions } from "./find.ts";
import { commandTrustItem, outsideFiles } from "./trust-item.ts";

export interface RunOptions extends Pick<CommandOptions, "trust">, Delegating {
  root: string;
  home: string;
}

const variablesOf = (
  { file, variables }: CommandFile,
  { session }: Use,
  { root }: RunOptions,
): Record<string, string> => ({
  CLAUDE_PROJECT_DIR: root,
  CLAUDE_SESSION_ID: session.id,
  CLAUDE_SKILL_DIR: dirname(file),
  ...variables,
});

function expand(command: CommandFile, use: Use, options: RunOptions, services: Services): Promise<string> {
  const { args, session, signal } = use;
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
    variables: variablesOf(command, use, options),
  });
}

export function runCommand(
  command: CommandFile,
  use: Use,
  options: RunOptions,
  services: Services,
): Promise<PromptPlan> {
  const invocation: Invocation = {
    ...command,
    source: printable(command.file),
    allowedTools: command.allowedTools?.map((entry) => fillVariables(entry, variablesOf(command, use, options))),
    async expand(): Promise<string> {
      const text = await expand(command, use, options, services);
      if (!text) throw new Error(printable(`${command.file} is empty.`));
      return text;
    },
  };
  return planCommand(invocation, use, options, services);
}
