import { describeProblem, leaves, readFrontMatter, readText, realPath, splitNames, type Trust } from "@omo/config";
import { errorMessage } from "@omo/core";
import { type MarkdownFile, markdownFiles } from "../markdown-files.ts";
import { reachesOut } from "../settings.ts";

export interface CommandFolder {
  /** A plugin may name a single file. */
  path: string;
  owner: "user" | "project";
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
  /** `user-invocable: false` */
  hidden: boolean;
  template: string;
  problem?: string;
}

export interface CommandFile extends CommandText, Pick<CommandFolder, "owner" | "variables"> {
  name: string;
  file: string;
}

export interface CommandOptions {
  /** Low to high. */
  folders: readonly CommandFolder[];
  root: string;
  home: string;
  trust: Pick<Trust, "allows">;
  report(message: string): void;
}

const MAX_DESCRIPTION = 100;

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value.trim()) || undefined;

export function parseCommandFile(text: string): CommandText {
  const { data, body, problem } = readFrontMatter(text);
  const model = textOf(data.model);
  const subtask = data.subtask ?? data.subagent ?? (data.context === "fork" || undefined);
  return {
    description: textOf(data.description),
    firstLine: /[^\s#].*/.exec(body)?.[0].trim().slice(0, MAX_DESCRIPTION) ?? "",
    argumentHint: textOf(data["argument-hint"]),
    argumentNames: splitNames(Array.isArray(data.arguments) ? data.arguments : (textOf(data.arguments) ?? "")),
    agent: textOf(data.agent),
    model: model === "inherit" ? undefined : model,
    subtask: subtask == null ? undefined : `${subtask}` === "true",
    hidden: `${data["user-invocable"]}` === "false",
    template: body,
    problem,
  };
}

/** Of two commands with one name, the higher folder's. A file that cannot be read is reported, and hides no other. */
export function findCommands({ folders, root, home, trust, report }: CommandOptions): CommandFile[] {
  const complain = (file: string, message: string): void =>
    report(describeProblem({ kind: "file", file, key: "", message }));

  function read({ file, steps }: MarkdownFile, { prefix = "", owner, variables }: CommandFolder): CommandFile[] {
    try {
      const text = parseCommandFile(readText(file));
      if (text.problem) complain(file, text.problem);
      return [{ ...text, file, owner, variables, name: `${prefix}${steps.join(":")}`.replace(/[\s/]+/g, "-") }];
    } catch (error) {
      complain(file, `Not read: ${errorMessage(error)}.`);
      return [];
    }
  }

  const found = folders.flatMap((folder) => {
    const files = markdownFiles(folder.path, complain);
    if (folder.owner === "user" || files.length === 0) return files.flatMap((file) => read(file, folder));
    const allOutside = leaves(root, folder.path);
    return files
      .filter(({ file, linked }) => {
        const outside = (allOutside || linked) && reachesOut(file, { root, home });
        return !outside || trust.allows({ kind: "linked command", file, runs: [realPath(file)] });
      })
      .flatMap((file) => read(file, folder));
  });
  return [...new Map(found.map((command) => [command.name, command])).values()].filter(({ hidden }) => !hidden);
}
