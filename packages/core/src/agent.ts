import type { ModelChoice, ModelSettings } from "./model.ts";
import type { Actor, Session } from "./session.ts";

export type Effect = "allow" | "ask" | "deny";

/** In a list of rules the last match wins. */
export interface Rule {
  /** `edit`, `write`, `read`, `bash`, `webfetch`, `doom_loop`, `external_directory`, `*`, or a tool's name. */
  permission: string;
  /** A path, command or URL, where `*` stands for any text. */
  pattern: string;
  effect: Effect;
}

export interface Limits {
  /** No editing, and the shell only for reading. */
  readOnly: boolean;
  /** When set, the only tools that the agent gets. */
  onlyTools?: readonly string[];
  /** Tools switched on or off by name. */
  tools: Readonly<Record<string, boolean>>;
  /** From the user's config. They override the user's global rules. */
  rules: readonly Rule[];
  /** When set, the only files that it may change: globs from the project root. */
  onlyWrites?: readonly string[];
}

export const NO_LIMITS: Limits = { readOnly: false, tools: {}, rules: [] };

/** An agent is data, which adapters register in their host's own way. */
export interface Agent {
  name: string;
  description: string;
  mode: "primary" | "subagent" | "all";
  /** It may lead a user's session, whether or not a picker offers it. */
  canLead: boolean;
  color?: string;
  /** The `provider/model` that the user configured, for a host that shows it. `chooseModel` and `assign` decide. */
  model?: ModelChoice;
  /** Replaces the host's system prompt. Without one, the host's own stays. */
  prompt?: string;
  /** For a host whose own system prompt cannot be replaced: `prompt` without what any such prompt already says. */
  supplement?: string;
  limits: Limits;
  /** `built-in`, `host`, or the file that defines it. */
  source: string;
}

/** What a delegation runs, once names are resolved and the caller's right to it is checked. */
export interface Assignment {
  agent: string;
  category?: string;
  /** Undefined leaves the model to the host. */
  model?: ModelChoice;
  /** It must run as a monitored background task. */
  unstable: boolean;
}

export interface Target {
  name: string;
  description: string;
}

export interface Team {
  /** Enabled agents only. */
  agents: readonly Agent[];
  categories: readonly Target[];
  /** The lower-case names of agents that are turned off, which may include the host's own. */
  disabled: readonly string[];
  defaultAgent: string;
  /** By name in any letter case, or by an old name. */
  find(name: string): Agent | undefined;
  /** An agent that can lead a user's session. Throws, naming the choices, for any other name. */
  lead(name: string): Agent;
  /** The agent's limits with its category's applied. An agent that omo does not know has none. */
  limitsOf(actor: Actor): Limits;
  /** Whom the actor may delegate to. */
  targets(actor: Actor): { agents: readonly Target[]; categories: readonly Target[] };
  canDelegate(actor: Actor): boolean;
  /** Rejects with a message for the model, which names the valid choices. */
  assign(parent: Session, target: { agent: string } | { category: string }): Promise<Assignment>;
  /**
   * The model for the next turn of a user's session. `picked` is the user's explicit choice in that session, and
   * `hostConfigured` the one in the host's config. Pass the host's own default as `session.model`.
   * Undefined leaves it to the host. Rejects when a configured model
   * cannot be reached.
   */
  chooseModel(
    session: Session,
    user: { picked?: ModelChoice; hostConfigured?: string },
  ): Promise<ModelChoice | undefined>;
}

export interface RequestPlan {
  /** Already fitted to what the session's model accepts. */
  settings: ModelSettings;
  /** Send no tools, and add this text as the last message. */
  finalStep?: string;
  /** Leave out thinking blocks, which the provider refused: all, or those `earlier` than the last user message. */
  dropThinking?: true | "earlier";
}
