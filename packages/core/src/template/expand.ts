import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Ran } from "../process.ts";
import { proseOf } from "../user-text.ts";
import type { TemplateAccess } from "./access.ts";
import { PLACEHOLDER, type PlaceholderOptions, placeholdersFor } from "./placeholders.ts";
import { bindSnippet } from "./snippet.ts";

export { type TemplateAccess, templateAccess } from "./access.ts";
export * from "./plan.ts";

export interface TemplateOptions extends TemplateAccess, PlaceholderOptions {
  home?: string;
}

/** The `!` must start a word, or the prose "`!` or `?`" and "`vec!` and `x`" would run. */
const SNIPPET = /^[ \t]*```![ \t]*\n([\s\S]*?)\n[ \t]*```|(?<![^\s(["'*:=])!`([^`\n]+)`/gm;
const MENTION = /(?<![^\s("'*])@([^\s`,;"'()<>*]*[^\s`,;"'()<>*.:!?])/g;
const MAX_OUTPUT = 50_000;

/** The shell commands of a template, as written. */
export function snippetsIn(template: string): string[] {
  return Array.from(template.matchAll(SNIPPET), ([, block, inline]) => block ?? inline ?? "");
}

/** The absolute path of each `@file`, by the name that the text gives it. */
export function filesIn(text: string, cwd: string, home: string = homedir()): Map<string, string> {
  const names = Array.from(proseOf(text).matchAll(MENTION), ([, name = ""]) => name);
  return new Map(names.map((name) => [name, name.startsWith("~/") ? join(home, name.slice(1)) : resolve(cwd, name)]));
}

/** `$1` was the first argument until Claude Code began to count from `$0`. Only a template's own `$0` tells. */
function firstNumber(template: string): number {
  const outsideScripts = template.replace(/```[\s\S]*?```|'[^'\n]*[{/][^'\n]*'/g, "");
  return outsideScripts.match(PLACEHOLDER)?.includes("$0") ? 0 : 1;
}

function outputOf({ code, stdout, stderr }: Ran): string {
  const text = [stdout, stderr]
    .map((stream) => stream.trimEnd())
    .filter(Boolean)
    .join("\n");
  const cut = text.length > MAX_OUTPUT && `[Only the last ${MAX_OUTPUT} characters]`;
  const ending = code !== 0 && (code === null ? "[Stopped: it took too long]" : `[Exit code ${code}]`);
  return [cut, text.slice(-MAX_OUTPUT), ending].filter(Boolean).join("\n");
}

/**
 * Fills in `$ARGUMENTS`, `$1`…, `@file` and `` !`command` ``. Only the template's own snippets run: arguments, files
 * and output are never expanded again. Arguments that have no place in it are added at the end.
 */
export async function expandTemplate(template: string, args: string, options: TemplateOptions): Promise<string> {
  const { cwd, home, shell, read } = options;
  const placeholders = placeholdersFor(args, firstNumber(template), options);
  const prose: string[] = [];
  const outputs: string[] = [];
  const pieces = template.split(SNIPPET);
  for (let at = 0; at < pieces.length; at += 3) {
    prose.push(`${pieces[at]}`.replace(PLACEHOLDER, (match) => placeholders.fill(match)?.text ?? match));
    const snippet = pieces[at + 1] ?? pieces[at + 2];
    if (snippet === undefined) break;
    const bound = shell && bindSnippet(snippet, placeholders);
    outputs.push(bound ? outputOf(await shell(bound.command, bound.parameters)) : "[Not run: project not trusted]");
  }
  const rest = placeholders.leftOver() ? [`ARGUMENTS: ${args}`] : [];
  const attached: string[] = [];
  for (const [name, path] of filesIn([...prose, ...rest].join(" "), cwd, home)) {
    const text = await read?.(path);
    if (text !== undefined) attached.push(`<file path="${name}">\n${text.trimEnd()}\n</file>`);
  }
  const filled = prose.map((text, at) => `${text}${outputs[at] ?? ""}`).join("");
  return [filled.trim(), ...rest, ...attached].join("\n\n");
}
