import type { EditionId, LoadedConfig, TrustItem } from "@omo/config";
import type { Agent, Harness, Host, ModelInfo, Session } from "@omo/core";
import type { Installer } from "./install/installer.ts";

/** How an app presents itself, and what it adds. */
export interface Edition {
  id: EditionId;
  /** What users type to run it. */
  name: string;
  version: string;
  /** More lines for the top of the help. */
  usage?: string;
  commands?: Readonly<Record<string, CommandEntry>>;
  /** Its package's folder, and the one inside it that holds the archive of the plugins. */
  package?: { folder: string; bundle: string };
  /** For an edition that is a plugin of its host. */
  installer?: Installer;
  /** Added to `doctor`. */
  checks?(context: Context): Promise<readonly Check[]>;
  /** What the host is, so that listings show what a session would get. */
  traits?: Partial<Host>;
  /** The `provider/model` that the user set in the host's own config. */
  hostModel?(context: Context): Promise<string | undefined>;
  /** The models that the host's connected providers serve. */
  models?(context: Context): Promise<readonly ModelInfo[]>;
  /** What the host makes of an agent's first request, for `context`. */
  firstRequest?(of: { agent: Agent; session: Session; offers: Harness["offers"] }): Promise<{
    /** Sent in place of the agent's own prompt. */
    prompt?: string;
    pieces?: readonly PromptPiece[];
    /** What it adds that cannot be known without running it. */
    notCounted: readonly string[];
  }>;
  /** What the host would run from this project, for `trust` and `doctor`. */
  trustItems?(context: Context): readonly TrustItem[] | Promise<readonly TrustItem[]>;
}

export type PromptPiece = { name: string; setting?: string } & (
  | { kind: "prompt" | "instructions" | "file" | "skill"; text: string }
  | { kind: "tool"; description: string; parameters: unknown }
);

/** Listed under one or two words, such as `doctor` or `config show`. */
export interface CommandEntry {
  summary: string;
  load(): Promise<{ command: Command }>;
}

export interface Option {
  type: "boolean" | "string";
  short?: string;
  /** What help calls the value of a string option. */
  value?: string;
  description: string;
}

export interface Arguments {
  values: Record<string, string | boolean | undefined>;
  positionals: string[];
}

export interface Command {
  /** Such as `<message>`. Without it, positional arguments are refused. */
  arguments?: string;
  options?: Readonly<Record<string, Option>>;
  /** Returns the exit code, or nothing for 0. A thrown error is printed, and exits with 1. */
  run(args: Arguments, context: Context): number | undefined | Promise<number | undefined>;
}

/** The process's surroundings, which tests replace. */
export interface Terminal {
  /** The file that the user started. */
  script: string;
  cwd: string;
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  /** A line to standard output. */
  print(text: string): void;
  /** A line to standard error. */
  warn(text: string): void;
  /** Undefined when there is nobody to ask. Rejects with an `AbortError` on Ctrl-C. */
  confirm(question: string): Promise<boolean | undefined>;
}

export interface Context extends Terminal {
  edition: Edition;
  printJson(value: unknown): void;
  /** Loaded on first use. */
  config(): LoadedConfig;
  /** Rewrites each `omo <command>` in backticks as this user has to type it. */
  spell(text: string): string;
}

export interface Check {
  /** `limit` is for what the edition cannot do. Those are listed apart. */
  name: string;
  /** A failure makes `doctor` exit with 1. */
  status: "ok" | "warn" | "fail";
  message: string;
  /** Shown when the check is not ok, and with `--verbose`. */
  details?: readonly string[];
}
