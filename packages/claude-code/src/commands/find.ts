import { describeProblem, namesIn, readFrontMatter, readText, type Trust } from "@omo/config";
import { errorMessage } from "@omo/core";
import { type MarkdownFile, markdownFiles } from "../markdown-files.ts";

export interface CommandFolder {
  /** A plugin may name a single file. */
  path: string;
  /** Set for a project's: the folder that its commands may point into without trust. */
  within?: string;
  prefix?: string;
  variables?: Readonly<Record<string, string>>;
  /** OpenCode loads it by itself. */
  ofOpenCode?: boolean;
}

export interface CommandText {
  description?: string;
  /** Stands in for a missing description. */
  firstLine: string;
  argumentHint?: string;
  argumentNames: string[];
  agent?: string;
  model?: string;
  /** Whether it runs in a child. When unset, its agent decides. */
  subtask?: boolean;
  /** The only tools of that child. */
  allowedTools?: string[];
  /** `user-invocable: false` */
  hidden: boolean;
  template: string;
  problem?: string;
}

export interface CommandFile extends CommandText, Pick<CommandFolder, "within" | "variables"> {
  name: string;
  file: string;
}

export interface CommandOptions {
  /** Low to high. */
  folders: readonly CommandFolder[];
  trust: Pick<Trust, "allows">;
  report(message: string): void;
}

const MAX_DESCRIPTION = 100;

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value.trim()) || undefined;

export function parseCommandFile(text: string): CommandText {
  const { data, body, problem } = readFrontMatter(text);
  const subtask = data.subtask ?? data.subagent ?? (data.context === "fork" || undefined);
  return {
    description: textOf(data.description),
    firstLine: /[^\s#].*/.exec(body)?.[0].trim().slice(0, MAX_DESCRIPTION) ?? "",
    argumentHint: textOf(data["argument-hint"]),
    argumentNames: namesIn(data.arguments) ?? [],
    allowedTools: namesIn(data["allowed-tools"]),
    agent: textOf(data.agent),
    model: textOf(data.model),
    subtask: subtask == null ? undefined : `${subtask}` === "true",
    hidden: `${data["user-invocable"]}` === "false",
    template: body,
    problem,
  };
}

/** Of two commands with one name, the higher folder's. A file that cannot be read is reported, and hides no other. */
export function findCommands({ folders, trust, report }: CommandOptions): CommandFile[] {
  const complain = (file: string, message: string): void =>
    report(describeProblem({ kind: "file", file, key: "", message }));

  function read({ file, steps }: MarkdownFile, { prefix = "", within, variables }: CommandFolder): CommandFile[] {
    try {
      const text = parseCommandFile(readText(file));
      if (text.problem) complain(file, text.problem);
      return [{ ...text, file, within, variables, name: `${prefix}${steps.join(":")}`.replace(/[\s/]+/g, "-") }];
    } catch (error) {
      complain(file, `Not read: ${errorMessage(error)}.`);
      return [];
    }
  }

  const found = folders.flatMap((folder) => {
    const walk = { within: folder.within, kind: "linked command", trust, report: complain };
    return markdownFiles(folder.path, walk).flatMap((file) => read(file, folder));
  });
  return [...new Map(found.map((command) => [command.name, command])).values()].filter(({ hidden }) => !hidden);
}
