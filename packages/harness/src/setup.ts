import type { RoutedTeam } from "@omo/agents";
import type { ClaudeSetup } from "@omo/claude-code";
import type { Config, LoadedConfig, LoadOptions } from "@omo/config";
import type { Feature, Services } from "@omo/core";
import type { Policy } from "@omo/permissions";
import type { Release } from "./release.ts";
import type { McpSetup } from "./wiring/mcp.ts";
import type { SkillsSetup } from "./wiring/skills.ts";
import type { Subtasks } from "./wiring/subtasks.ts";

/** What a feature's wiring turns into that feature's options. */
export interface Setup extends Required<LoadOptions> {
  config: Config;
  loaded: LoadedConfig;
  claude: ClaudeSetup;
  /** The project's top folder. */
  root: string;
  team: RoutedTeam;
  services: Services;
  permissions: Policy;
  subtasks: Subtasks;
  mcp: McpSetup;
  skills: SkillsSetup;
  /** Whether a tool is omo's and not the host's. Ask only once the harness is complete. */
  isOwnTool(name: string): boolean;
  release?: Release;
  /** Tells the user, with the command that stands for `omo` in this edition. */
  warn(message: string | undefined): void;
  /** False when `disabled_hooks` names it. */
  hookEnabled(name: string): boolean;
}

/** What is there before the parts that features share are made. */
export type Basics = Omit<Setup, "permissions" | "subtasks" | "mcp" | "skills">;

export type Wiring = (setup: Setup) => readonly Feature[] | Promise<readonly Feature[]>;
