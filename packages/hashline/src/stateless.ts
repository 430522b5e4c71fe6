import { refusal } from "./desk.ts";
import { unifiedDiff } from "./diff.ts";
import type { Edit, Rejection } from "./edit.ts";
import type { Fault } from "./fault.ts";
import { checkedIdLength } from "./line-id.ts";
import type { IdLength, Window } from "./options.ts";
import { forEachPiece } from "./pieces.ts";
import { planEdits } from "./plan.ts";
import { createLineWriter, spanOf } from "./render.ts";
import { headline, rejection, rejectionDetail, spotsOf, successDetail } from "./reply.ts";
import { claimedBy, parseRequests, type Request } from "./request.ts";
import { createRev, revOf } from "./rev.ts";
import type { Revision } from "./splice.ts";
import { parseText, sameBytes, startOf, type Text } from "./text.ts";
import { decode, decodedLength } from "./utf8.ts";
import { wholeView } from "./view.ts";

export interface AnnotateOptions extends Window {
  idLength?: IdLength;
  /** What messages and the diff call the text. */
  name?: string;
}

export interface ApplyOptions extends Pick<AnnotateOptions, "idLength" | "name"> {
  /** The text that the anchors came from. Edits are rebased from it onto the source. */
  base?: string | Uint8Array;
  /** From `annotate`. Any change since then rejects the edits, unless there is a `base`, which it must then match. */
  rev?: string;
  /** With neither `base` nor `rev`, accept ranges of three or more lines, whose middle nothing checks. */
  uncheckedRanges?: boolean;
}

export type ApplyResult<Content> = { ok: true; content: Content; diff: string; text: string } | Rejection;

const DEFAULT_NAME = "file";

/** Tags each line as `LINE#ID|text`. Throws for a source that is too large or not text. */
export function annotate(source: string | Uint8Array, options: AnnotateOptions = {}): { text: string; rev: string } {
  const lines = createLineWriter(checkedIdLength(options.idLength), source.length);
  const parts = createRev();
  let rev = "";
  forEachPiece(options.name ?? DEFAULT_NAME, source, (piece, isLast) => {
    lines.add(piece, spanOf(piece, options));
    if (isLast) rev = parts.end(piece.bytes);
    else parts.add(piece.bytes);
  });
  return { text: lines.text(), rev };
}

function checkEvidence(shown: Text, requests: readonly Request[], options: ApplyOptions): Fault[] {
  if (options.rev !== undefined) {
    if (options.rev.toLowerCase() === revOf(shown.bytes)) return [];
    const message = `The file has changed since rev ${options.rev}.`;
    return [{ code: "changed", message, spots: () => requests.flatMap((request) => claimedBy(request) ?? []) }];
  }
  if (options.base !== undefined || options.uncheckedRanges) return [];
  const message = "Two anchors cannot vouch for the lines between them. Pass the rev that came with the anchors.";
  return requests.flatMap((request, edit): Fault[] => {
    const spot = claimedBy(request);
    return spot && spot.end - spot.start > 2 ? [{ edit, code: "not_shown", message, spots: () => [spot] }] : [];
  });
}

/** Decodes only the stretch that the edits span, and takes the rest from `source`. */
function revisedString(source: string, before: Text, { text, changes }: Revision): string {
  const [first, last] = [changes[0], changes.at(-1)];
  if (!first || !last) return source;
  // The line above is included, as it gains or loses its ending in a file with no final newline.
  const start = startOf(before, Math.max(first.start - 1, 0));
  const end = startOf(before, last.end);
  const head = decodedLength(before.bytes, 0, start);
  const middle = decode(text.bytes, start, end + text.bytes.length - before.bytes.length);
  return source.slice(0, head) + middle + source.slice(head + decodedLength(before.bytes, start, end));
}

/** Applies all the edits or none. `content` is a string for a string, and bytes for bytes. */
export function applyEdits(source: string, edits: readonly Edit[], options?: ApplyOptions): ApplyResult<string>;
export function applyEdits(source: Uint8Array, edits: readonly Edit[], options?: ApplyOptions): ApplyResult<Uint8Array>;
export function applyEdits(
  source: string | Uint8Array,
  edits: readonly Edit[],
  options: ApplyOptions = {},
): ApplyResult<string | Uint8Array> {
  const { name = DEFAULT_NAME, base = source } = options;
  const idLength = checkedIdLength(options.idLength);
  const { requests, faults } = parseRequests(edits, idLength);
  if (faults.length > 0) return rejection(faults, requests.length + faults.length);
  let current: Text;
  let shown: Text;
  try {
    current = parseText(name, source, "borrowed");
    shown = base === source ? current : parseText(`The base of ${name}`, base);
  } catch (error) {
    return refusal(error);
  }
  const format = { idLength, maxLineLength: 2000 };
  const views = [wholeView(sameBytes(shown, current) ? current : shown)];
  const doubts = checkEvidence(shown, requests, options);
  const outcome = doubts.length > 0 ? doubts : planEdits({ current, views, time: 0, idLength }, requests);
  if (Array.isArray(outcome)) {
    const result = rejection(outcome, requests.length);
    return { ...result, text: result.text + rejectionDetail(current, spotsOf(outcome), format).text };
  }
  return {
    ok: true,
    content: typeof source === "string" ? revisedString(source, current, outcome) : outcome.text.bytes,
    diff: unifiedDiff(name, current, outcome),
    text: headline("Edited", name, outcome) + successDetail(current, outcome, outcome.text, format).text,
  };
}
