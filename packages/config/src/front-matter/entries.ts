/** A top-level key with the lines that belong to it. */
export interface Entry {
  key: string;
  /** Counted from 0, within the front matter. */
  line: number;
  /** What follows the colon. */
  first: string;
  rest: string[];
}

const KEY = /^(["']?)([\p{L}_$][\p{L}\p{N}_$./-]*)\1[ \t]*:(?:[ \t]+|$)/u;

/** The keys of skills, agents, commands and rules, which end a description that has run on without indentation. */
const KNOWN =
  /^(?:name|description|mode|model|variant|category|color|tools|skills|permissions?|temperature|top_p|steps|maxSteps|maxTurns|disable|disallowedTools|allowed-tools|argument-hint|disable-model-invocation|user-invocable|agent|subtask|license|compatibility|version|metadata|mcp|hooks|globs|paths|applyTo|alwaysApply)$/;

/** People leave out the space in `mode:primary`. */
const TIGHT_KEY = /^()([\w-]+):(?=\S)/;

export function splitEntries(lines: readonly string[]): { entries: Entry[]; stray: boolean } {
  const entries: Entry[] = [];
  let inProse = false;
  let stray = false;
  for (const [line, text] of lines.entries()) {
    const spaced = KEY.exec(text);
    const [head, , key] = spaced ?? TIGHT_KEY.exec(text) ?? [];
    if (head && key && ((spaced && !inProse) || KNOWN.test(key))) {
      entries.push({ key, line, first: text.slice(head.length).trim(), rest: [] });
      inProse = false;
    } else if (entries.length > 0) {
      entries.at(-1)?.rest.push(text);
      inProse ||= /^[^\s#\-\]}]/.test(text);
    } else stray ||= /^\s*[^\s#]/.test(text);
  }
  return { entries, stray };
}

/** The entry's value as plain text. */
export function asWritten({ first, rest }: Entry): string {
  const lines = rest.map((line) => line.trim());
  if (/^[|>][+-]?\d?$/.test(first)) return lines.join("\n").trim();
  const text = [first, ...lines].join("\n").trim();
  return /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text;
}
