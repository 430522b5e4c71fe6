import { isSpace, lineOf, startOf, type Text, trimmedEndOf } from "./text.ts";
import { xxh32 } from "./xxh32.ts";

/** The key of whatever lies outside the file. In the cache, it stands for a line that is not hashed yet. */
const EDGE = 0;
/** Hashing every line costs about as much as this many searches of the bytes, and makes all later ones cheap. */
const SEARCHES_BEFORE_HASHING = 8;
const NEEDLE_BYTES = 32;

function indentEnd(text: Text, line: number, end: number): number {
  let start = startOf(text, line);
  while (start < end && isSpace(text.bytes[start])) start++;
  return start;
}

function hashKey(text: Text, line: number): number {
  text.keys ??= new Int32Array(text.count);
  const end = trimmedEndOf(text, line);
  const key = xxh32(text.words, indentEnd(text, line, end), end, 0) || 1;
  text.keys[line] = key;
  return key;
}

/** A hash of the line without its indentation. */
export function keyOf(text: Text, line: number): number {
  return line < 0 || line >= text.count ? EDGE : text.keys?.[line] || hashKey(text, line);
}

/** In bytes, without white space at either end. */
export function widthOf(text: Text, line: number): number {
  const end = trimmedEndOf(text, line);
  return end - indentEnd(text, line, end);
}

function linesWithKey(text: Text, key: number): number[] {
  if (!text.hasAllKeys) for (let line = 0; line < text.count; line++) keyOf(text, line);
  text.hasAllKeys = true;
  const lines: number[] = [];
  const keys = text.keys ?? new Int32Array();
  for (let line = keys.indexOf(key); line >= 0; line = keys.indexOf(key, line + 1)) lines.push(line);
  return lines;
}

/** The lines of `to` that equal a line of `from`, indentation aside. */
export function linesLike(from: Text, line: number, to: Text): number[] {
  const key = keyOf(from, line);
  if (to.hasAllKeys) return linesWithKey(to, key);
  const end = trimmedEndOf(from, line);
  const needle = from.bytes.subarray(Math.max(indentEnd(from, line, end), end - NEEDLE_BYTES), end);
  const lines: number[] = [];
  if (needle.length === 0) return linesWithKey(to, key);
  to.searches++;
  for (let at = 0; to.searches <= SEARCHES_BEFORE_HASHING; ) {
    const hit = to.bytes.indexOf(needle, at);
    if (hit < 0) return lines;
    const found = lineOf(to, hit);
    if (keyOf(to, found) === key) lines.push(found);
    at = startOf(to, found + 1);
    // A hit costs about as much as hashing four lines.
    to.searches += (4 * SEARCHES_BEFORE_HASHING) / to.count;
  }
  return linesWithKey(to, key);
}
