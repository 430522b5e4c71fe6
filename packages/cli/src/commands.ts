import type { CommandEntry } from "./command.ts";

/** The subcommands of every edition. */
export const commands: Readonly<Record<string, CommandEntry>> = {
  install: { summary: "Add omo to OpenCode or Codex, or update it there", load: () => import("./commands/install.ts") },
  uninstall: { summary: "Take back what install did", load: () => import("./commands/uninstall.ts") },
  doctor: { summary: "Check the set-up, and say how to fix it", load: () => import("./commands/doctor.ts") },
  "config show": {
    summary: "Print the settings in force, and where each comes from",
    load: () => import("./commands/config-show.ts"),
  },
  "config migrate": { summary: "Import oh-my-openagent's config", load: () => import("./commands/config-migrate.ts") },
  "config schema": { summary: "Print the JSON Schema of omo.jsonc", load: () => import("./commands/config-schema.ts") },
  trust: { summary: "Review and allow what this project would run", load: () => import("./commands/trust.ts") },
  "tasks list": { summary: "List this project's delegated tasks", load: () => import("./commands/tasks-list.ts") },
  "tasks show": { summary: "Print one task with its result", load: () => import("./commands/tasks-show.ts") },
  "agents list": {
    summary: "List agents and categories, with their models",
    load: () => import("./commands/agents-list.ts"),
  },
  "commands list": { summary: "List slash commands", load: () => import("./commands/commands-list.ts") },
  "skills list": { summary: "List skills", load: () => import("./commands/skills-list.ts") },
  "mcp list": { summary: "List MCP servers, without connecting", load: () => import("./commands/mcp-list.ts") },
  context: {
    summary: "Count the tokens of each piece of the first request",
    load: () => import("./commands/context.ts"),
  },
  version: { summary: "Print the version", load: () => import("./commands/version.ts") },
};
