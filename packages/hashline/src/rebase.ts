import { createRunLength } from "./run-length.ts";
import { isSpace, type Span, startOf, type Text, trimmedEndOf } from "./text.ts";
import { xxh32 } from "./xxh32.ts";

const MAX_CONTEXT = 200;
const NEIGHBOURS = [1, 2, 3, 5, 8, 16, 32];
/** Neighbours that ended up further apart than this no longer enclose one place. */
const MAX_GROWTH = 100;

export type Rebased = { found: Span } | { found?: undefined; why: "changed" | "ambiguous"; near: Span[] };

/** A hash of each line without its indentation. Line n is at n + 1, and the 0 at either end is the file's edge. */
function keysOf(text: Text): Int32Array {
  if (text.keys) return text.keys;
  const keys = new Int32Array(text.count + 2);
  for (let line = 0; line < text.count; line++) {
    const end = trimmedEndOf(text, line);
    let start = startOf(text, line);
    while (start < end && isSpace(text.bytes[start])) start++;
    keys[line + 1] = xxh32(text.words, start, end, 0) || 1;
  }
  text.keys = keys;
  return keys;
}

/**
 * The places in `to` with the lines of `span` that have the most matching lines above and below. There is only one
 * when it dominates: no rival is better on either side, or as good on both.
 */
function bestPlaces(from: Text, span: Span, to: Text): number[] {
  const source = keysOf(from);
  const keys = keysOf(to);
  const length = span.end - span.start;
  const downwards = source.subarray(span.start + 1, span.end + 1 + MAX_CONTEXT);
  const runDown = createRunLength(downwards, keys, 1);
  const lines: number[] = [];
  const below: number[] = [];
  const first = downwards[0] as number;
  for (let at = keys.indexOf(first); at >= 0; at = keys.indexOf(first, at + 1)) {
    const run = runDown(at);
    if (run < length) continue;
    lines.push(at - 1);
    below.push(run - length);
  }
  if (lines.length < 2) return lines;

  const upwards = source.slice(Math.max(0, span.start + 1 - MAX_CONTEXT), span.start + 1).reverse();
  const above = lines
    .toReversed()
    .map(createRunLength(upwards, keys, -1))
    .reverse();
  const mostAbove = above.reduce((a, b) => Math.max(a, b));
  const mostBelow = below.reduce((a, b) => Math.max(a, b));
  const winners = lines.filter((_, index) => above[index] === mostAbove && below[index] === mostBelow);
  return winners.length > 0
    ? winners
    : ([lines[above.indexOf(mostAbove)], lines[below.indexOf(mostBelow)]] as number[]);
}

/** As `rebase`, but the indentation may have changed. */
function follow(from: Text, span: Span, to: Text): Rebased {
  const spanAt = (start: number): Span => ({ start, end: start + span.end - span.start });
  const places = bestPlaces(from, span, to);
  if (places.length === 0) return { why: "changed", near: [] };
  if (places.length > 1) {
    const after = places.findIndex((line) => line >= span.start);
    const first = Math.max(0, (after < 0 ? places.length - 1 : after) - 1);
    return { why: "ambiguous", near: places.slice(first, first + 2).map(spanAt) };
  }
  const found = spanAt(places[0] as number);
  // When the lines are gone, their twin wins the search; searching back from the twin leads to the twin.
  const back = bestPlaces(to, found, from);
  if (back.length === 1 && back[0] === span.start) return { found };
  return back.includes(span.start) ? { why: "ambiguous", near: [found] } : { why: "changed", near: [] };
}

function sameLine(a: Text, lineA: number, b: Text, lineB: number): boolean {
  const [start, end] = [startOf(b, lineB), trimmedEndOf(b, lineB)];
  return a.bytes.compare(b.bytes, start, end, startOf(a, lineA), trimmedEndOf(a, lineA)) === 0;
}

/** Finds the lines of `span` in a text that someone else has changed, or says why that would be a guess. */
export function rebase(from: Text, span: Span, to: Text): Rebased {
  const result = follow(from, span, to);
  if (!result.found) return result;
  for (let line = span.start; line < span.end; line++) {
    if (!sameLine(from, line, to, result.found.start + line - span.start))
      return { why: "changed", near: [result.found] };
  }
  return result;
}

function shiftNear(from: Text, edge: number, step: number, to: Text): number | undefined {
  for (const distance of NEIGHBOURS) {
    const start = edge + distance * step;
    if (start < 0) return 0;
    if (start >= from.count) return to.count - from.count;
    const { found } = follow(from, { start, end: start + 1 }, to);
    if (found) return found.start - start;
  }
  return undefined;
}

/** Roughly where `span` went, judged by its neighbours. Good for choosing lines to show, never for editing. */
export function estimate(from: Text, span: Span, to: Text): Span {
  const above = shiftNear(from, Math.min(span.start, from.count), -1, to);
  const below = shiftNear(from, span.end - 1, 1, to) ?? above ?? 0;
  const startShift = above ?? below;
  const start = span.start + startShift;
  const end = span.end + (Math.abs(below - startShift) > MAX_GROWTH ? startShift : below);
  return { start: Math.min(start, end), end: Math.max(start, end) };
}
