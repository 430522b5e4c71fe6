import { hashAfter, hashOf, idOf } from "./line-id.ts";
import type { IdLength, Window } from "./options.ts";
import { endOf, LF, type Span, startOf, type Text, wordsOf } from "./text.ts";

export interface Format {
  idLength: IdLength;
  /** In bytes. A longer line is cut short. */
  maxLineLength: number;
}

/** Consecutive lines as `LINE#ID|text`. */
export interface Listing {
  text: string;
  start: number;
  ids: Int32Array;
  /** The lines that were cut short. */
  cut: number[];
}

const CUT_MARK = "… [line cut short]";
const CUT_MARK_BYTES = Buffer.byteLength(CUT_MARK);

function writeTag(out: Buffer, from: number, number: number, digits: number, id: number, letters: number): number {
  for (let at = from + digits - 1, rest = number; at >= from; at--) {
    const next = (rest / 10) | 0;
    out[at] = 48 + rest - next * 10;
    rest = next;
  }
  const hash = from + digits;
  out[hash] = 35;
  for (let at = hash + letters, rest = id; at > hash; at--) {
    const next = (rest / 26) | 0;
    out[at] = 97 + rest - next * 26;
    rest = next;
  }
  out[hash + letters + 1] = 124;
  return hash + letters + 2;
}

/** May write up to three bytes too many. For a short line that is much cheaper than a native copy. */
function copyLine(from: DataView, start: number, end: number, to: DataView, at: number): void {
  const shift = at - start;
  const wordsEnd = Math.min(end, from.byteLength - 3);
  let source = start;
  for (; source < wordsEnd; source += 4) to.setInt32(source + shift, from.getInt32(source, true), true);
  for (; source < end; source++) to.setUint8(source + shift, from.getUint8(source));
}

function characterStart(bytes: Buffer, at: number): number {
  let start = at;
  while (start > at - 3 && ((bytes[start] as number) & 0xc0) === 0x80) start--;
  return start;
}

function roomFor(text: Text, { start, end }: Span, { idLength, maxLineLength }: Format): number {
  const lines = end - start;
  const size = startOf(text, end) - startOf(text, start);
  const marks = Math.min(lines, Math.floor(size / maxLineLength)) * CUT_MARK_BYTES;
  const shown = Math.min(size, lines * Math.min(maxLineLength, size));
  return shown + lines * (String(end).length + idLength + 3) + marks + 4;
}

export function render(text: Text, span: Span, format: Format): Listing {
  const { start, end } = span;
  const { idLength, maxLineLength } = format;
  const out = Buffer.allocUnsafe(roomFor(text, span, format));
  const outWords = wordsOf(out);
  const ids = new Int32Array(end - start);
  const cut: number[] = [];
  let hash = hashOf(text, start - 1);
  let digits = String(start + 1).length;
  let widensAt = 10 ** digits;
  let at = 0;
  for (let line = start; line < end; line++) {
    if (line + 1 === widensAt) widensAt = 10 ** ++digits;
    hash = hashAfter(text, line, hash);
    const id = idOf(hash, idLength);
    ids[line - start] = id;
    at = writeTag(out, at, line + 1, digits, id, idLength);
    const from = startOf(text, line);
    const whole = endOf(text, line);
    const to = whole - from > maxLineLength ? Math.max(from, characterStart(text.bytes, from + maxLineLength)) : whole;
    copyLine(text.words, from, to, outWords, at);
    at += to - from;
    if (to < whole) {
      at += out.write(CUT_MARK, at);
      cut.push(line);
    }
    out[at++] = LF;
  }
  return { text: out.toString("utf8", 0, Math.max(0, at - 1)), start, ids, cut };
}

export function spanOf(text: Text, { offset = 1, limit = Infinity }: Window): Span {
  if (!Number.isInteger(offset) || offset < 0) throw new Error(`offset must be a line number, not ${offset}.`);
  if (limit !== Infinity && (!Number.isInteger(limit) || limit < 1)) {
    throw new Error(`limit must be a count of lines, not ${limit}.`);
  }
  const start = Math.min(Math.max(offset - 1, 0), text.count);
  return { start, end: Math.min(start + limit, text.count) };
}

/** As many lines from the start of `span` as fit in `budget` bytes, but at least one, and the bytes they take. */
export function fit(text: Text, span: Span, format: Format, budget: number): Span & { size: number } {
  const tag = String(span.end).length + format.idLength + 2;
  let size = 0;
  let end = span.start;
  for (; end < span.end; end++) {
    const cost = tag + Math.min(startOf(text, end + 1) - startOf(text, end), format.maxLineLength + CUT_MARK_BYTES);
    if (size + cost > budget && end > span.start) break;
    size += cost;
  }
  return { start: span.start, end, size };
}
