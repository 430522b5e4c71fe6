import { isUtf8 } from "node:buffer";
import { type Fault, isFault } from "./fault.ts";
import { MAX_REJECTED_LINE_BYTES } from "./limits.ts";
import { claimedBy, isInsert, type Request } from "./request.ts";
import { type Knowledge, type Place, resolveRange, unseenIn } from "./resolve.ts";
import { applySplices, narrow, type Revision, type Splice, sortSpans } from "./splice.ts";
import { mayBeTagged, strayTag } from "./tags.ts";
import { endOf, lineIs, type Span, startOf, type Text } from "./text.ts";
import type { View } from "./view.ts";

/** One edit, placed in the current text. */
export interface Step extends Splice {
  edit: number;
  request: Request;
  /** Where its anchors led. */
  place?: Place;
}

export interface Plan extends Revision {
  /** In the order of the file. */
  steps: Step[];
}

export const describe = ({ start, end }: Span): string =>
  end - start === 1 ? `line ${start + 1}` : `lines ${start + 1}-${end}`;

function checkTags(known: Knowledge, { request, start, place }: Step): Fault | undefined {
  if (request.literal || !request.lines.some(mayBeTagged)) return undefined;
  const claimed = start + (request.range && place ? request.range.at.line - place.start : 0);
  const tag = strayTag(known, request.lines, [start, claimed]);
  if (!tag) return undefined;
  const message = `The new text carries the anchor "${tag}". Send the text alone, or set "literal": true if the file should hold that.`;
  return { code: "tagged_text", message };
}

function spanFor(op: Request["op"], { start, end }: Span): Span {
  if (!isInsert(op)) return { start, end };
  return op === "insert_before" ? { start, end: start } : { start: end, end };
}

/** Without this, a model would retry for ever. */
function tooLong(text: Text, { start, end }: Span): string {
  for (let line = start; line < end; line++) {
    if (endOf(text, line) - startOf(text, line) <= MAX_REJECTED_LINE_BYTES) continue;
    return ` Line ${line + 1} is too long to show, so change it with another tool.`;
  }
  return "";
}

function placeRequest(known: Knowledge, request: Request, edit: number): Step | Fault {
  const { op, range, lines } = request;
  const place = range && resolveRange(known, range.at, range.to);
  if (place && isFault(place)) return place;
  const unseen = place && !isInsert(op) ? unseenIn(known, place) : [];
  if (place && unseen[0]) {
    const message = `You were not shown all of ${describe(unseen[0])}, which this would remove.${tooLong(known.current, unseen[0])}`;
    const ends = [place.start, place.end - 1].map((start) => ({ start, end: start + 1 }));
    return { code: "not_shown", message, spots: () => [...ends, ...unseen] };
  }
  const { start, end } = spanFor(op, place ?? { start: 0, end: known.current.count });
  const step = { start, end, lines, edit, request, place };
  return checkTags(known, step) ?? step;
}

function overlaps(steps: readonly Step[]): Fault[] {
  const faults: Fault[] = [];
  let furthest: Step | undefined;
  for (const step of steps) {
    if (furthest && step.start < furthest.end) {
      const message = `It falls inside ${describe(furthest)}, which edit ${furthest.edit + 1} changes. Merge the two.`;
      faults.push({ edit: step.edit, code: "overlap", message });
    }
    if (!furthest || step.end > furthest.end) furthest = step;
  }
  return faults;
}

function needed(text: Text, splices: readonly Splice[]): Splice[] {
  const kept: Splice[] = [];
  for (const splice of splices) {
    const narrowed = narrow(text, splice);
    if (narrowed.end > narrowed.start || narrowed.lines.length > 0) kept.push(narrowed);
  }
  return kept;
}

const isAscii = (line: string): boolean => Buffer.byteLength(line) === line.length;

/** Works out the whole batch, or everything that is wrong with it. */
export function planEdits(known: Knowledge, requests: readonly Request[]): Plan | Fault[] {
  const { current } = known;
  const steps: Step[] = [];
  const faults: Fault[] = [];
  for (let edit = 0; edit < requests.length; edit++) {
    const request = requests[edit] as Request;
    const step = placeRequest(known, request, edit);
    if (isFault(step)) faults.push({ ...step, edit, claimed: claimedBy(request) });
    else steps.push(step);
  }
  const clashes = overlaps(sortSpans(steps));
  if (faults.length > 0 || clashes.length > 0) return [...faults, ...clashes];
  const splices = needed(current, steps);
  if (!splices.every(({ lines }) => lines.every(isAscii)) && !isUtf8(current.bytes)) {
    return [{ code: "encoding", message: "The file is not UTF-8, so only ASCII text can be written to it." }];
  }
  const { text, changes } = applySplices(current, splices);
  return { text, changes, steps };
}

/** The plan's edits as they fall in an older view, which then goes on matching the file around them. */
export function reviseView(view: View, { steps }: Plan): Revision | undefined {
  const splices: Splice[] = [];
  for (const { place, request, lines } of steps) {
    const lead = place?.leads.find((candidate) => candidate.view === view && candidate.result.found);
    if (lead) splices.push({ ...spanFor(request.op, lead.inView), lines });
  }
  sortSpans(splices);
  const apart = splices.every(({ start }, index) => start >= (splices[index - 1]?.end ?? 0));
  return splices.length > 0 && apart ? applySplices(view.text, needed(view.text, splices)) : undefined;
}

const repeats = (text: Text, line: number, added: string | undefined): boolean =>
  line >= 0 && line < text.count && added !== undefined && lineIs(text, line, added) && added.trim() !== "";

/** Models often repeat a line next to their edit by mistake. It may also be meant, so it is only pointed out. */
export function repeatedNeighbour(before: Text, steps: readonly Step[], index: number): "above" | "below" | undefined {
  const { start, end, lines } = steps[index] as Step;
  if (repeats(before, start - 1, lines[0]) && steps[index - 1]?.end !== start) return "above";
  return repeats(before, end, lines[lines.length - 1]) && steps[index + 1]?.start !== end ? "below" : undefined;
}
