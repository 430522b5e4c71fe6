import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Folder, Tree } from "../folder.ts";
import type { Json, ModelRequest, WireFormat } from "../model/request.ts";
import type { ToolCall } from "../model/script.ts";

export interface HostOptions {
  /** The project, which is a git repository. */
  files?: Tree;
  /** Files in HOME. */
  home?: Tree;
  /** The user's `~/.omo/omo.jsonc`. */
  config?: object;
  /** The host without omo. */
  bare?: boolean;
  /** What the provider `local` serves. The host is set to the first. */
  models?: readonly string[];
  format?: WireFormat;
  /** The host's own rules or sandbox refuse every edit. */
  forbidEdits?: boolean;
  /** Top-level keys of the host's own config file, which replace the driver's. */
  hostConfig?: Record<string, Json>;
  env?: Record<string, string>;
}

export interface Turn {
  prompt: string;
  agent?: string;
  /** The user's explicit pick, without the provider. */
  model?: string;
  /** Carries on the last conversation in this HOME. */
  resume?: boolean;
  /** More flags for the host. */
  args?: readonly string[];
}

/** A scratch machine with the scripted model running. */
export interface Site {
  home: Folder;
  project: Folder;
  url: string;
  /** A driver adds what its host needs. */
  env: Record<string, string>;
  options: HostOptions & Required<Pick<HostOptions, "models" | "format">>;
}

export interface Launcher {
  /** The program, and the arguments that come before any others. */
  command: readonly [string, ...string[]];
  promptOnStdin?: boolean;
  /** For one unattended turn. */
  args(turn: Turn): string[];
}

export interface Driver {
  defaultModel: string;
  /** The first is the default. */
  formats: readonly [WireFormat, ...WireFormat[]];
  /** Fetches the host's binaries, unless they are cached. */
  install(): Promise<unknown>;
  setUp(site: Site): Promise<Launcher>;
  translate(call: ToolCall, request: ModelRequest): ToolCall;
}

/** A blanket rule would hide the edit tools, and show nothing about whether they ask. */
export const NO_EDITS = { "*": "deny", "unrelated.txt": "allow" };

export const flag = (name: string, value: string | undefined): string[] => (value === undefined ? [] : [name, value]);

export const checkoutPath = (path: string): string => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

/** A path in the checkout that the build makes. */
export function built(path: string): string {
  if (!existsSync(checkoutPath(path))) throw new Error(`${path} is missing. Run \`pnpm build\` first.`);
  return checkoutPath(path);
}
