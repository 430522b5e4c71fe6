import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { blankBom } from "../jsonc.ts";
import { addsUp, mergeInto } from "../merge.ts";
import { canonicalAgentName, canonicalToolName } from "../names.ts";
import { type Data, isRecord, own, type Path, settingPath } from "../records.ts";
import type { CommentsAt } from "./comments.ts";
import { type Member, printMembers, type Style } from "./print.ts";

const SAME_FIELD: Readonly<Record<string, string>> = {
  reasoning: "variant",
  max_tokens: "maxTokens",
  steps: "maxSteps",
};

export interface Addition {
  text: string;
  /** The dotted keys that were added. */
  added: string[];
  /** Those for which the text has another value, which stays. */
  kept: string[];
}

/** What two spellings of one key have in common. */
function identity(parent: Path, key: string): string {
  const [section, ...below] = settingPath(parent);
  if (section === undefined) return key === "agent" ? "agents" : key;
  if (parent.at(-1) === "permission" || parent.at(-1) === "tools") return canonicalToolName(key);
  if (!["agent", "agents", "categories"].includes(`${section}`)) return key;
  if (below.length === 0) return (section === "categories" ? key : canonicalAgentName(key)).toLowerCase();
  return (below.length === 1 && own(SAME_FIELD, key)) || key;
}

/** The object that a short form stands for, where the text has the long form. */
function longForm(value: unknown, path: Path): unknown {
  if (typeof value === "string" && path.includes("permission")) return { "*": value };
  return typeof value === "boolean" && path.at(-1) === "runtime_fallback" ? { enabled: value } : value;
}

function oneSpellingEach(data: Data, path: Path): Map<string, Member & { key: string }> {
  const members = new Map<string, Member & { key: string }>();
  for (const [key, value] of Object.entries(data)) {
    const earlier = members.get(identity(path, key))?.value;
    const joined = isRecord(earlier) && isRecord(value) ? mergeInto(earlier, value) : value;
    members.set(identity(path, key), { key, value: joined, path: [...path, key] });
  }
  return members;
}

function insertion(text: string, node: Node, members: Member[], depth: number, style: Style): [number, string] {
  const opened = node.offset + 1;
  const [restOfLine] = /^[ \t]*(?:\/\/.*)?(?=\r?\n)/.exec(text.slice(opened, opened + 2000)) ?? [];
  const more = Boolean(node.children?.length);
  const printed = printMembers(members, style.step.repeat(depth + 1), style, more);
  if (restOfLine !== undefined) return [opened + restOfLine.length, printed];
  return [opened, `${printed}\n${style.step.repeat(more ? depth + 1 : depth)}`];
}

/**
 * Adds to valid JSONC what `data` has and it lacks. It only ever inserts, so values and comments stay as they are.
 * New members go first in their object or list: among rules the last match wins.
 */
export function addMissing(
  original: string,
  data: Data,
  commentsAt: CommentsAt = (): undefined => undefined,
): Addition {
  const eol = original.includes("\r\n") ? "\r\n" : "\n";
  const parse = (source: string): Node | undefined => parseTree(blankBom(source), [], { allowTrailingComma: true });
  const text = parse(original) ? original : `${original}${/[^\n\uFEFF]$/.test(original) ? eol : ""}{}${eol}`;
  const style = { step: /^([ \t]+)"/m.exec(text)?.[1] ?? "  ", commentsAt };
  const insertions: [offset: number, text: string][] = [];
  const added: string[] = [];
  const kept: string[] = [];

  function insert(node: Node, members: Member[], path: Path): void {
    if (members.length > 0) insertions.push(insertion(text, node, members, path.length, style));
  }

  function fillList(node: Node, items: unknown[], path: Path): void {
    const present = new Set(node.children?.map((item) => JSON.stringify(getNodeValue(item))));
    const missing = items.filter((item) => !present.has(JSON.stringify(item)));
    insert(
      node,
      missing.map((value) => ({ value, path: [] })),
      path,
    );
    if (missing.length > 0) added.push(path.join("."));
  }

  function fillValue(node: Node, value: unknown, path: Path): void {
    const long = longForm(value, path);
    const joins = path[0] === "_migrations" || addsUp(settingPath(path));
    if (node.type === "object" && isRecord(long)) fillObject(node, long, path);
    else if (node.type === "array" && Array.isArray(value) && joins) fillList(node, value, path);
    else if (!isDeepStrictEqual(structuredClone(getNodeValue(node)), value)) kept.push(path.join("."));
  }

  function fillObject(node: Node, fields: Data, path: Path): void {
    // Of two spellings in the text the first is filled, so that the second still wins.
    const present = new Map(
      node.children?.toReversed().map(({ children = [] }) => [identity(path, children[0]?.value), children[1]]),
    );
    const missing: Member[] = [];
    for (const [name, member] of oneSpellingEach(fields, path)) {
      const existing = present.get(name);
      if (existing) fillValue(existing, member.value, member.path);
      else if (present.has("models") && /^(?:model|fallback_models)$/.test(name)) kept.push(member.path.join("."));
      else missing.push(member);
    }
    insert(node, missing, path);
    for (const member of missing) added.push(member.path.join("."));
  }

  fillObject(parse(text) as Node, data, []);
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(
    ([offset, inserted], index) =>
      text.slice(insertions[index - 1]?.[0] ?? 0, offset) + inserted.replace(/\r?\n/g, eol),
  );
  return { text: pieces.join("") + text.slice(insertions.at(-1)?.[0] ?? 0), added, kept };
}
