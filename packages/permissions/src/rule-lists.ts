import type { Effect, Rule } from "@omo/core";
import { matches as matchesWildcard } from "./wildcard.ts";

// Lists of rules as a host keeps them: the last match wins, no match asks, and both slashes are alike.

const STRICTNESS: readonly Effect[] = ["allow", "ask", "deny"];

export function strictest(effects: readonly Effect[]): Effect {
  return STRICTNESS.findLast((effect) => effects.includes(effect)) ?? "allow";
}

/** `git *` covers a bare `git`. */
const readings = (pattern: string): string[] => (pattern.endsWith(" *") ? [pattern.slice(0, -2), pattern] : [pattern]);
const simplified = (pattern: string): string => pattern.replaceAll("\\", "/").replace(/\*+/g, "*");

const IGNORES_CASE = process.platform === "win32";

function plain(text: string): string {
  const slashed = text.includes("\\") ? text.replaceAll("\\", "/") : text;
  return IGNORES_CASE ? slashed.toLowerCase() : slashed;
}

const matches = (text: string, pattern: string): boolean => matchesWildcard(plain(pattern), plain(text));

export function ruleFor(rules: readonly Rule[], permission: string, pattern: string): Rule | undefined {
  return rules.findLast((rule) => matches(permission, rule.permission) && matches(pattern, rule.pattern));
}

export function effectOf(rules: readonly Rule[], permission: string, patterns: readonly string[]): Effect {
  return strictest(patterns.map((pattern) => ruleFor(rules, permission, pattern)?.effect ?? "ask"));
}

/** The host takes a tool out of its requests when the last rule for it denies everything. */
export function hides(rules: readonly Rule[], permission: string): boolean {
  const names = (rule: Rule): boolean => matches(permission, rule.permission);
  // Every request asks this of every tool, and few rules deny everything.
  const at = rules.findLastIndex((rule) => rule.effect === "deny" && rule.pattern === "*" && names(rule));
  return at >= 0 && !rules.slice(at + 1).some(names);
}

/** Patterns that together match exactly the texts that both `a` and `b` match. */
function overlap(a: string, b: string): string[] {
  const known = new Map<number, string[]>();
  const prefixed = (head: string, tails: string[]): string[] =>
    tails.map((tail) => (head === "*" && tail[0] === "*" ? tail : head + tail));

  function step(i: number, j: number): string[] {
    const [x, y] = [a[i], b[j]];
    if (x === "*" && y === "*") return prefixed("*", [...from(i + 1, j), ...from(i, j + 1)]);
    // `from` has dealt with a lone star, so nothing else matches the end of the text.
    if (!x || !y) return [];
    if (x === "*") return [...from(i + 1, j), ...prefixed(y, from(i, j + 1))];
    if (y === "*") return [...from(i, j + 1), ...prefixed(x, from(i + 1, j))];
    return x === y || x === "?" || y === "?" ? prefixed(x === "?" ? y : x, from(i + 1, j + 1)) : [];
  }

  function from(i: number, j: number): string[] {
    const [restA, restB] = [a.slice(i), b.slice(j)];
    if (restA === restB || restB === "*") return [restA];
    if (restA === "*") return [restB];
    const key = i * (b.length + 1) + j;
    const found = known.get(key) ?? [...new Set(step(i, j))];
    known.set(key, found);
    return found;
  }

  return from(0, 0);
}

function common(a: string, b: string): string[] {
  if (a === b || b === "*") return [a];
  if (a === "*") return [b];
  return readings(a).flatMap((x) => readings(b).flatMap((y) => overlap(simplified(x), simplified(y))));
}

/** The text with which every match of a rule begins. */
const headOf = ({ pattern }: Rule): string => simplified(pattern).replace(/(?: \*$|[*?]).*/s, "");

/** Finds the positions of the heads with which a text begins. */
function indexHeads(heads: readonly string[]): (text: string) => number[] {
  const positions = new Map<string, number[]>();
  for (const [at, head] of heads.entries()) positions.set(head, [...(positions.get(head) ?? []), at]);
  const lengths = [...new Set(heads.map(({ length }) => length))];
  return (text) => lengths.flatMap((length) => (length <= text.length && positions.get(text.slice(0, length))) || []);
}

/**
 * For each rule of `first`, those of `second` that may match the same text, in order. OpenCode has a rule for each
 * skill's folder, which makes too many pairs to compare them all.
 */
function partners(first: readonly Rule[], second: readonly Rule[]): Rule[][] {
  const [firstHeads, secondHeads] = [first.map(headOf), second.map(headOf)];
  const [inFirst, inSecond] = [indexHeads(firstHeads), indexHeads(secondHeads)];
  const found = firstHeads.map((head) => new Set(inSecond(head)));
  for (const [at, head] of secondHeads.entries()) for (const other of inFirst(head)) found[other]?.add(at);
  return found.map((positions) => [...positions].sort((x, y) => x - y).map((at) => second[at] as Rule));
}

/**
 * One list that gives every request the stricter of its effects under two lists. The last pair of rules to match a
 * request is the last match of each list, so the pairs are written out in order.
 */
export function intersect(first: readonly Rule[], second: readonly Rule[]): Rule[] {
  const result = new Map<string, Rule>();
  const partnersOf = partners(first, second);
  for (const [at, a] of first.entries()) {
    for (const b of partnersOf[at] ?? []) {
      const effect = strictest([a.effect, b.effect]);
      for (const permission of common(a.permission, b.permission)) {
        for (const pattern of common(a.pattern, b.pattern)) {
          const key = `${permission}\0${pattern}`;
          result.delete(key);
          result.set(key, { permission, pattern, effect });
        }
      }
    }
  }
  return [...result.values()];
}
