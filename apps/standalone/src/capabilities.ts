import type { Host } from "@omo/core";

/** What pi brings, and what it leaves to omo. */
export const CAPABILITIES = {
  tools: ["read", "write", "edit", "bash", "list"],
  lacks: ["grep", "glob", "webfetch", "todowrite", "question"],
  agents: [],
  hasPermissions: false,
  editsRequests: true,
  does: ["overflow-recovery", "tool-result-repair", "start-notice"],
} satisfies Partial<Host>;
