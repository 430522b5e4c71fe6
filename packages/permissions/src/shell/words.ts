import { dirname, join } from "node:path";
import type { Word, WordPart } from "unbash";
import type { List } from "../listings.ts";
import { type Arg, literal } from "./effects.ts";
import { escapeGlob, expandGlob, isGlob, unescapeGlob } from "./glob.ts";

const MAX_ALTERNATIVES = 256;
const REVISION = String.raw`\w(?:[\w/~-]|\.(?!\.)|\^(?!-))*`;
/** A substitution that gives one commit's hash. */
const COMMIT = new RegExp(String.raw`^\$\(git (rev-parse( --short)?|merge-base ${REVISION}) ${REVISION}\)$`);

/** The state of the shell at one point of a script. */
export interface Scope {
  /** Every folder that it may be in; undefined stands for an unknown one. */
  cwds: (string | undefined)[];
  /** The variables whose values are certain. */
  variables: Map<string, string>;
  list: List;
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

function withHome(word: Word, pattern: string, scope: Scope): string | undefined {
  if (!word.text.startsWith("~")) return pattern;
  const [home] = variable("HOME", true, scope) ?? [];
  return home && /^~(\/|$)/.test(word.text) ? home + pattern.slice(1) : undefined;
}

function patternsOfWord(word: Word, scope: Scope): (string | undefined)[] {
  const patterns = word.parts ? patternsOf(word.parts, false, scope) : [escapeGlob(word.value)];
  return patterns?.map((pattern) => withHome(word, pattern, scope)) ?? [undefined];
}

/** The folder named by the known start of a word, such as `/etc/` in `/etc/$name`. */
function folderOf(word: Word, parts: readonly WordPart[], scope: Scope): string | undefined {
  const user = /^~(\w[^/]*)/.exec(word.text)?.[1];
  if (user) return join(dirname(scope.variables.get("HOME") ?? "/"), user);
  let start = "";
  for (const part of parts) {
    const [pattern] = patternsOfPart(part, true, scope) ?? [];
    if (pattern === undefined || isGlob(pattern)) break;
    start += pattern;
  }
  const path = unescapeGlob(withHome(word, start, scope) ?? "");
  return path.slice(0, path.lastIndexOf("/") + 1) || undefined;
}

function unknown(word: Word, scope: Scope): Arg {
  const quoted = word.parts?.every(
    (part) => part.type.endsWith("Quoted") || part.type === "Literal" || COMMIT.test(part.text),
  );
  const single = quoted && !word.value.includes("@");
  const parts = (word.parts ?? []).flatMap((part): readonly WordPart[] =>
    part.type === "DoubleQuoted" ? part.parts : [part],
  );
  return {
    text: word.value,
    known: false,
    single,
    operand: single && (/^[\w./]/.test(word.value) || COMMIT.test(parts[0]?.text ?? "")),
    folder: folderOf(word, parts, scope),
  };
}

/** The arguments that a word becomes. */
export function expand(word: Word, scope: Scope): Arg[] {
  const args = patternsOfWord(word, scope).flatMap((pattern) => {
    if (pattern === undefined) return [undefined];
    if (!isGlob(pattern)) return pattern === "" && word.text.startsWith("{") ? [] : [unescapeGlob(pattern)];
    return [
      ...new Set(scope.cwds.flatMap((cwd) => (cwd === undefined ? undefined : expandGlob(pattern, cwd, scope.list)))),
    ];
  });
  return args.map((text) => (text === undefined ? unknown(word, scope) : literal(text)));
}

/** A word where the shell matches no files: the value of an assignment, or a here-string. */
export function textOf(word: Word, scope: Scope): Arg {
  const [only, ...others] = patternsOfWord(word, scope);
  return only === undefined || others.length > 0 ? unknown(word, scope) : literal(unescapeGlob(only));
}
