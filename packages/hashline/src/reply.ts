import { CONTEXT_LINES } from "./diff.ts";
import type { Rejection } from "./edit.ts";
import type { Fault } from "./fault.ts";
import { estimate } from "./follow.ts";
import { MAX_REJECTED_LINE_BYTES } from "./limits.ts";
import { describe, type Plan, repeatedNeighbour, type Step } from "./plan.ts";
import { type Format, fit, type Part, type Rendered, render } from "./render.ts";
import { sortSpans } from "./splice.ts";
import type { Span, Text } from "./text.ts";

/** Hosts cut tool output not far above this, and a line that was cut must not count as shown. */
export const MAX_REPLY_BYTES = 32_000;
const MAX_WRITTEN_LINES = 60;
const MAX_REJECTED_LINES = 200;
const MAX_NOTES = 10;

/** Spots with their context, joined where they touch. A long one gives up its middle. */
function windows(text: Text, spots: readonly Span[], maxLines: number): Span[] {
  const parts: Span[] = [];
  for (const spot of spots) {
    const start = Math.max(0, Math.min(spot.start, text.count) - CONTEXT_LINES);
    const end = Math.min(text.count, Math.max(spot.end, 0) + CONTEXT_LINES);
    if (end - start > maxLines) parts.push({ start, end: start + maxLines / 2 }, { start: end - maxLines / 2, end });
    else if (end > start) parts.push({ start, end });
  }
  const joined: Span[] = [];
  let last: Span | undefined;
  for (const part of sortSpans(parts)) {
    if (last && part.start <= last.end) last.end = Math.max(last.end, part.end);
    else {
      joined.push(part);
      last = part;
    }
  }
  return joined;
}

function excerpt(text: Text, spans: readonly Span[], format: Format, formatOf?: (span: Span) => Format): Rendered {
  const parts: Part[] = [];
  let budget = MAX_REPLY_BYTES;
  let rest = "";
  for (const span of spans) {
    const part = fit(text, span, formatOf?.(span) ?? format, budget);
    parts.push(part);
    budget -= part.size;
    if (part.end === span.end && (budget > 0 || span === spans.at(-1))) continue;
    rest = `\n… Read from line ${part.end + 1} for the rest.`;
    break;
  }
  const shown = render(text, parts, format.idLength);
  return parts.length > 0 ? { text: `\n${shown.text}${rest}`, listings: shown.listings } : shown;
}

function firstFew(notes: readonly string[]): string {
  const rest = notes.length - MAX_NOTES;
  return [...notes.slice(0, MAX_NOTES), ...(rest > 0 ? [`And ${rest} more.`] : [])].map((note) => `\n${note}`).join("");
}

function notesOn(before: Text, { steps }: Plan): string {
  const notes: string[] = [];
  for (let index = 0; index < steps.length; index++) {
    const { edit, request, place } = steps[index] as Step;
    const claimed = request.range?.at.line;
    if (place && claimed !== undefined && claimed !== place.start) {
      notes.push(`Edit ${edit + 1}: line ${claimed + 1} had moved to ${place.start + 1}.`);
    }
    const side = repeatedNeighbour(before, steps, index);
    if (side) notes.push(`Warning: edit ${edit + 1} repeats the line ${side} it. Check that you meant both.`);
  }
  return notes.length > 0 ? firstFew(notes) : "";
}

export function headline(verb: string, name: string, { changes }: Plan): string {
  if (changes.length === 0) return `No change: ${name} already has that text.`;
  let added = 0;
  let removed = 0;
  for (const { start, end, newStart, newEnd } of changes) {
    added += newEnd - newStart;
    removed += end - start;
  }
  return `${verb} ${name} (+${added} -${removed}).`;
}

/** What follows the headline. `final` is the file as it is now, which a formatter may have changed. */
export function successDetail(before: Text, plan: Plan, final: Text, format: Format): Rendered {
  const written = plan.changes.map(({ newStart, newEnd }) => ({ start: newStart, end: newEnd }));
  const formatted = final !== plan.text;
  const spots = formatted
    ? written.slice(0, MAX_WRITTEN_LINES).map((span) => estimate(plan.text, span, final))
    : written;
  const { text, listings } = excerpt(final, windows(final, spots, MAX_WRITTEN_LINES), format);
  return { text: `${formatted ? " It was then reformatted." : ""}${notesOn(before, plan)}${text}`, listings };
}

/** The reasons alone, with nothing of the file. */
export function rejection(faults: readonly Fault[], edits = 1): Rejection {
  const errors = faults.map(({ edit, code, message }) => ({ edit, code, message }));
  const reasons = errors.map(
    ({ edit, code, message }) => `${edit === undefined ? "" : `Edit ${edit + 1}, `}${code}: ${message}`,
  );
  const resend = edits > 1 ? " Send the whole batch again." : "";
  return { ok: false, errors, text: `Edit rejected, nothing written.${resend}${firstFew(reasons)}` };
}

export const spotsOf = (faults: readonly Fault[]): Span[] =>
  faults.slice(0, MAX_NOTES).flatMap((fault) => fault.spots?.() ?? []);

/** What follows the reasons. */
export function rejectionDetail(current: Text, spots: readonly Span[], format: Format): Rendered {
  if (spots.length === 0) return { text: "", listings: [] };
  if (current.count === 0) return { text: "\nThe file is empty.", listings: [] };
  const whole = { ...format, maxLineLength: Math.max(format.maxLineLength, MAX_REJECTED_LINE_BYTES) };
  const edges = spots.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b);
  const spans = windows(current, spots, MAX_REJECTED_LINES).flatMap(({ start, end }) => {
    const cuts = [...new Set([start, ...edges.filter((edge) => edge > start && edge < end), end])];
    return cuts.slice(1).map((cut, index) => ({ start: cuts[index] as number, end: cut }));
  });
  const inSpot = (span: Span): boolean => spots.some(({ start, end }) => start <= span.start && span.start < end);
  const { text, listings } = excerpt(current, spans, format, (span) => (inSpot(span) ? whole : format));
  return { text: `\nThe file now (${describe({ start: 0, end: current.count })}):${text}`, listings };
}
