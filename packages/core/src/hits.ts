import { relative } from "node:path";
import type { Quote } from "./call.ts";
import { isInside } from "./is-inside.ts";

export interface HitLine {
  /** Counted from 1. */
  number: number;
  text: string;
  /** `text` is only the start of the line. */
  cut?: boolean;
  /** Shown below the line. */
  note?: string;
}

/** Relative to `cwd` when it is inside it. */
export function shownPath(path: string, cwd: string): string {
  return isInside(path, cwd) ? relative(cwd, path) : path;
}

/** A search's lines under the names of their files. Each run of consecutive lines is a quote. */
export function listHits(
  files: Iterable<readonly [string, readonly HitLine[]]>,
  cwd: string,
): { text: string; quotes: Quote[] } {
  let text = "";
  const quotes: Quote[] = [];
  for (const [path, found] of files) {
    text += `${text && "\n\n"}${shownPath(path, cwd)}`;
    let lines: string[] = [];
    for (const [index, { number, text: line, cut, note }] of found.entries()) {
      text += "\n";
      const previous = found[index - 1];
      if (previous?.number !== number - 1 || previous.note) {
        lines = [];
        quotes.push({ path, firstLine: number, lines, start: text.length, end: text.length });
      }
      lines.push(line);
      text += `${number}: ${line}${cut ? "…" : ""}`;
      (quotes.at(-1) as Quote).end = text.length;
      if (note) text += `\n${note}`;
    }
  }
  return { text, quotes };
}
