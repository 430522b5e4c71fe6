import type { Change, Revision } from "./splice.ts";
import { lacksFinalNewline, startOf, type Text } from "./text.ts";

export const CONTEXT_LINES = 3;

function marked(text: Text, start: number, end: number, mark: string): string {
  if (start >= end) return "";
  const lines = text.bytes.toString("utf8", startOf(text, start), startOf(text, end));
  const unended = end === text.count && lacksFinalNewline(text);
  const body = (unended ? lines : lines.slice(0, -1)).replaceAll("\n", `\n${mark}`);
  return `${mark}${body}\n${unended ? "\\ No newline at end of file\n" : ""}`;
}

function joinAdjacent(changes: readonly Change[]): Change[] {
  const joined: Change[] = [];
  for (const change of changes) {
    const last = joined.at(-1);
    if (last?.end === change.start) Object.assign(last, { end: change.end, newEnd: change.newEnd });
    else joined.push({ ...change });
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

const position = (start: number, end: number): string => `${end > start ? start + 1 : start},${end - start}`;

function hunk(before: Text, after: Text, changes: readonly Change[]): string {
  const first = changes[0] as Change;
  const last = changes.at(-1) as Change;
  const above = Math.min(CONTEXT_LINES, first.start);
  const below = Math.min(CONTEXT_LINES, before.count - last.end);
  let line = first.start - above;
  let text = `@@ -${position(line, last.end + below)} +${position(first.newStart - above, last.newEnd + below)} @@\n`;
  for (const { start, end, newStart, newEnd } of changes) {
    text += marked(before, line, start, " ") + marked(before, start, end, "-") + marked(after, newStart, newEnd, "+");
    line = end;
  }
  return text + marked(before, line, line + below, " ");
}

/** A unified diff, built from the edits, so that its cost does not depend on the size of the file. */
export function unifiedDiff(name: string, before: Text, revision: Revision): string {
  if (revision.changes.length === 0) return "";
  const changes = joinAdjacent(revision.changes);
  includeLastLine(before, revision.text, changes.at(-1));
  const label = /[\t\r\n]/.test(name) ? JSON.stringify(name) : name;
  let diff = `--- ${label}\n+++ ${label}\n`;
  let first = 0;
  for (const [index, change] of changes.entries()) {
    if ((changes[index + 1]?.start ?? Infinity) - change.end <= 2 * CONTEXT_LINES) continue;
    diff += hunk(before, revision.text, changes.slice(first, index + 1));
    first = index + 1;
  }
  return diff;
}
