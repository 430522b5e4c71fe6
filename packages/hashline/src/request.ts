import { type Edit, OPS } from "./edit.ts";
import type { Fault } from "./fault.ts";
import { MAX_EDITS } from "./limits.ts";
import { parseId } from "./line-id.ts";
import type { IdLength } from "./options.ts";
import { isFields, isLines, listOfEdits, repairEdit, spansLines } from "./repair.ts";
import type { Span } from "./text.ts";
import { isWellFormed } from "./utf8.ts";

export interface Anchor {
  /** Counted from 0. */
  line: number;
  id: number;
  label: string;
}

/** An edit that is well formed. */
export interface Request {
  op: Edit["op"];
  range?: { at: Anchor; to: Anchor };
  lines: readonly string[];
  literal: boolean;
}

const FIELDS = new Set(["op", "at", "to", "lines", "literal"]);
const MAX_DIGITS = 9;
const HASH = 35;

const quote = (value: unknown): string => String(JSON.stringify(value)).slice(0, 60);

export const isInsert = (op: Edit["op"]): boolean => op === "insert_before" || op === "insert_after";

export const claimedBy = ({ range }: Request): Span | undefined =>
  range && { start: range.at.line, end: range.to.line + 1 };

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

function endsInId(label: string, mark: number): boolean {
  for (let at = mark + 1; at < label.length; at++) {
    if (label.charCodeAt(at) < 97 || label.charCodeAt(at) > 122) return false;
  }
  return label.charCodeAt(mark) === HASH && mark + 1 < label.length;
}

/** Digits, then `#` and letters. A number alone passes, so that its rejection can show that line with its anchor. */
function parseAnchor(label: unknown, idLength: IdLength): Anchor {
  const text = typeof label === "string" ? label : "";
  let number = 0;
  let at = 0;
  for (; at < text.length && isDigit(text.charCodeAt(at)); at++) number = number * 10 + text.charCodeAt(at) - 48;
  if (at === 0 || at > MAX_DIGITS || (at < text.length && !endsInId(text, at))) {
    throw new Error(`${quote(label)} is not one anchor. Copy the LINE#ID before the bar, such as 12#ab.`);
  }
  return { line: number - 1, id: parseId(text, idLength, at + 1), label: text };
}

function parseRange(op: Edit["op"], at: unknown, to: unknown, idLength: IdLength): Request["range"] {
  if (isInsert(op) && to !== undefined && to !== at) throw new Error(`${op} takes "at" alone, not "to".`);
  if (at === undefined && isInsert(op)) return undefined;
  if (at === undefined) throw new Error(`${op} needs "at".`);
  const first = parseAnchor(at, idLength);
  return { at: first, to: to === undefined || to === at ? first : parseAnchor(to, idLength) };
}

function parseLines(op: Edit["op"], lines: unknown): readonly string[] {
  if (op === "delete") {
    if (lines === undefined || (isLines(lines) && lines.length === 0)) return [];
    throw new Error('delete takes no "lines". Use replace to write new text.');
  }
  if (!isLines(lines) || lines.some(spansLines))
    throw new Error(`${op} needs "lines" as an array of strings, one a line; [""] is a blank line.`);
  if (lines.some((line) => line.includes("\0") || !isWellFormed(line))) {
    throw new Error('"lines" holds a NUL or half a surrogate pair, which is not text.');
  }
  return lines;
}

function parseRequest(edit: unknown, idLength: IdLength): Request {
  if (!isFields(edit)) throw new Error(`An edit is an object, not ${quote(edit)}.`);
  // A misnamed "to" that went unnoticed would turn a range into one line.
  for (const key in edit) {
    if (!FIELDS.has(key)) throw new Error(`${quote(key)} is not a field. Use ${[...FIELDS].join(", ")}.`);
  }
  const op = edit.op as Edit["op"];
  if (!OPS.includes(op)) throw new Error(`"op" must be one of ${OPS.join(", ")}.`);
  const range = parseRange(op, edit.at, edit.to, idLength);
  return { op, range, lines: parseLines(op, edit.lines), literal: edit.literal === true };
}

/** Most edits are well formed, and repairing takes longer than applying. */
function parseOrRepair(edit: unknown, idLength: IdLength): Request {
  try {
    return parseRequest(edit, idLength);
  } catch {
    return parseRequest(repairEdit(edit), idLength);
  }
}

export function parseRequests(input: unknown, idLength: IdLength): { requests: Request[]; faults: Fault[] } {
  const edits = listOfEdits(input);
  if (!Array.isArray(edits) || edits.length === 0 || edits.length > MAX_EDITS) {
    return { requests: [], faults: [{ code: "invalid", message: `"edits" must list 1 to ${MAX_EDITS} edits.` }] };
  }
  const requests: Request[] = [];
  const faults: Fault[] = [];
  for (let index = 0; index < edits.length; index++) {
    try {
      requests.push(parseOrRepair(edits[index], idLength));
    } catch (error) {
      faults.push({ edit: index, code: "invalid", message: (error as Error).message });
    }
  }
  return { requests, faults };
}
