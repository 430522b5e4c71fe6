import type { Arg, FileUse, ShellCommand } from "../effects.ts";
import { words } from "../options.ts";

export interface Behaviour {
  /** `reads` also fits a program whose every change is listed in `files`. */
  nature: ShellCommand["nature"];
  files?: FileUse<Arg>[];
  /** Arguments that are read if they happen to name files. */
  mentions?: readonly Arg[];
  urls?: readonly Arg[];
  /** The commands that it starts. */
  runs?: readonly (readonly Arg[])[];
  /** Shell code that it runs. */
  script?: Arg;
  /** The folder in which its files and commands are found. */
  cwd?: Arg;
  transparent?: boolean;
  /** Allowing it allows the command that it starts, unless a rule names that. */
  covers?: boolean;
  /** Its arguments without the options that come before a subcommand. */
  plainArgs?: readonly Arg[];
}

/** `input` is the text of a here-document or here-string. */
export type Program = (args: readonly Arg[], input?: Arg) => Behaviour;
export type Programs = Readonly<Record<string, Program>>;

export const UNKNOWN: Arg = { text: "…", known: false };

export const each = (names: string, program: Program): Programs =>
  Object.fromEntries(words(names).map((name) => [name, program]));

export const uses = (kind: FileUse["kind"], paths: readonly Arg[], deep?: FileUse["deep"]): FileUse<Arg>[] =>
  paths.map((path) => ({ kind, path, deep }));

export const readsIf = (safe: boolean): Behaviour["nature"] => (safe ? "reads" : "changes");
