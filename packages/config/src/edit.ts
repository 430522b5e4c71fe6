import { isUtf8 } from "node:buffer";
import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { writeAtomically } from "@omo/core";
import { createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { blankBom, parseJsonc } from "./jsonc.ts";
import { readText } from "./read-text.ts";
import { isRecord } from "./records.ts";

// jsonc-parser's own `modify` reformats neighbours, drops their comments, and can break a list that it shortens.

type Path = readonly (string | number)[];

const treeOf = (text: string): Node | undefined => parseTree(blankBom(text), [], { allowTrailingComma: true });
const nodeAt = (root: Node | undefined, path: Path): Node | undefined => root && findNodeAtLocation(root, [...path]);
const endOf = ({ offset, length }: Node): number => offset + length;
const splice = (text: string, from: number, to: number, put = ""): string => text.slice(0, from) + put + text.slice(to);

/** Where the comma after a member is, past any comments. */
function commaAfter(text: string, member: Node | undefined): number | undefined {
  if (!member) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Adds a key to an object or an item to a list, which must exist. `removeAt` gives back the same text. */
export function insertAt(text: string, path: Path, value: unknown): string {
  const parent = nodeAt(treeOf(text), path.slice(0, -1));
  const last = path.at(-1);
  if (!parent?.children || (parent.type === "array") !== (typeof last === "number")) {
    throw new Error(`"${path.slice(0, -1).join(".")}" is not ${typeof last === "number" ? "a list" : "an object"}`);
  }
  const json = JSON.stringify(value, null, 1)
    .replace(/\n */g, " ")
    .replace(/^\[ (.*) \]$/, "[$1]");
  const member = typeof last === "number" ? json : `${JSON.stringify(last)}: ${json}`;
  const opened = parent.offset + 1;
  const [lineBreak = ""] = /^\r?\n[ \t]*/.exec(text.slice(opened)) ?? [];
  const previous = typeof last === "number" ? parent.children.slice(0, last).at(-1) : undefined;
  if (previous) return splice(text, endOf(previous), endOf(previous), `,${lineBreak || " "}${member}`);
  if (parent.children.length === 0) return splice(text, opened, opened, lineBreak ? `${lineBreak}  ${member}` : member);
  const gap = lineBreak || (text[opened] === " " ? " " : "");
  return splice(text, opened, opened, gap ? `${gap}${member},` : `${member}, `);
}

/** Removes a key or an item with its comma, and keeps every comment. */
export function removeAt(text: string, path: Path): string {
  const value = nodeAt(treeOf(text), path);
  const member = value?.parent?.type === "property" ? value.parent : value;
  if (!member) return text;
  const siblings = member.parent?.children ?? [];
  const own = commaAfter(text, member);
  const comma = own ?? commaAfter(text, siblings[siblings.indexOf(member) - 1]);
  const head = text.slice(0, member.offset);
  const tail = (own === undefined ? text : splice(text, own, own + 1)).slice(endOf(member));
  const before = own === undefined && comma !== undefined ? splice(head, comma, comma + 1) : head;
  if (/^\r?\n/.test(tail)) return before.replace(/(?:\r?\n)?[ \t]*$/, "") + tail;
  if (own !== undefined) return before + tail.replace(/^ /, "");
  return (comma === undefined ? before : before.replace(/ $/, "")) + tail;
}

/** A value as it is written, with the comments inside it. */
export function sourceAt(text: string, path: Path): string | undefined {
  const node = nodeAt(treeOf(text), path);
  return node && text.slice(node.offset, endOf(node));
}

/** Puts back what `sourceAt` gave. */
export function replaceSource(text: string, path: Path, source: string): string {
  const node = nodeAt(treeOf(text), path);
  return node ? splice(text, node.offset, endOf(node), source) : text;
}

/** A rename would replace a read-only file, and the writer would keep retrying in a read-only folder. */
export function requireWritable(file: string): void {
  for (const path of [file, dirname(file)].filter(existsSync)) {
    try {
      accessSync(path, constants.W_OK);
    } catch {
      throw new Error(`${path} is read-only. Make it writable first.`);
    }
  }
}

/** Refuses a file with characters that were lost in reading it. */
export function saveEdited(file: string, text: string, mode?: number): void {
  if (existsSync(file) && !isUtf8(readFileSync(file))) throw new Error(`${file} is not UTF-8 text; save it as UTF-8`);
  mkdirSync(dirname(file), { recursive: true });
  requireWritable(file);
  writeAtomically(file, text, { mode });
}

/** Changes a file of JSON with comments, atomically. A missing file starts as an empty object. */
export function editJsonc(file: string, change: (text: string, data: Record<string, unknown>) => string): void {
  function parse(text: string): Record<string, unknown> {
    const { data, problems } = parseJsonc(text, file);
    const [problem] = problems;
    if (problem) throw new Error(`line ${problem.line} has an error that must be fixed first`);
    if (!isRecord(data)) throw new Error("it does not hold an object");
    return data;
  }

  try {
    const saved = existsSync(file) ? readText(file) : "";
    const before = treeOf(saved) ? saved : `${saved}${/[^\n\uFEFF]$/.test(saved) ? "\n" : ""}{\n}\n`;
    const after = change(before, parse(before));
    if (after === before) return;
    parse(after);
    saveEdited(file, after);
  } catch (cause) {
    const why = (cause as Error).message.replace(`${file} is`, "it is").replace(/\.$/, "");
    throw new Error(`Cannot change ${file}: ${why}.`, { cause });
  }
}
