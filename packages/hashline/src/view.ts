import { hashOf, idOf, NO_ID } from "./line-id.ts";
import type { IdLength } from "./options.ts";
import type { Listing } from "./render.ts";
import type { Change, Revision } from "./splice.ts";
import type { Span, Text } from "./text.ts";

/** The IDs of consecutive lines that were shown. */
interface Run extends Omit<Listing, "cut"> {
  time: number;
}

/** One numbering of a view's lines. Each of the agent's own edits ends one and begins the next. */
export interface Frame {
  runs: Run[];
  /** What led to the next frame. */
  changes: readonly Change[];
}

/** A state of a file as the agent knows it: what it was shown, with its own edits since. */
export interface View {
  text: Text;
  /** 1 for each line of `text` that the agent was shown whole, or wrote. Missing when the caller vouches for all. */
  seen?: Uint8Array;
  frames: Frame[];
  /** A read showed it, rather than only replies to edits. */
  read: boolean;
  /** The memory that `frames` hold, in bytes. */
  framesSize: number;
}

const OBJECT_BYTES = 200;

export function createView(text: Text): View {
  return { text, seen: new Uint8Array(text.count), frames: [{ runs: [], changes: [] }], read: false, framesSize: 0 };
}

/** For stateless use, where the caller says which text the anchors came from. */
export function wholeView(text: Text): View {
  return { text, seen: undefined, frames: [{ runs: [], changes: [] }], read: true, framesSize: 0 };
}

/** Counts the line index, with the room it may have to spare, and the rebase keys, whether or not those exist yet. */
export const sizeOf = ({ text, framesSize }: View): number =>
  text.bytes.length + (text.bytes.length >> 2) + text.count * 13 + framesSize + 5 * OBJECT_BYTES;

const runSize = ({ start, end }: Run): number => (end - start) * Int32Array.BYTES_PER_ELEMENT + OBJECT_BYTES;

const frameSize = ({ runs, changes }: Frame): number =>
  runs.reduce((sum, run) => sum + runSize(run), (changes.length + 1) * OBJECT_BYTES);

/** Forgets the oldest numberings, whose anchors then count as never shown. */
export function trimFrames(view: View, limit: number): void {
  while (view.framesSize > limit && view.frames.length > 1) view.framesSize -= frameSize(view.frames.shift() as Frame);
}

const lastFrame = (view: View): Frame => view.frames[view.frames.length - 1] as Frame;

export function record(view: View, listings: readonly Listing[], time: number): void {
  const { seen } = view;
  const { runs } = lastFrame(view);
  // The listings of one reply never cover each other.
  const earlier = runs.slice();
  for (const { start, end, ids, shift, cut } of listings) {
    let whole = start;
    for (const line of cut) {
      seen?.fill(1, whole, line);
      whole = line + 1;
    }
    seen?.fill(1, whole, end);
    const covering = earlier.length > 0 && earlier.find((run) => run.start <= start && run.end >= end);
    if (covering) covering.ids.set(ids.subarray(start + shift, end + shift), start + covering.shift);
    else {
      const run = { start, end, ids, shift, time };
      runs.push(run);
      view.framesSize += runSize(run);
    }
  }
}

/** The ID that `line` was shown with, no later than `time`. */
export function shownId(view: View, frame: Frame, line: number, time: number, idLength: IdLength): number {
  if (line < 0) return NO_ID;
  if (!view.seen) return line < view.text.count ? idOf(hashOf(view.text, line), idLength) : NO_ID;
  for (const run of frame.runs) {
    if (line < run.start || line >= run.end || run.time > time) continue;
    const id = run.ids[line + run.shift] as number;
    if (id !== NO_ID) return id;
  }
  return NO_ID;
}

/** From now on, the anchor that `newest` shows for `line` means that line and no older one. */
export function supersede(views: readonly View[], newest: View, line: number, idLength: IdLength): void {
  const kept = lastFrame(newest);
  const id = shownId(newest, kept, line, Infinity, idLength);
  if (id === NO_ID) return;
  for (const frame of views.flatMap((view) => view.frames)) {
    if (frame === kept) continue;
    for (const { start, end, ids, shift } of frame.runs) {
      if (line >= start && line < end && ids[line + shift] === id) ids[line + shift] = NO_ID;
    }
  }
}

/** Takes in one of the agent's own edits. */
export function extend(view: View, { text, changes }: Revision): void {
  const seen = new Uint8Array(text.count + 1).fill(1);
  const old = view.seen;
  if (old?.includes(0)) {
    let from = 0;
    let to = 0;
    for (const change of changes) {
      seen.set(old.subarray(from, change.start), to);
      from = change.end;
      to = change.newEnd;
    }
    seen.set(old.subarray(from, view.text.count), to);
  }
  lastFrame(view).changes = changes;
  view.frames.push({ runs: [], changes: [] });
  view.framesSize += (changes.length + 1) * OBJECT_BYTES;
  view.text = text;
  view.seen = seen;
}

function firstWhere(changes: readonly Change[], holds: (change: Change) => boolean): number {
  let low = 0;
  for (let high = changes.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (holds(changes[middle] as Change)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface Carried extends Span {
  /** No edit touched it. Otherwise the span covers what took its place. */
  intact: boolean;
}

function carryOnce({ start, end, intact }: Carried, changes: readonly Change[]): Carried {
  const shiftBefore = (index: number): number => {
    const change = index > 0 ? changes[index - 1] : undefined;
    return change ? change.newEnd - change.end : 0;
  };
  const first = firstWhere(changes, (change) => change.end > start);
  const past = firstWhere(changes, (change) => change.start >= end);
  if (first >= past) return { start: start + shiftBefore(first), end: end + shiftBefore(first), intact };
  return {
    start: Math.min(start + shiftBefore(first), (changes[first] as Change).newStart),
    end: Math.max(end + shiftBefore(past), (changes[past - 1] as Change).newEnd),
    intact: false,
  };
}

/** Where a span of one frame is in the view's text, by exact arithmetic. */
export function carry(view: View, frame: number, span: Span): Carried {
  let carried = { start: span.start, end: span.end, intact: true };
  for (let index = frame; index < view.frames.length - 1; index++) {
    carried = carryOnce(carried, (view.frames[index] as Frame).changes);
  }
  // A blank line that became the last of a file with no final newline is no line at all.
  return carried.end > view.text.count ? { ...carried, intact: false } : carried;
}
