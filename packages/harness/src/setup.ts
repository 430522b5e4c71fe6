import type { RoutedTeam } from "@omo/agents";
import type { ClaudeSetup } from "@omo/claude-code";
import type { Config, LoadedConfig, LoadOptions } from "@omo/config";
import type { Feature, Services } from "@omo/core";
import type { Policy } from "@omo/permissions";
import type { Release } from "./release.ts";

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
  /** Whether a tool is omo's and not the host's. Ask only once the harness is complete. */
  isOwnTool(name: string): boolean;
  release?: Release;
  /** False when `disabled_hooks` names it. */
  hookEnabled(name: string): boolean;
}

export type Wiring = (setup: Setup) => readonly Feature[] | Promise<readonly Feature[]>;
