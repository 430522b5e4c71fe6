import { contextOf, estimate, follow, MAX_CONTEXT, type Rebased, shiftNear } from "./follow.ts";
import { type Span, startOf, type Text, trimmedEndOf } from "./text.ts";

/** How many of a block's neighbours must have changed sides, above those that have not, for it to count as moved. */
const CROSSED = 4;
const MAX_DISTANCE = 16;

function sameLine(a: Text, lineA: number, b: Text, lineB: number): boolean {
  const [start, end] = [startOf(b, lineB), trimmedEndOf(b, lineB)];
  return a.bytes.compare(b.bytes, start, end, startOf(a, lineA), trimmedEndOf(a, lineA)) === 0;
}

/** Whether the span and all its context on one side are there byte for byte. That is usual, and quick to see. */
function keepsOneSide(from: Text, span: Span, to: Text, shift: number): boolean {
  const same = (start: number, end: number): boolean => {
    if (start + shift < 0 || end + shift > to.count) return false;
    const [first, past] = [startOf(to, start + shift), startOf(to, end + shift)];
    return from.bytes.compare(to.bytes, first, past, startOf(from, start), startOf(from, end)) === 0;
  };
  const [top, bottom] = [span.start - MAX_CONTEXT, span.end + MAX_CONTEXT];
  return (
    ((bottom <= from.count || from.count + shift === to.count) && same(span.start, Math.min(bottom, from.count))) ||
    ((top >= 0 || shift === 0) && same(Math.max(top, 0), span.end))
  );
}

/** Whether the lines beyond `edge` are now on the other side of `found`. A few may be, since lines get pasted. */
function crossed(from: Text, edge: number, step: 1 | -1, to: Text, found: Span): boolean {
  let votes = 0;
  for (let distance = 1; distance <= MAX_DISTANCE && votes > -2 && votes < CROSSED; distance++) {
    const start = edge + distance * step;
    if (start < 0 || start >= from.count) break;
    const neighbour = follow(from, { start, end: start + 1 }, to).found;
    if (neighbour) votes += (neighbour.start - found.start) * step < 0 ? 1 : -1;
  }
  return votes >= CROSSED;
}

/**
 * When lines are copied and the originals then change, the copy is their only match. It lies away from their old
 * neighbours, as moved lines do, but those have not closed up by its length.
 */
function isCopy(from: Text, span: Span, to: Text, found: Span): boolean {
  const { above, below } = contextOf(from, span, to, [found.start], MAX_CONTEXT);
  const [up = 0, down = 0] = [above[0], below[0]];
  if (Math.max(up, down) === MAX_CONTEXT) return false;
  const [first, last] = [span.start - up, span.end + down - 1];
  if (!crossed(from, first, -1, to, found) && !crossed(from, last, 1, to, found)) return false;
  const [shiftAbove, shiftBelow] = [shiftNear(from, first, -1, to), shiftNear(from, last, 1, to)];
  return shiftAbove === undefined || shiftBelow === undefined || shiftAbove - shiftBelow < span.end - span.start;
}

/** Finds the lines of `span` in a text that someone else has changed, or says why that would be a guess. */
export function rebase(from: Text, span: Span, to: Text): Rebased {
  const result = follow(from, span, to);
  const { found } = result;
  if (!found || keepsOneSide(from, span, to, found.start - span.start)) return result;
  for (let line = span.start; line < span.end; line++) {
    if (!sameLine(from, line, to, found.start + line - span.start)) return { why: "changed", near: [found] };
  }
  return isCopy(from, span, to, found) ? { why: "changed", near: [estimate(from, span, to), found] } : result;
}
