import { basename, dirname } from "node:path";
import { namesIn, readFrontMatter, readText } from "@omo/config";
import type { Server } from "@omo/mcp-registry";

/** What front matter, or a definition in the config, can say. */
export interface Fields {
  /** For display only. */
  name?: string;
  /** Without one, the skill is not advertised. */
  description?: string;
  /** False keeps it out of the model's list. It still loads by id. */
  autoinvoke?: boolean;
  /** False gives it no `/id` command. */
  userInvocable?: boolean;
  model?: string;
  agent?: string;
  subtask?: boolean;
  argumentHint?: string;
  /** `["issue"]` gives `$issue`. */
  argumentNames?: string[];
  /** The only tools of a child that runs it, as written. */
  allowedTools?: string[];
  license?: string;
  compatibility?: string;
  metadata?: Record<string, unknown>;
  /** MCP servers by name, as written. */
  mcp?: unknown;
}

export interface Skill extends Fields {
  id: string;
  /** `built-in`, `config`, `host`, or its file. */
  source: string;
  content: { file: string } | { body: string };
  /** Other ids that load it. Rules and lists that name one apply to it too. */
  aliases?: readonly string[];
  /** It is not the user's own, so whatever it would run needs their trust. */
  project?: boolean;
  /** The `mcp.json` beside it. */
  mcpFile?: string;
  /** Servers that omo itself defines for it. */
  servers?(): Server[];
  /** Filled in for `${NAME}`. */
  variables?: Readonly<Record<string, string>>;
}

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" ? `${value}`.trim() || undefined : undefined;

function flagOf(value: unknown): boolean | undefined {
  const word = `${value}`.trim();
  return /^(true|yes|on)$/i.test(word) ? true : /^(false|no|off)$/i.test(word) ? false : undefined;
}

/** Holds only the fields that are set, so that it can be laid over another skill's. */
export function fieldsOf(data: Readonly<Record<string, unknown>>): Fields {
  const metadata: Fields["metadata"] =
    data.metadata && typeof data.metadata === "object" ? Object(data.metadata) : undefined;
  const hidden = flagOf(data["disable-model-invocation"]);
  const fields: Fields = {
    name: textOf(data.name),
    description: textOf(data.description),
    autoinvoke: hidden ? false : (flagOf(metadata?.["opencode/autoinvoke"]) ?? (hidden === false || undefined)),
    userInvocable: flagOf(data["user-invocable"]),
    model: textOf(data.model),
    agent: textOf(data.agent),
    subtask: flagOf(data.subtask) ?? (data.context === "fork" || undefined),
    argumentHint: textOf(data["argument-hint"]),
    allowedTools: namesIn(data["allowed-tools"]),
    argumentNames: namesIn(data.arguments),
    license: textOf(data.license),
    compatibility: textOf(data.compatibility),
    metadata,
    mcp: data.mcp ?? undefined,
  };
  for (const key of Object.keys(fields) as (keyof Fields)[]) if (fields[key] === undefined) delete fields[key];
  return fields;
}

export const idOf = (file: string): string =>
  basename(file) === "SKILL.md" ? basename(dirname(file)) : basename(file, ".md");

export const fileOf = ({ content }: Skill): string | undefined => ("file" in content ? content.file : undefined);

/** The folder to which its paths are relative. */
export const folderOf = ({ content }: Skill): string | undefined =>
  "file" in content ? dirname(content.file) : undefined;

export const namesOf = ({ id, aliases = [] }: Skill): string[] => [id, ...aliases];

export function variablesOf(skill: Skill): Record<string, string> {
  const folder = folderOf(skill);
  return { ...(folder && { CLAUDE_SKILL_DIR: folder }), ...skill.variables };
}

/** Read anew each time, so that an edit counts at once. */
export function bodyOf({ id, content }: Skill): string {
  if ("body" in content) return content.body.trim();
  try {
    return readFrontMatter(readText(content.file)).body.trim();
  } catch (cause) {
    throw new Error(`Cannot read the skill ${id} from ${content.file}: ${(cause as Error).message}`, { cause });
  }
}
