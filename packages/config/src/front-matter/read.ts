import { errorMessage } from "@omo/core";
import type { Data, Path } from "../records.ts";
import { type Entry, splitEntries } from "./entries.ts";
import { readValues } from "./values.ts";

const MAX_KILOBYTES = 256;

export interface FrontMatter {
  /** Empty when there is none. `name`, `description` and `argument-hint` are strings, or null when left blank. */
  data: Data;
  /** With LF line ends. */
  body: string;
  /** Set when some or all of the front matter could not be read. A sentence for the user. */
  problem?: string;
  /** The line of a key, or of its nearest parent that was found. */
  lineOf(path: Path): number | undefined;
}

function lineIn(entries: readonly Entry[], [top, ...below]: Path): number | undefined {
  const entry = entries.findLast(({ key }) => key === top);
  if (!entry) return undefined;
  let at = -1;
  for (const step of below) {
    const starts = (line: string): boolean => line.replace(/["']/g, "").trimStart().startsWith(`${step}:`);
    at = Math.max(
      at,
      entry.rest.findIndex((line, index) => index > at && starts(line)),
    );
  }
  return entry.line + at + 1;
}

function repeatedKey(entries: readonly Entry[]): string | undefined {
  const seen = new Set<string>();
  return entries.find(({ key }) => seen.size === seen.add(key).size)?.key;
}

/**
 * Splits Markdown into its YAML front matter and its body. It never throws and never evaluates code.
 * A value that YAML rejects or mangles is the text as written.
 */
export function readFrontMatter(source: string): FrontMatter {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const none = { data: {}, body: text, lineOf: (): undefined => undefined };
  const [opening, language] = /^\s*---[ \t]*([a-z]*)[ \t]*\n/i.exec(text.slice(0, 256)) ?? [];
  if (opening === undefined) return none;
  const closing = /^---[ \t]*(?:\n|$)/m.exec(text.slice(opening.length));
  if (!closing) {
    const meant = /^\s*[\w-]+:/.test(text.slice(opening.length));
    return meant ? { ...none, problem: "The front matter has no closing `---` line." } : none;
  }
  // Text pasted from a web page has no-break spaces, which YAML does not take for the space after a key.
  const block = text.slice(opening.length, opening.length + closing.index).replace(/^([\w-]+:)\u00A0/gm, "$1 ");
  const body = text.slice(opening.length + closing.index + closing[0].length);
  try {
    if (!/^(?:ya?ml|json)?$/i.test(language ?? ""))
      throw new Error(`it is marked as ${language}, and only YAML is read`);
    if (block.length > MAX_KILOBYTES * 1024) throw new Error(`it is larger than the limit of ${MAX_KILOBYTES} KB`);
    // Front matter that is indented as a whole is still valid YAML.
    const margin = /^( *)[^\s#]/m.exec(block)?.[1] ?? "";
    const lines = block.split("\n").map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
    const { entries, stray } = splitEntries(lines);
    const data = readValues(block, entries, stray);
    // Prose between two rules is no front matter.
    if (!data && entries.length === 0) return none;
    if (!data) throw new Error("it does not start with a `key: value` line");
    const first = opening.split("\n").length;
    const repeated = repeatedKey(entries);
    return {
      data,
      body,
      ...(repeated && { problem: `The front matter sets "${repeated}" twice, and the first was ignored.` }),
      lineOf(path): number | undefined {
        const line = lineIn(entries, path);
        return line === undefined ? undefined : first + line;
      },
    };
  } catch (error) {
    return { ...none, body, problem: `The front matter was not read: ${errorMessage(error)}.` };
  }
}
