import type { Agent, ModelSettings, Rule } from "@omo/core";

export interface Fallback extends ModelSettings {
  model: string;
}

/** What an agent and a category have in common. */
export interface Preset extends ModelSettings {
  description?: string;
  /** `provider/model`, or a bare id that some connected provider serves. */
  model?: string;
  fallback_models?: readonly Fallback[];
  prompt_append?: string;
  /** Switched on or off by name. */
  tools?: Readonly<Record<string, boolean>>;
  /** When set, the only tools allowed. */
  onlyTools?: readonly string[];
  disable?: boolean;
}

export interface CategorySettings extends Preset {
  is_unstable_agent?: boolean;
}

export interface AgentSettings extends Preset {
  category?: string;
  prompt?: string;
  mode?: Agent["mode"];
  color?: string;
  maxSteps?: number;
  rules?: readonly Rule[];
  /** The file that defines it. */
  source?: string;
}

export interface Orchestration {
  disabled?: boolean;
  default_builder_enabled?: boolean;
  planner_enabled?: boolean;
  replace_plan?: boolean;
}

/** The user's choices. Built-in agents go by their lower-case names. */
export interface TeamSettings {
  agents?: Readonly<Record<string, AgentSettings>>;
  categories?: Readonly<Record<string, CategorySettings>>;
  disabled_agents?: readonly string[];
  sisyphus_agent?: Orchestration;
}
