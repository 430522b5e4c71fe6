import { type Edit, OPS } from "./edit.ts";
import type { Fault } from "./fault.ts";
import { MAX_EDITS } from "./limits.ts";
import { NO_ID, parseId } from "./line-id.ts";
import type { IdLength } from "./options.ts";
import { isFields, isLines, repairEdits } from "./repair.ts";
import { isWellFormed } from "./text.ts";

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

const FIELDS = ["op", "at", "to", "lines", "literal"];
/** A line number alone passes here, so that its rejection can show that line with its anchor. */
const ANCHOR = /^(\d{1,9})(?:#([a-z]+))?$/;

const quote = (value: unknown): string => String(JSON.stringify(value)).slice(0, 60);

export const isInsert = (op: Edit["op"]): boolean => op === "insert_before" || op === "insert_after";

function parseAnchor(value: unknown, idLength: IdLength): Anchor {
  const match = typeof value === "string" ? ANCHOR.exec(value) : null;
  if (!match) throw new Error(`${quote(value)} is not one anchor. Copy the LINE#ID before the bar, such as 12#ab.`);
  return { line: Number(match[1]) - 1, id: match[2] ? parseId(match[2], idLength) : NO_ID, label: match[0] };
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
  if (!isLines(lines)) throw new Error(`${op} needs "lines" as an array of strings, one a line; [""] is a blank line.`);
  if (lines.some((line) => line.includes("\0") || !isWellFormed(line))) {
    throw new Error('"lines" holds a NUL or half a surrogate pair, which is not text.');
  }
  return lines;
}

function parseRequest(edit: unknown, idLength: IdLength): Request {
  if (!isFields(edit)) throw new Error(`An edit is an object, not ${quote(edit)}.`);
  // A misnamed "to" that went unnoticed would turn a range into one line.
  const unknown = Object.keys(edit).find((key) => !FIELDS.includes(key));
  if (unknown !== undefined) throw new Error(`${quote(unknown)} is not a field. Use ${FIELDS.join(", ")}.`);
  const op = OPS.find((name) => name === edit.op);
  if (!op) throw new Error(`"op" must be one of ${OPS.join(", ")}.`);
  const range = parseRange(op, edit.at, edit.to, idLength);
  return { op, range, lines: parseLines(op, edit.lines), literal: edit.literal === true };
}

export function parseRequests(input: unknown, idLength: IdLength): { requests: Request[]; faults: Fault[] } {
  const edits = repairEdits(input);
  if (!Array.isArray(edits) || edits.length === 0 || edits.length > MAX_EDITS) {
    return { requests: [], faults: [{ code: "invalid", message: `"edits" must list 1 to ${MAX_EDITS} edits.` }] };
  }
  const requests: Request[] = [];
  const faults: Fault[] = [];
  for (const [index, edit] of edits.entries()) {
    try {
      requests.push(parseRequest(edit, idLength));
    } catch (error) {
      faults.push({ edit: index, code: "invalid", message: (error as Error).message });
    }
  }
  return { requests, faults };
}
