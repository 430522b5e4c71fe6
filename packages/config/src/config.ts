import type { Effect, ModelSettings, Rule } from "@omo/core";
import type * as z from "zod";
import type { runtimeFallback, settingsSchema } from "./schema/settings.ts";
import type { skillDefinition } from "./schema/skills.ts";

export const EDITIONS = ["opencode", "codex", "native"] as const;
export type EditionId = (typeof EDITIONS)[number];

export interface FallbackModel extends ModelSettings {
  model: string;
}

export type PermissionMap = Record<string, Effect | Record<string, Effect>>;

/** Permissions as they were written, for display. Evaluate `LoadedConfig.permissions` instead. */
export interface WrittenPermissions {
  permission?: PermissionMap;
  permissions?: { action: string; resource: string; effect: Effect }[];
}

export interface Preset extends ModelSettings {
  description?: string;
  model?: string;
  fallback_models?: FallbackModel[];
  prompt_append?: string;
  /** Switched on or off, by common name. */
  tools: Record<string, boolean>;
  /** When set, the only tools allowed. */
  onlyTools?: string[];
  disable?: boolean;
}

export interface CategoryConfig extends Preset {
  is_unstable_agent?: boolean;
}

export interface AgentConfig extends Preset, WrittenPermissions {
  category?: string;
  skills?: string[];
  prompt?: string;
  mode?: "primary" | "subagent" | "all";
  /** `#RRGGBB` */
  color?: string;
  maxSteps?: number;
  /** From the user's omo files and trusted ones. `LoadedConfig.permissions` has the other sources. */
  rules: Rule[];
  /** The last file that sets any of its fields. */
  source: string;
}

export interface SkillSource {
  /** Absolute, or the URL of a catalogue. */
  path: string;
  recursive: boolean;
  glob?: string;
  /** Its skills load even when `enable` does not list them. */
  passesEnable?: boolean;
  /** A project's file names it. */
  project?: boolean;
}

/** `from` is absolute. */
export type SkillDefinition = z.output<typeof skillDefinition>;

export interface SkillsConfig {
  sources: SkillSource[];
  enable: string[];
  disable: string[];
  definitions: Record<string, SkillDefinition>;
}

type Reshaped = "agents" | "agent" | "categories" | "skills" | "runtime_fallback" | "permission" | "permissions";

/** The settings in force: merged, in one spelling, with defaults. */
export interface Config
  extends Omit<z.output<typeof settingsSchema>, Reshaped | "$schema" | "_migrations">,
    WrittenPermissions {
  /** Only what the user's files say. Built-in agents go by their lower-case names. */
  agents: Record<string, AgentConfig>;
  categories: Record<string, CategoryConfig>;
  skills: SkillsConfig;
  runtime_fallback: z.output<typeof runtimeFallback>;
}

/** An agent is judged by `rules`, then its own; the last match wins. */
export interface PermissionSource {
  /** `opencode` stands for that host's own files, which it enforces itself. */
  origin: "omo" | "opencode";
  /** An allow only exempts from this source's other rules. */
  tightenOnly: boolean;
  rules: Rule[];
  agents: Record<string, Rule[]>;
}

export interface Permissions {
  /** The strictest wins. The first is always the user's omo files with the trusted ones. */
  sources: PermissionSource[];
  /** Files from which a restriction may have been lost, so that edits and commands must ask. */
  lost: string[];
}

export interface LoadOptions {
  cwd: string;
  edition: EditionId;
  home?: string;
  env?: Readonly<Record<string, string | undefined>>;
}
