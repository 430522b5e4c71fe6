import { linesLike, widthOf } from "./line-keys.ts";
import { createRunLength } from "./run-length.ts";
import type { Span, Text } from "./text.ts";

export const MAX_CONTEXT = 200;
const NEAR_CONTEXT = 8;
const NEIGHBOURS = [1, 2, 3, 5, 8, 16, 32];
/** Neighbours that ended up further apart than this no longer enclose one place. */
const MAX_GROWTH = 100;

export type Rebased = { found: Span } | { found?: undefined; why: "changed" | "ambiguous"; near: Span[] };

interface Context {
  above: number[];
  below: number[];
}

/** Where `to` has the lines of a span. */
function placesOf(from: Text, { start, end }: Span, to: Text): number[] {
  if (end - start === 1) return linesLike(from, start, to);
  // The longest line has the fewest twins.
  let longest = start;
  for (let line = start + 1; line < end; line++) if (widthOf(from, line) > widthOf(from, longest)) longest = line;
  const run = createRunLength(from, start, end - start, to, 1);
  return linesLike(from, longest, to)
    .map((line) => line - (longest - start))
    .filter((line) => line >= 0 && run(line) === end - start);
}

/** How many lines match above and below each place that holds `span`. The file's edge counts as a line. */
export function contextOf(from: Text, span: Span, to: Text, places: number[], most: number): Context {
  const runUp = createRunLength(from, span.start - 1, Math.min(most, span.start + 1), to, -1);
  const runDown = createRunLength(from, span.end, Math.min(most, from.count - span.end + 1), to, 1);
  const upwards = places.toReversed().map((line) => runUp(line - 1));
  return { above: upwards.reverse(), below: places.map((line) => runDown(line + span.end - span.start)) };
}

/**
 * The places in `to` with the lines of `span` that have the most matching lines above and below. There is only one
 * when it dominates: no rival is better on either side, or as good on both.
 */
function bestPlaces(from: Text, span: Span, to: Text): number[] {
  const lines = placesOf(from, span, to);
  if (lines.length < 2) return lines;
  // Looking further cannot change the order, unless two places match all the near lines on one side.
  const near = contextOf(from, span, to, lines, NEAR_CONTEXT);
  const ties = (runs: number[]): boolean => runs.indexOf(NEAR_CONTEXT) !== runs.lastIndexOf(NEAR_CONTEXT);
  const { above, below } = ties(near.above) || ties(near.below) ? contextOf(from, span, to, lines, MAX_CONTEXT) : near;
  const mostAbove = above.reduce((a, b) => Math.max(a, b));
  const mostBelow = below.reduce((a, b) => Math.max(a, b));
  const winners = lines.filter((_, index) => above[index] === mostAbove && below[index] === mostBelow);
  return winners.length > 0
    ? winners
    : ([lines[above.indexOf(mostAbove)], lines[below.indexOf(mostBelow)]] as number[]);
}

/** Where the lines of `span` are in another text, whatever their indentation. */
export function follow(from: Text, span: Span, to: Text): Rebased {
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

/** How far the nearest line beyond `edge` that can be followed has moved. */
export function shiftNear(from: Text, edge: number, step: number, to: Text): number | undefined {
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
