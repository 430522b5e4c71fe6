import type { Word, WordPart } from "unbash";
import { type Arg, literal } from "./effects.ts";
import { escapeGlob, expandGlob, isGlob, unescapeGlob } from "./glob.ts";

const MAX_ALTERNATIVES = 256;

/** The state of the shell at one point of a script. */
export interface Scope {
  /** Every folder that it may be in; undefined stands for an unknown one. */
  cwds: (string | undefined)[];
  /** The variables whose values are certain. */
  variables: Map<string, string>;
}

function variable(name: string, quoted: boolean, { cwds, variables }: Scope): string[] | undefined {
  const value = name === "PWD" && cwds.length === 1 ? cwds[0] : variables.get(name);
  // Without quotes, the shell would split the value and expand it again.
  return value === undefined || (!quoted && /^$|[\s*?[]/.test(value)) ? undefined : [escapeGlob(value)];
}

function braces(text: string): string[] | undefined {
  if (/^\{\d+\.\.\d+\}$/.test(text)) {
    const [first = 0, last = 0] = text.slice(1, -1).split("..").map(Number);
    const length = last - first + 1;
    return length > 0 && length <= MAX_ALTERNATIVES ? Array.from({ length }, (_, n) => `${first + n}`) : undefined;
  }
  return /^\{[^{}'"\\$`~]*,[^{}'"\\$`~]*\}$/.test(text) ? text.slice(1, -1).split(",") : undefined;
}

/** The glob patterns that a part stands for, with all quoted text escaped. */
function patternsOfPart(part: WordPart, quoted: boolean, scope: Scope): string[] | undefined {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value.includes("\0") ? undefined : [escapeGlob(part.value)];
    case "Glob":
      return /['"$`]/.test(part.text) ? undefined : [part.text];
    case "DoubleQuoted":
      return patternsOf(part.parts, true, scope);
    case "SimpleExpansion":
      return variable(part.text.slice(1), quoted, scope);
    case "ParameterExpansion":
      return part.operation || part.index || part.prefix ? undefined : variable(part.parameter, quoted, scope);
    case "CommandExpansion":
      return part.text === "$(pwd)" ? variable("PWD", quoted, scope) : undefined;
    case "ProcessSubstitution":
      return ["/dev/fd/63"];
    case "BraceExpansion":
      return braces(part.text);
    default:
      return undefined;
  }
}

function patternsOf(parts: readonly WordPart[], quoted: boolean, scope: Scope): string[] | undefined {
  let patterns = [""];
  for (const part of parts) {
    const endings = patternsOfPart(part, quoted, scope);
    if (!endings || patterns.length * endings.length > MAX_ALTERNATIVES) return undefined;
    patterns = patterns.flatMap((start) => endings.map((ending) => start + ending));
  }
  return patterns;
}

function patternsOfWord(word: Word, scope: Scope): string[] | undefined {
  const patterns = word.parts ? patternsOf(word.parts, false, scope) : [escapeGlob(word.value)];
  if (!word.text.startsWith("~")) return patterns;
  const home = /^~(\/|$)/.test(word.text) ? variable("HOME", true, scope) : undefined;
  return home && patterns?.map((pattern) => home[0] + pattern.slice(1));
}

function unknown(word: Word): Arg {
  const staysWhole = word.parts?.every(({ type }) => type.endsWith("Quoted") || type === "Literal");
  return { text: word.value, known: false, operand: staysWhole && /^[\w./][^@]*$/.test(word.value) };
}

/** The arguments that a word becomes. */
export function expand(word: Word, scope: Scope): Arg[] {
  const args = (patternsOfWord(word, scope) ?? [undefined]).flatMap((pattern) => {
    if (pattern === undefined) return [undefined];
    if (!isGlob(pattern)) return pattern === "" && word.text.startsWith("{") ? [] : [unescapeGlob(pattern)];
    return [...new Set(scope.cwds.flatMap((cwd) => (cwd === undefined ? undefined : expandGlob(pattern, cwd))))];
  });
  return args.map((text) => (text === undefined ? unknown(word) : literal(text)));
}

/** A word where the shell matches no files: the value of an assignment, or a here-string. */
export function textOf(word: Word, scope: Scope): Arg {
  const [only, ...others] = patternsOfWord(word, scope) ?? [];
  return only === undefined || others.length > 0 ? unknown(word) : literal(unescapeGlob(only));
}
