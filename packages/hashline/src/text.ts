import { MAX_FILE_BYTES, MAX_FILE_LINES } from "./limits.ts";
import { LF, lineStarts } from "./line-starts.ts";
import { encode, type Memory } from "./utf8.ts";

/** Lines counted from 0, without `end`. */
export interface Span {
  start: number;
  end: number;
}

/** What comes before a text that is a piece of a file: how many lines, and the hash of the last. */
export interface Above {
  count: number;
  hash: number;
}

const NOTHING: Above = { count: 0, hash: 0 };

/** A file's bytes, and where its lines are. Only LF ends a line. */
export interface Text {
  bytes: Buffer;
  words: DataView;
  /** The first skips the BOM, and the one at `count` is the file's length. There may be room to spare after it. */
  starts: Int32Array;
  count: number;
  above: Above;
  /** Caches, filled on first use. */
  hashes?: Map<number, number>;
  keys?: Int32Array;
  hasAllKeys: boolean;
  /** How much searching of the bytes has been done in place of hashing every line. */
  searches: number;
}

export const CR = 13;
/** As much as git looks at. */
const BINARY_PROBE_BYTES = 8000;

export const wordsOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function createText(bytes: Buffer, starts: Int32Array, count: number, words = wordsOf(bytes)): Text {
  return {
    bytes,
    words,
    starts,
    count,
    above: NOTHING,
    hashes: undefined,
    keys: undefined,
    hasAllKeys: false,
    searches: 0,
  };
}

export function requireSize(name: string, size: number): void {
  if (size > MAX_FILE_BYTES) throw new Error(`${name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
}

function toBuffer(name: string, source: string | Uint8Array, memory: Memory): Buffer {
  requireSize(name, source.length);
  if (Buffer.isBuffer(source)) return source;
  if (typeof source !== "string") return Buffer.from(source.buffer, source.byteOffset, source.length);
  const bytes = encode(source, memory);
  if (!bytes) throw new Error(`${name} holds half a surrogate pair, which UTF-8 cannot keep.`);
  return bytes;
}

function indexLines(bytes: Buffer, first: number): Text {
  const words = wordsOf(bytes);
  const { starts, count } = lineStarts(words, first);
  return createText(bytes, starts, count, words);
}

function withinLineLimit(name: string, text: Text): Text {
  if (text.above.count + text.count <= MAX_FILE_LINES) return text;
  throw new Error(`${name} has more than the limit of ${MAX_FILE_LINES} lines.`);
}

/** Throws, with `name` in the message, for anything that is not lines of text. */
export function parseText(name: string, source: string | Uint8Array, memory: Memory = "own"): Text {
  const bytes = toBuffer(name, source, memory);
  requireSize(name, bytes.length);
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) {
    throw new Error(`${name} is UTF-16 or UTF-32. Convert it to UTF-8 first.`);
  }
  if ((bytes.length > BINARY_PROBE_BYTES ? bytes.subarray(0, BINARY_PROBE_BYTES) : bytes).includes(0))
    throw new Error(`${name} is binary, not text.`);
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return withinLineLimit(name, indexLines(bytes, hasBom ? 3 : 0));
}

/** A later piece of a file. */
export function continueText(name: string, source: string | Uint8Array, above: Above): Text {
  const text = indexLines(toBuffer(name, source, "borrowed"), 0);
  text.above = above;
  return withinLineLimit(name, text);
}

export const startOf = (text: Text, line: number): number => text.starts[line] as number;

/** The line that holds a byte. */
export function lineOf(text: Text, offset: number): number {
  let low = 0;
  for (let high = text.count - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (startOf(text, middle) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where the line's ending begins. */
export function endOf(text: Text, line: number): number {
  const next = startOf(text, line + 1);
  if (text.bytes[next - 1] !== LF) return next;
  return text.bytes[next - 2] === CR ? next - 2 : next - 1;
}

export const isSpace = (byte: number | undefined): boolean =>
  (byte as number) <= 32 && (byte === 32 || byte === 9 || byte === CR || byte === LF);

/** Where the line ends without its trailing white space. */
export function trimmedEndOf(text: Text, line: number): number {
  const start = startOf(text, line);
  let end = startOf(text, line + 1);
  while (end > start && isSpace(text.bytes[end - 1])) end--;
  return end;
}

export const lineAt = (text: Text, line: number): string =>
  text.bytes.toString("utf8", startOf(text, line), endOf(text, line));

/** Most lines differ at once, which shows without decoding them. */
export function lineIs(text: Text, line: number, content: string): boolean {
  const start = startOf(text, line);
  const length = endOf(text, line) - start;
  if (length < content.length) return false;
  for (let index = 0; index < content.length; index++) {
    const code = content.charCodeAt(index);
    if (code > 127) return lineAt(text, line) === content;
    if (code !== text.bytes[start + index]) return false;
  }
  return length === content.length;
}

export const lacksFinalNewline = (text: Text): boolean => text.count > 0 && text.bytes[text.bytes.length - 1] !== LF;

export const sameBytes = (a: Text, b: Text): boolean => a === b || a.bytes.equals(b.bytes);
