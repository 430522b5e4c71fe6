import { type Requirement, requirements } from "@omo/code-tools";
import { printable } from "@omo/config";
import type { Check, Context } from "./command.ts";

/** Looking for the programs also puts those that are the project's own on the list of what needs trust. */
export function findPrograms({ config: load, home, env }: Context): Requirement[] {
  const { config, root, trust } = load();
  return requirements({ root, home, env, trusts: trust.allows }, config.lsp);
}

export function checkPrograms(context: Context): Check[] {
  const { disabled_tools: disabled } = context.config().config;
  const programs = findPrograms(context).filter(({ tool }) => !disabled.includes(tool));
  const missing = programs.filter(({ problem }) => problem);
  const names = (missing.length > 0 ? missing : programs).map(({ name }) => name).join(", ");
  return [
    {
      name: "programs",
      status: missing.length > 0 ? "warn" : "ok",
      message: printable(missing.length > 0 ? `some code tools cannot run without: ${names}` : names || "none needed"),
      details: programs.map(({ name, path, problem }) => printable(problem ?? `${name}: ${path}`)),
    },
  ];
}
