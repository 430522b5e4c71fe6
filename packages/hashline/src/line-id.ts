import type { IdLength } from "./options.ts";
import { endOf, isSpace, startOf, type Text } from "./text.ts";
import { xxh32 } from "./xxh32.ts";

/** Matches no line. */
export const NO_ID = -1;
/** A long run of bare lines is walked once, not once for each anchor in it. */
const CHECKPOINT_LINES = 256;

const WORD_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[a-z\d]/i.test(String.fromCharCode(byte))),
);

const isWord = (bytes: Buffer, at: number): number => WORD_BYTES[bytes[at] as number] as number;

/** Such as `}` or a blank line. There are so many alike that the line above goes into their hash. */
function isBare(bytes: Buffer, start: number, end: number): boolean {
  // One test settles most lines, where a loop would end at a step that the processor cannot foresee.
  if (end - start >= 6 && isWord(bytes, end - 2) + isWord(bytes, end - 4) + isWord(bytes, end - 6) > 0) return false;
  for (let at = end - 1; at >= start; at--) if (isWord(bytes, at) === 1) return false;
  return true;
}

function hashAfter(text: Text, line: number, previous: number): number {
  return hashBetween(text, startOf(text, line), endOf(text, line), previous);
}

/** The hash of the line that has these bytes. */
export function hashBetween(text: Text, start: number, lineEnd: number, previous: number): number {
  let end = lineEnd;
  while (end > start && isSpace(text.bytes[end - 1])) end--;
  return xxh32(text.words, start, end, isBare(text.bytes, start, end) ? previous : 0);
}

export function hashOf(text: Text, line: number): number {
  let from = line;
  while (from >= 0 && !text.hashes?.has(from) && isBare(text.bytes, startOf(text, from), startOf(text, from + 1))) {
    from--;
  }
  let hash = from < 0 ? text.above.hash : (text.hashes?.get(from) ?? hashAfter(text, from, 0));
  while (from < line) {
    hash = hashAfter(text, ++from, hash);
    if (from % CHECKPOINT_LINES > 0) continue;
    text.hashes ??= new Map();
    text.hashes.set(from, hash);
  }
  return hash;
}

/** What `hashBetween` needs to know of the line above. */
export function previousHash(text: Text, line: number): number {
  return line < text.count && isBare(text.bytes, startOf(text, line), startOf(text, line + 1))
    ? hashOf(text, line - 1)
    : 0;
}

export function checkedIdLength(length: number = 2): IdLength {
  if (length !== 2 && length !== 4) throw new Error(`An ID has 2 or 4 letters, not ${length}.`);
  return length;
}

/** The unsigned hash modulo 26 ** length. Halving it first keeps the division in integers, which is much faster. */
export const idOf = (hash: number, length: IdLength): number =>
  ((length === 2 ? (hash >>> 1) % 338 : (hash >>> 1) % 228_488) << 1) | (hash & 1);

/** Of the letters from `start` on. */
export function parseId(letters: string, length: IdLength, start = 0): number {
  if (letters.length !== start + length) return NO_ID;
  let id = 0;
  for (let at = start; at < letters.length; at++) id = id * 26 + (letters.charCodeAt(at) | 32) - 97;
  return id;
}
