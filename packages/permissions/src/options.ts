import type { Actor, Limits, Rule } from "@omo/core";

/** One author's rules. An agent is judged by `rules`, then by its own; the last match wins. */
export interface RuleSource {
  rules: readonly Rule[];
  agents?: Readonly<Record<string, readonly Rule[]>>;
  /** An allow only exempts from this source's other rules, and lifts no default. */
  tightenOnly?: boolean;
  /** The host applies these rules too, so it is the one to ask. */
  hostEnforced?: boolean;
}

export interface PolicyOptions {
  /** The project's top folder. A session with another root works in a copy of it. */
  root: string;
  home: string;
  /** The strictest source wins. The rules in an agent's limits belong to the first. */
  sources?: readonly RuleSource[];
  limitsOf?(actor: Actor): Limits;
  /** Ask before leaving the project and reading `.env` files, unless a rule says otherwise. */
  defaults?: boolean;
  /** Under `defaults`, something new in one of these, such as a log in `/tmp`, counts as part of the project. */
  temporaryFolders?: readonly string[];
  disabledTools?: readonly string[];
  /** Config files that may have lost a restriction. While there are any, edits and commands ask first. */
  lost?: readonly string[];
  /** The shell is the only way to read, so an agent whose list of tools has `read` gets a shell that only reads. */
  readsByShell?: boolean;
  /** Values for variables in commands, besides `HOME`. */
  variables?: Readonly<Record<string, string>>;
}

/** What holds, for the things that `defaults` asks about, when no rule does. */
export const defaultRule = ({ defaults }: PolicyOptions): Rule | undefined =>
  defaults ? { permission: "", pattern: "", effect: "ask" } : undefined;
