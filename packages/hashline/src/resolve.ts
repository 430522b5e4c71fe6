import { type Fault, isFault } from "./fault.ts";
import { estimate, type Rebased } from "./follow.ts";
import { NO_ID } from "./line-id.ts";
import type { IdLength } from "./options.ts";
import { rebase } from "./rebase.ts";
import type { Anchor } from "./request.ts";
import type { Span, Text } from "./text.ts";
import { type Carried, carry, type Frame, shownId, type View } from "./view.ts";

export interface Knowledge {
  current: Text;
  /** Oldest first. One that has the current bytes has `current` itself as its text. */
  views: readonly View[];
  /** What was shown later than this cannot be where the anchors came from. */
  time: number;
  idLength: IdLength;
}

/** What a pair of anchors means if they came from one frame. */
interface Lead {
  view: View;
  frame: number;
  inView: Carried;
  result: Rebased;
}

export interface Place extends Span {
  leads: readonly Lead[];
}

const oneLine = (start: number): Span => ({ start, end: start + 1 });

function shows(
  known: Omit<Knowledge, "current">,
  view: View,
  frame: Frame,
  { line, id }: Omit<Anchor, "label">,
): boolean {
  return id !== NO_ID && shownId(view, frame, line, known.time, known.idLength) === id;
}

export function wasShown(known: Omit<Knowledge, "current">, anchor: Omit<Anchor, "label">): boolean {
  return known.views.some((view) => view.frames.some((frame) => shows(known, view, frame, anchor)));
}

function trace({ current }: Knowledge, view: View, frame: number, span: Span): Lead {
  const inView = carry(view, frame, span);
  const unchanged = view.text === current;
  if (!inView.intact) return { view, frame, inView, result: { why: "changed", near: unchanged ? [inView] : [] } };
  return { view, frame, inView, result: unchanged ? { found: inView } : rebase(view.text, inView, current) };
}

function leadsOf(known: Knowledge, at: Anchor, to: Anchor): Lead[] {
  const leads: Lead[] = [];
  if (to.line < at.line) return leads;
  for (const view of known.views) {
    for (let index = 0; index < view.frames.length; index++) {
      const frame = view.frames[index] as Frame;
      if (!shows(known, view, frame, at) || (to !== at && !shows(known, view, frame, to))) continue;
      leads.push(trace(known, view, index, { start: at.line, end: to.line + 1 }));
    }
  }
  return leads;
}

function spotsOf({ current }: Knowledge, { view, inView, result }: Lead): Span[] {
  if (result.found) return [result.found];
  return result.near.length > 0 ? result.near : [estimate(view.text, inView, current)];
}

/** Whether the anchors mean the same lines if they came from `older`. */
function agrees(known: Knowledge, older: Lead, newest: Lead, found: Span, claimed: Span): boolean {
  if (older.result.found) return older.result.found.start === found.start;
  // The lines between the ends have changed since. That is fine if the agent changed them, or read them again.
  const ownChange = older.view === newest.view;
  if (!ownChange && !newest.view.read) return false;
  return [0, claimed.end - claimed.start - 1].every((offset) => {
    const end = oneLine(claimed.start + offset);
    if (!ownChange) return trace(known, older.view, older.frame, end).result.found?.start === found.start + offset;
    const { start, end: past } = carry(older.view, older.frame, end);
    return start <= newest.inView.start + offset && newest.inView.start + offset < past;
  });
}

const labelOf = (at: Anchor, to: Anchor): string => (to === at ? at.label : `${at.label} to ${to.label}`);

function lost(known: Knowledge, lead: Lead, why: "changed" | "ambiguous", label: string): Fault {
  const changed = lead.inView.intact ? "changed after it was shown" : "was changed by an earlier edit of yours";
  const cause = why === "changed" ? changed : "now fits more than one place, since the file changed";
  return { code: why, message: `${label} ${cause}.`, spots: () => spotsOf(known, lead) };
}

function disagreement(
  known: Knowledge,
  leads: readonly Lead[],
  found: Span,
  at: Anchor,
  to: Anchor,
): Fault | undefined {
  const newest = leads.at(-1) as Lead;
  const claimed = { start: at.line, end: to.line + 1 };
  const rival = leads.findLast((lead) => lead !== newest && !agrees(known, lead, newest, found, claimed));
  if (!rival) return undefined;
  const message = `${labelOf(at, to)} was shown for two states of the file, and does not mean the same lines in both.`;
  return { code: "ambiguous", message, spots: () => [found, ...spotsOf(known, rival)] };
}

function choose(known: Knowledge, leads: readonly Lead[], at: Anchor, to: Anchor): Place | Fault {
  const newest = leads[leads.length - 1] as Lead;
  const { result } = newest;
  if (!result.found) return lost(known, newest, result.why, labelOf(at, to));
  const fault = leads.length > 1 ? disagreement(known, leads, result.found, at, to) : undefined;
  return fault ?? { start: result.found.start, end: result.found.end, leads };
}

/** For a range whose ends were not shown together. */
function joinEnds(known: Knowledge, at: Anchor, to: Anchor): Place | Fault {
  const first = resolveRange(known, at, at);
  const last = resolveRange(known, to, to);
  const ends = (): Span[] => [first, last].flatMap((end) => (isFault(end) ? (end.spots?.() ?? []) : [end]));
  const spots = (): Span[] => {
    const all = ends();
    return [{ start: Math.min(...all.map(({ start }) => start)), end: Math.max(...all.map(({ end }) => end)) }];
  };
  if (isFault(first)) return { ...first, spots };
  if (isFault(last)) return { ...last, spots };
  if (last.start >= first.start) return { start: first.start, end: last.end, leads: [] };
  return { code: "invalid", message: `"to" (${to.label}) comes before "at" (${at.label}).`, spots: ends };
}

/** Where the lines between two anchors are now. */
export function resolveRange(known: Knowledge, at: Anchor, to: Anchor): Place | Fault {
  const leads = leadsOf(known, at, to);
  if (leads.length > 0) return choose(known, leads, at, to);
  if (to !== at) return joinEnds(known, at, to);
  const message = `${at.label} is not an anchor that was shown for this file.`;
  return { code: "unknown_anchor", message, spots: () => [oneLine(at.line)] };
}

function sawAll({ seen }: View, { start, end }: Span): boolean {
  for (let line = start; seen && line < end; line++) if (seen[line] === 0) return false;
  return true;
}

/** The stretches of a place that the agent has never been shown whole. */
export function unseenIn(known: Knowledge, place: Place): Span[] {
  for (const { view, inView, result } of place.leads) if (result.found && sawAll(view, inView)) return [];
  return gapsIn(known, place);
}

function gapsIn({ current, views }: Knowledge, place: Place): Span[] {
  const seen = views.findLast((view) => view.text === current)?.seen;
  const gaps: Span[] = [];
  for (let line = place.start; line < place.end; line++) {
    if (seen?.[line]) continue;
    const last = gaps.at(-1);
    if (last?.end === line) last.end++;
    else gaps.push(oneLine(line));
  }
  const seenIn = (view: View, gap: Span): boolean => {
    const found = view.text === current ? gap : rebase(current, gap, view.text).found;
    return found !== undefined && sawAll(view, found);
  };
  return gaps.filter((gap) => !views.some((view) => seenIn(view, gap)));
}
