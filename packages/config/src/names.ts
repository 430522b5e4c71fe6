import { own } from "./records.ts";

export const words = (text: string): readonly string[] => text.trim().split(/\s+/);

export const BUILT_IN_AGENTS = words(`sisyphus hephaestus prometheus atlas oracle librarian explore multimodal-looker
  metis momus sisyphus-junior build plan general opencode-builder`);

export const BUILT_IN_CATEGORIES = words(`visual-engineering ultrabrain deep artistry quick unspecified-low
  unspecified-high writing`);

export const HOOKS = words(`todo-continuation-enforcer context-window-monitor session-recovery session-notification
  comment-checker tool-output-truncator directory-agents-injector directory-readme-injector rules-injector
  empty-task-response-detector think-mode anthropic-context-window-limit-recovery thinking-block-validator
  compaction-context-injector background-notification auto-update-checker startup-toast keyword-detector
  agent-usage-reminder category-skill-reminder non-interactive-env interactive-bash-session claude-code-hooks
  auto-slash-command edit-error-recovery delegate-task-retry prometheus-md-only sisyphus-junior-notepad ralph-loop
  start-work atlas hashline-read-enhancer`);

export const COMMON_TOOLS = words(`read write edit patch bash grep glob list webfetch websearch task skill todowrite
  todoread question lsp`);

const AGENT_ALIASES: Readonly<Record<string, string>> = {
  omo: "sisyphus",
  "omo-plan": "prometheus",
  "planner-sisyphus": "prometheus",
  "orchestrator-sisyphus": "atlas",
  "plan-consultant": "metis",
  "plan-reviewer": "momus",
};

const TOOL_ALIASES: Readonly<Record<string, string>> = {
  shell: "bash",
  subagent: "task",
  agent: "task",
  call_omo_agent: "task",
  delegate_task: "task",
  multiedit: "edit",
  ls: "list",
  askuserquestion: "question",
};

/** A list as it is, or names joined by commas or spaces. What stands in brackets stays whole: `Bash(git add:*)`. */
export function splitNames(names: string | readonly string[]): string[] {
  return typeof names === "string"
    ? (names.match(/[^\s,()]+(?:\([^()]*\))?/g) ?? [])
    : names.map((name) => `${name}`.trim());
}

/** The names in a field of front matter. Undefined when it holds neither text nor a list. */
export const namesIn = (value: unknown): string[] | undefined =>
  typeof value === "string" || Array.isArray(value) ? splitNames(value) : undefined;

/** Fills in each `${NAME}` that has a value. */
export const fillVariables = (text: string, variables: Readonly<Record<string, string | undefined>>): string =>
  text.replace(/\$\{(\w+)}/g, (whole, name) => own(variables, name) ?? whole);

/** The category that took over each retired agent's work. */
export const RETIRED_AGENTS: Readonly<Record<string, string>> = {
  "frontend-ui-ux-engineer": "visual-engineering",
  "document-writer": "writing",
};

function builtIn(name: string, known: readonly string[], aliases = {}): string | undefined {
  const lower = name.trim().toLowerCase();
  return known.includes(lower) ? lower : own<string>(aliases, lower);
}

/** A built-in agent's name, from any letter case, old name or suffix such as ` (Planner)`. Others stay as they are. */
export function canonicalAgentName(name: string): string {
  return builtIn(name.split(/ \(| - /)[0] ?? name, BUILT_IN_AGENTS, AGENT_ALIASES) ?? name;
}

export const canonicalCategoryName = (name: string): string => builtIn(name, BUILT_IN_CATEGORIES) ?? name;

/** Claude Code's `mcp__server` stands for all of that server's tools. */
export const canonicalToolName = (name: string): string =>
  builtIn(name, COMMON_TOOLS, TOOL_ALIASES) ?? name.trim().replace(/^mcp__(?!.*__)[\w-]+$/, "$&__*");

export const canonicalHookName = (name: string): string =>
  builtIn(name, HOOKS, {
    "grep-output-truncator": "tool-output-truncator",
    "anthropic-auto-compact": "anthropic-context-window-limit-recovery",
    "sisyphus-orchestrator": "atlas",
  }) ?? name;
