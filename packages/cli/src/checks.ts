import type { Check, Context } from "./command.ts";

export type Checker = (context: Context) => readonly Check[] | Promise<readonly Check[]>;

/** What `doctor` checks in every edition, by the name under which a checker's own failure is reported. */
export const checkers: Readonly<Record<string, Checker>> = {
  host: (context) => context.edition.checks?.(context) ?? [],
  copy: async (context) => (await import("./install/copy-report.ts")).checkCopy(context),
  PATH: async (context) => (await import("./install/path-report.ts")).checkCommandName(context),
  config: async (context) => (await import("./config-report.ts")).checkConfig(context),
  commands: async (context) => (await import("./config-report.ts")).checkDisabledCommands(context),
  trust: async (context) => (await import("./config-report.ts")).checkTrust(context),
  programs: async (context) => (await import("./programs-report.ts")).checkPrograms(context),
  skills: async (context) => (await import("./skills-report.ts")).checkSkills(context),
  agents: async (context) => (await import("./team-report.ts")).checkModels(context),
};
