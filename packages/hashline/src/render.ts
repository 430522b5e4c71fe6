import { hashBetween, idOf, previousHash } from "./line-id.ts";
import { LF } from "./line-starts.ts";
import type { IdLength, Window } from "./options.ts";
import { type Output, outputFor, withRoom, writeBytes, writeNumber } from "./output.ts";
import { endOf, type Span, startOf, type Text } from "./text.ts";
import { decode } from "./utf8.ts";

export interface Format {
  idLength: IdLength;
  /** In bytes. A longer line is cut short. */
  maxLineLength: number;
}

export interface Part extends Span, Pick<Format, "maxLineLength"> {}

export interface Rendered {
  text: string;
  listings: Listing[];
}

/** Consecutive lines that were shown. */
export interface Listing extends Span {
  /** Shared by the listings of one reply. A line's ID is at its number plus `shift`. */
  ids: Int32Array;
  shift: number;
  /** The lines that were cut short. */
  cut: number[];
}

/** Seven digits, four letters, two marks and the line break. */
const MAX_TAG_BYTES = 14;
const CUT_MARK = "… [line cut short]";
const CUT_MARK_BYTES = Buffer.byteLength(CUT_MARK);

const GAP = Buffer.from("...\n").readInt32LE();
const HASH = 35;
const BAR = 124;

/** `aa` to `zz`, in the order in which a little-endian word is written. */
const LETTERS = Int32Array.from({ length: 676 }, (_, id) => 0x6161 + ((id / 26) | 0) + ((id % 26) << 8));

/** Writes `#ID|`. */
function writeId({ words }: Output, at: number, id: number, length: IdLength): number {
  if (length === 2) words.setInt32(at, HASH | ((LETTERS[id] as number) << 8) | (BAR << 24), true);
  else {
    words.setInt32(at, HASH | ((LETTERS[(id / 676) | 0] as number) << 8), true);
    words.setInt32(at + 3, (LETTERS[id % 676] as number) | (BAR << 16), true);
  }
  return at + length + 2;
}

function characterStart(bytes: Buffer, at: number): number {
  let start = at;
  while (start > at - 3 && ((bytes[start] as number) & 0xc0) === 0x80) start--;
  return start;
}

function roomFor(text: Text, { start, end, maxLineLength }: Part): number {
  const lines = end - start;
  const size = startOf(text, end) - startOf(text, start);
  const shown = size <= maxLineLength ? size : Math.min(size, lines * maxLineLength) + lines * CUT_MARK_BYTES;
  return shown + lines * MAX_TAG_BYTES + 4;
}

function writeLines(out: Output, from: number, text: Text, part: Part, idLength: IdLength, listing?: Listing): number {
  const { start, end, maxLineLength } = part;
  const longest = Math.min(maxLineLength, text.bytes.length) | 0;
  const firstNumber = text.above.count + 1;
  let hash = previousHash(text, start);
  let at = from;
  for (let line = start; line < end; line++) {
    const first = startOf(text, line);
    const whole = endOf(text, line);
    hash = hashBetween(text, first, whole, hash);
    const id = idOf(hash, idLength);
    if (listing) listing.ids[line + listing.shift] = id;
    at = writeId(out, writeNumber(out, at, line + firstNumber), id, idLength);
    if (whole - first <= longest) at = writeBytes(out, at, text, first, whole);
    else {
      at = writeBytes(out, at, text, first, Math.max(first, characterStart(text.bytes, first + longest)));
      at += out.bytes.write(CUT_MARK, at);
      listing?.cut.push(line);
    }
    out.bytes[at++] = LF;
  }
  return at;
}

/** The parts' lines as `LINE#ID|text`, with `...` for each gap. */
export function render(text: Text, parts: readonly Part[], idLength: IdLength): Rendered {
  let room = 0;
  let lines = 0;
  for (const part of parts) {
    room += roomFor(text, part);
    lines += part.end - part.start;
  }
  const ids = new Int32Array(lines);
  let listed = 0;
  const out = outputFor(room);
  const listings: Listing[] = [];
  let at = 0;
  let shownTo = parts[0]?.start;
  for (const part of parts) {
    if (part.start !== shownTo) {
      out.words.setInt32(at, GAP, true);
      at += 4;
    }
    const listing = { start: part.start, end: part.end, ids, shift: listed - part.start, cut: [] };
    listed += part.end - part.start;
    at = writeLines(out, at, text, part, idLength, listing);
    listings.push(listing);
    shownTo = part.end;
  }
  return { text: decode(out.bytes, 0, Math.max(0, at - 1)), listings };
}

/** Tags whole lines from the pieces of one source. Nothing else may be written until its text has been taken. */
export function createLineWriter(
  idLength: IdLength,
  sourceLength: number,
): { add(text: Text, span: Span): void; text(): string } {
  // Memory that is never written costs next to nothing.
  let out = outputFor(2 * sourceLength);
  let at = 0;
  return {
    add(text, { start, end }): void {
      const part = { start, end, maxLineLength: Infinity };
      out = withRoom(out, at, roomFor(text, part));
      at = writeLines(out, at, text, part, idLength);
    },
    text: () => decode(out.bytes, 0, Math.max(0, at - 1)),
  };
}

export function spanOf(text: Text, { offset = 1, limit = Infinity }: Window): Span {
  if (!Number.isInteger(offset) || offset < 0) throw new Error(`offset must be a line number, not ${offset}.`);
  if (limit !== Infinity && (!Number.isInteger(limit) || limit < 1)) {
    throw new Error(`limit must be a count of lines, not ${limit}.`);
  }
  const start = Math.max(offset - 1, 0) - text.above.count;
  const within = (line: number): number => Math.min(Math.max(line, 0), text.count);
  return { start: within(start), end: within(start + limit) };
}

/** As many lines from the start of `span` as fit in `budget` bytes, but at least one, and the bytes they take. */
export function fit(text: Text, span: Span, format: Format, budget: number): Part & { size: number } {
  let tag = format.idLength + 3;
  for (let power = 10; power <= span.end; power *= 10) tag++;
  const whole = startOf(text, span.end) - startOf(text, span.start) + tag * (span.end - span.start);
  const { maxLineLength } = format;
  if (whole <= budget && (budget === Infinity || whole <= maxLineLength)) {
    return { start: span.start, end: span.end, maxLineLength, size: whole };
  }
  let size = 0;
  let end = span.start;
  for (; end < span.end; end++) {
    const cost = tag + Math.min(startOf(text, end + 1) - startOf(text, end), maxLineLength + CUT_MARK_BYTES);
    if (size + cost > budget && end > span.start) break;
    size += cost;
  }
  return { start: span.start, end, maxLineLength, size };
}
