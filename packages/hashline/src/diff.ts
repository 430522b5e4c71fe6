import { type Output, outputFor, writeAscii, writeBytes, writeNumber } from "./output.ts";
import type { Change, Revision } from "./splice.ts";
import { lacksFinalNewline, startOf, type Text } from "./text.ts";
import { decode } from "./utf8.ts";

export const CONTEXT_LINES = 3;
const NO_NEWLINE = "\n\\ No newline at end of file\n";
const MAX_HEADER_BYTES = 48;
const [KEPT, ADDED, REMOVED] = [32, 43, 45];

function writeMarked(out: Output, from: number, text: Text, start: number, end: number, mark: number): number {
  let at = from;
  for (let line = start; line < end; line++) {
    out.bytes[at] = mark;
    at = writeBytes(out, at + 1, text, startOf(text, line), startOf(text, line + 1));
  }
  return start < end && end === text.count && lacksFinalNewline(text) ? writeAscii(out, at, NO_NEWLINE) : at;
}

const markedSize = (text: Text, start: number, end: number): number =>
  startOf(text, end) - startOf(text, start) + end - start;

function roomFor(before: Text, after: Text, changes: readonly Change[]): number {
  let room = 2 * NO_NEWLINE.length;
  for (const { start, end, newStart, newEnd } of changes) {
    const old = markedSize(before, Math.max(0, start - CONTEXT_LINES), Math.min(before.count, end + CONTEXT_LINES));
    room += MAX_HEADER_BYTES + old + markedSize(after, newStart, newEnd);
  }
  return room;
}

function joinAdjacent(changes: readonly Change[]): Change[] {
  const joined: Change[] = [];
  let last: Change | undefined;
  for (const { start, end, newStart, newEnd } of changes) {
    if (last?.end === start) {
      last.end = end;
      last.newEnd = newEnd;
    } else {
      last = { start, end, newStart, newEnd };
      joined.push(last);
    }
  }
  return joined;
}

/** In a file with no final newline, a line that becomes the last, or stops being it, has changed too. */
function includeLastLine(before: Text, after: Text, change: Change | undefined): void {
  if (change?.end !== before.count || !lacksFinalNewline(before)) return;
  if (change.start > 0 && (change.start === change.end || change.newStart === change.newEnd)) {
    change.start--;
    change.newStart--;
  }
  change.newEnd = after.count;
}

function writePosition(out: Output, from: number, mark: string, start: number, end: number): number {
  const at = writeNumber(out, writeAscii(out, from, mark), end > start ? start + 1 : start);
  return writeNumber(out, writeAscii(out, at, ","), end - start);
}

function writeHunk(out: Output, from: number, before: Text, after: Text, changes: readonly Change[]): number {
  const first = changes[0] as Change;
  const last = changes[changes.length - 1] as Change;
  const above = Math.min(CONTEXT_LINES, first.start);
  const below = Math.min(CONTEXT_LINES, before.count - last.end);
  let line = first.start - above;
  let at = writePosition(out, from, "@@ -", line, last.end + below);
  at = writeAscii(out, writePosition(out, at, " +", first.newStart - above, last.newEnd + below), " @@\n");
  for (const { start, end, newStart, newEnd } of changes) {
    at = writeMarked(out, at, before, line, start, KEPT);
    at = writeMarked(out, at, before, start, end, REMOVED);
    at = writeMarked(out, at, after, newStart, newEnd, ADDED);
    line = end;
  }
  return writeMarked(out, at, before, line, line + below, KEPT);
}

/** A unified diff, built from the edits, so that its cost does not depend on the size of the file. */
export function unifiedDiff(name: string, before: Text, revision: Revision): string {
  if (revision.changes.length === 0) return "";
  const changes = joinAdjacent(revision.changes);
  includeLastLine(before, revision.text, changes.at(-1));
  const label = /[\t\r\n]/.test(name) ? JSON.stringify(name) : name;
  const out = outputFor(roomFor(before, revision.text, changes));
  let at = 0;
  for (let first = 0, past = 1; past <= changes.length; past++) {
    const gap = past < changes.length && (changes[past] as Change).start - (changes[past - 1] as Change).end;
    if (gap !== false && gap <= 2 * CONTEXT_LINES) continue;
    at = writeHunk(out, at, before, revision.text, changes.slice(first, past));
    first = past;
  }
  return `--- ${label}\n+++ ${label}\n${decode(out.bytes, 0, at)}`;
}
