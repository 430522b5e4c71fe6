import type { Host } from "@omo/core";

/** The common names of the tools that both versions have. */
export const TOOLS = [
  "bash",
  "read",
  "edit",
  "write",
  "patch",
  "glob",
  "grep",
  "task",
  "skill",
  "webfetch",
  "question",
];

export const BUILT_IN_AGENTS = ["build", "plan", "general", "explore", "title", "summary", "compaction"];

/** What is true of both versions. */
export const TRAITS: Pick<Host, "tools" | "agents" | "hasPermissions" | "does" | "editsRequests"> = {
  tools: TOOLS,
  agents: BUILT_IN_AGENTS,
  hasPermissions: true,
  does: ["nested-agents-md", "opencode-commands", "overflow-recovery", "tool-result-repair"],
  editsRequests: true,
};
