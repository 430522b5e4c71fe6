import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import type { ToolCall } from "@earendil-works/pi-ai";
import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import {
  applyEditsToNormalizedContent,
  type Edit,
  generateUnifiedPatch,
  normalizeToLF,
} from "@earendil-works/pi-coding-agent/core/tools/edit-diff.js";
import { resolveReadPath, resolveToCwd } from "@earendil-works/pi-coding-agent/core/tools/path-utils.js";
import type { Action, Call, FileChange, Quote } from "@omo/core";

/** The tools of pi's that omo uses, with their common names. */
export const PI_TOOLS: Readonly<Record<string, string>> = {
  read: "read",
  write: "write",
  edit: "edit",
  bash: "bash",
  ls: "list",
};

type Input = Record<string, unknown>;

/** With pi's own resolvers: `read` and `edit` also try other spellings of a name that does not exist. */
function actionsOf(tool: string, input: Input, cwd: string): Action[] {
  const path = String(input.path || ".");
  switch (tool) {
    case "read":
    case "edit":
      return [{ kind: tool, path: resolveReadPath(path, cwd) }];
    case "write":
      return [{ kind: "write", path: resolveToCwd(path, cwd) }];
    case "ls":
      return [{ kind: "search", path: resolveReadPath(path, cwd) }];
    case "bash":
      return [{ kind: "shell", command: String(input.command), cwd }];
    default:
      return [];
  }
}

export function callOf(event: { toolCallId: string; toolName: string; input: object }, cwd: string): Call {
  const { toolCallId: id, toolName, input } = event;
  return { id, tool: PI_TOOLS[toolName] ?? toolName, input, actions: actionsOf(toolName, input as Input, cwd) };
}

/** pi's `edit` decodes the whole file as UTF-8 and writes it back, which would mangle any other encoding. */
export async function refuseLossyEdit({ actions: [action] }: Call): Promise<void> {
  if (action?.kind !== "edit") return;
  const bytes = await readFile(action.path).catch(() => undefined);
  if (bytes && !isUtf8(bytes)) {
    throw new Error(`${action.path} is not UTF-8, and edit would corrupt it. Use a command that keeps its encoding.`);
  }
}

/** What an `edit` or `write` would change. Throws pi's own error for an edit that does not apply. */
export async function previewOf({ actions: [action], input }: Call): Promise<FileChange | undefined> {
  if (action?.kind !== "edit" && action?.kind !== "write") return undefined;
  const { path } = action;
  const before = await readFile(path, "utf8").catch(() => undefined);
  if (action.kind === "write") {
    return { path, diff: generateUnifiedPatch(path, before ?? "", (input as { content: string }).content) };
  }
  if (before === undefined) return undefined;
  const text = normalizeToLF(before.replace(/^\uFEFF/, ""));
  const { baseContent, newContent } = applyEditsToNormalizedContent(text, (input as { edits: Edit[] }).edits, path);
  return { path, diff: generateUnifiedPatch(path, baseContent, newContent) };
}

const MORE_TO_READ = /\n\n\[(?:Showing lines \d+-\d+ of |\d+ more lines in file\.)[^\n]* to continue\.\]$/;

const CUT_SHORT = /^\[(?:Showing lines \d+-\d+ of |\d+ more lines in file\.|Line \d+ is )/m;

export function showsWholeFile({ name, arguments: { offset } }: ToolCall, text: string): boolean {
  return name === "read" && Number(offset ?? 1) <= 1 && !CUT_SHORT.test(text);
}

/** pi's `read` shows a file's text bare, followed by a notice when there is more. */
export function quotesOf({ actions: [action] }: Call, event: ToolResultEvent, text: string): Quote[] | undefined {
  if (action?.kind !== "read" || event.isError) return undefined;
  const { truncation } = (event.details ?? {}) as { truncation?: { firstLineExceedsLimit: boolean } };
  if (truncation?.firstLineExceedsLimit || /^Read image file .* \[image\//.test(text)) return undefined;
  const { offset, limit } = event.input as { offset?: number; limit?: number };
  const notice = truncation || limit !== undefined ? MORE_TO_READ.exec(text) : null;
  // A file's last line break starts no further line.
  const shown = notice ? text.slice(0, notice.index) : text.replace(/\r?\n$/, "");
  if (text === "") return undefined;
  const firstLine = Math.max(Math.trunc(offset ?? 1), 1);
  const lines = (firstLine === 1 ? shown.replace(/^\uFEFF/, "") : shown).replace(/\r$/, "").split(/\r?\n/);
  return [{ path: action.path, firstLine, lines, start: 0, end: shown.length }];
}
