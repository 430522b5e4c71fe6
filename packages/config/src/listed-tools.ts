import type { Rule } from "@omo/core";
import { canonicalToolName, splitNames } from "./names.ts";

/** Takes in Claude Code's forms: `git:*`, several of those joined by commas, and `domain:example.com`. */
const patternsIn = (written: string): string[] =>
  written
    .split(/(?<=\*)\s*,\s*/)
    .flatMap((pattern) => (pattern.endsWith(":*") ? [pattern.slice(0, -2), `${pattern.slice(0, -2)} *`] : pattern))
    .map((pattern) => pattern.replace(/^domain:/, ""));

/** Reads an allow-list of tools. An entry such as `Bash(git:*)` lists a tool for some uses only, which become rules. */
export function listedTools(written: string | readonly string[]): { onlyTools: string[]; narrowed: Rule[] } {
  const entries = splitNames(written).map((entry) => {
    const [, name = entry, pattern] = /^([^(]+)\((.*)\)$/s.exec(entry) ?? [];
    return { name: canonicalToolName(name), pattern };
  });
  const whole = new Set(entries.flatMap(({ name, pattern }) => (pattern ? [] : [name])));
  const parts = entries.filter(({ name }) => !whole.has(name));
  const allowed = parts.flatMap(({ name, pattern = "" }) =>
    patternsIn(pattern).map((each): Rule => ({ permission: name, pattern: each, effect: "allow" })),
  );
  const denied = [...new Set(parts.map(({ name }) => name))].map(
    (permission): Rule => ({ permission, pattern: "*", effect: "deny" }),
  );
  return { onlyTools: [...new Set(entries.map(({ name }) => name))], narrowed: [...denied, ...allowed] };
}
