/** One argument after expansion. When only running the script would tell its value, `text` is as written. */
export interface Arg {
  text: string;
  known: boolean;
  /** Though unknown, it is a single argument. */
  single?: boolean;
  /** Though unknown, it is a single argument and no option. */
  operand?: boolean;
  /** Though unknown, it is a path that starts with this folder. */
  folder?: string;
}

export interface ShellCommand {
  /** The arguments, joined by spaces. */
  text: string;
  /** The program and its arguments. */
  words: readonly string[];
  /** Other ways to write it, such as without the program's folder. */
  aliases: readonly string[];
  /** As written, with quotes and redirections. */
  source?: string;
  /** The text before its first unknown argument, if it has one. */
  knownStart?: string;
  /** The pattern that an "always" answer covers. */
  family: string;
  /** It only sets the stage for other commands, as `cd` and `timeout` do. */
  transparent: boolean;
  /** `unknown` is for a program that omo knows nothing of. */
  nature: "reads" | "changes" | "unknown";
}

export interface FileUse<Path = string | undefined> {
  /** `visit` touches no content, and `folder` creates one. */
  kind: "visit" | "read" | "write" | "edit" | "folder";
  /** Undefined when only running the script would tell. */
  path: Path;
  /** It reaches what is inside a folder: everything, or the entries whose names pass this test. */
  deep?: true | ((name: string, isFolder: boolean) => boolean);
  /** For a search, whether it may show anything of a file with this text. */
  shows?(text: string): boolean;
  /** The file that is meant when `path` is a folder. */
  ifFolder?: Path;
}

/** What a script would do, as far as its text shows. */
export interface ShellEffects {
  commands: ShellCommand[];
  files: FileUse[];
  urls: string[];
  /** Why some of what it runs cannot be told. */
  unclear?: string;
  /** Syntax that is usually innocent but can run or change things. */
  risky?: string;
  /** It sets a variable that can change what a command runs. */
  reconfigures?: boolean;
}

export const literal = (text: string): Arg => ({ text, known: true });
