import type { Host } from "@omo/core";

/** What Codex is, as against what it does. The server and the command line share it. */
export const HOST_TRAITS = {
  tools: ["bash", "patch", "task", "websearch"],
  // The shell reads, searches and fetches, inside the sandbox.
  lacks: ["todowrite"],
  // Codex shows images to the model itself, and has chosen to have no plan tool by default.
  seldomUses: ["look_at", "todowrite"],
  agents: [],
  hasPermissions: true,
  singleProvider: true,
  // A Stop hook's reason is cut at 2,500 tokens of four bytes, whatever `additionalContextLimit` says.
  maxMessageBytes: 9500,
  does: ["skill-list", "tool-result-repair", "keeps-user-messages"],
} satisfies Partial<Host>;
