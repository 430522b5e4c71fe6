import type { Check, Context } from "@omo/cli";

const CANNOT = [
  "prune the history. Truncation and compaction notes still work.",
  "offer slash commands. Write $omo:<command> or $omo:<agent> instead.",
  "change the model, effort or system prompt of your own conversation. Children get theirs.",
  "use a second provider. A child whose model belongs to one gets yours.",
  "set temperature, top_p, maxTokens or thinking.",
  "ask you in `codex exec` or under approval_policy never. What needs approval is then refused.",
  "judge what is typed into a running command, or keep your own conversation from Codex's web search.",
  "advise the model after a patch that does not fit, since no hook follows one.",
  "add to the environment of your own conversation's shell.",
  "end your turn in the TUI at a cap. Its tools are refused instead.",
];
const NEVER_SENT = ["temperature", "top_p", "maxTokens", "thinking", "color"];
const CHILDREN_ONLY = ["model", "fallback_models", "variant", "reasoningEffort", "textVerbosity"];

/** What this edition cannot do, and which of the user's settings that touches. */
export function limitChecks(context: Context, primaries: readonly string[]): Check[] {
  const { agents, categories, experimental } = context.config().config;
  const among = (keys: readonly string[], path: string, settings: object = {}): string[] =>
    Object.entries(settings).flatMap(([key, value]) =>
      keys.includes(key) && value != null && value !== "" ? [`${path}.${key}`] : [],
    );
  const unsent = Object.entries({ agents, categories }).flatMap(([table, entries]) =>
    Object.entries(entries).flatMap(([name, settings]) => among(NEVER_SENT, `${table}.${name}`, settings)),
  );
  const { dynamic_context_pruning: pruning, aggressive_truncation, auto_resume } = experimental;
  const editsRequests = { dynamic_context_pruning: pruning.enabled, aggressive_truncation, auto_resume };
  const details = [
    ...unsent.map((key) => `${key}: Codex has no such setting`),
    ...primaries
      .flatMap((name) => among(CHILDREN_ONLY, `agents.${name}`, agents[name]))
      .map((key) => `${key}: applies only when it runs as a child; choose your own with /model`),
    ...Object.entries(editsRequests).flatMap(([key, on]) =>
      on ? `experimental.${key}: no plugin can change a request` : [],
    ),
  ];
  const unused: Check = { name: "settings", status: "warn", message: "some have no effect in Codex", details };
  const limits = CANNOT.map((what): Check => ({ name: "limit", status: "ok", message: `Cannot ${what}` }));
  return [...(details.length > 0 ? [unused] : []), ...limits];
}
