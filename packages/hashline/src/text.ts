import { MAX_FILE_BYTES, MAX_FILE_LINES } from "./limits.ts";

/** Lines counted from 0, without `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A file's bytes, and where its lines are. Only LF ends a line. */
export interface Text {
  bytes: Buffer;
  words: DataView;
  /** One more than there are lines. The first skips the BOM, and the last is the file's length. */
  starts: Uint32Array;
  count: number;
  /** Caches, filled on first use. */
  hashes?: Map<number, number>;
  keys?: Int32Array;
}

export const LF = 10;
export const CR = 13;
/** As much as git looks at. */
const BINARY_PROBE_BYTES = 8000;

export const wordsOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function createText(bytes: Buffer, starts: Uint32Array, words = wordsOf(bytes)): Text {
  return { bytes, words, starts, count: starts.length - 1, hashes: undefined, keys: undefined };
}

export function requireSize(name: string, size: number): void {
  if (size > MAX_FILE_BYTES) throw new Error(`${name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
}

function toBuffer(name: string, source: string | Uint8Array): Buffer {
  requireSize(name, source.length);
  if (typeof source !== "string") return Buffer.from(source.buffer, source.byteOffset, source.length);
  if (!isWellFormed(source)) throw new Error(`${name} holds half a surrogate pair, which UTF-8 cannot keep.`);
  return Buffer.from(source);
}

export const isWellFormed = (text: string): boolean => (text as unknown as { isWellFormed(): boolean }).isWellFormed();

/** A bit for each of the four bytes at `at` that is LF. */
function breaksAt(words: DataView, at: number): number {
  const word = words.getInt32(at, true) ^ 0x0a0a0a0a;
  return Math.imul(~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080, 0x00204081) >>> 28;
}

/** Looks at 16 bytes a step, with few branches, which for lines of code beats a native call a line. */
function indexLines(name: string, bytes: Buffer, words: DataView, first: number): Uint32Array {
  const { length } = bytes;
  let starts = new Uint32Array((length >> 5) + (length >> 7) + 64);
  let next = 1;
  let at = first;
  starts[0] = first;
  for (; at + 16 <= length && next <= MAX_FILE_LINES + 1; at += 16) {
    // Room for this step's lines, and for those of the last few bytes.
    if (next + 33 > starts.length) {
      const grown = new Uint32Array(starts.length * 2);
      grown.set(starts);
      starts = grown;
    }
    let breaks = breaksAt(words, at) | (breaksAt(words, at + 4) << 4);
    breaks |= (breaksAt(words, at + 8) << 8) | (breaksAt(words, at + 12) << 12);
    // The first is stored whether or not there is one, and counted only if there is.
    starts[next] = at + 32 - Math.clz32(breaks & (~breaks + 1));
    next += (~breaks + 1) >>> 31;
    for (breaks &= breaks - 1; breaks !== 0; breaks &= breaks - 1)
      starts[next++] = at + 32 - Math.clz32(breaks & (~breaks + 1));
  }
  for (; at < length && next <= MAX_FILE_LINES + 1; at++) if (bytes[at] === LF) starts[next++] = at + 1;
  if (starts[next - 1] !== length) starts[next++] = length;
  if (next - 1 > MAX_FILE_LINES) throw new Error(`${name} has more than the limit of ${MAX_FILE_LINES} lines.`);
  return starts.subarray(0, next);
}

/** Throws, with `name` in the message, for anything that is not lines of text. */
export function parseText(name: string, source: string | Uint8Array): Text {
  const bytes = toBuffer(name, source);
  requireSize(name, bytes.length);
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) {
    throw new Error(`${name} is UTF-16 or UTF-32. Convert it to UTF-8 first.`);
  }
  if ((bytes.length > BINARY_PROBE_BYTES ? bytes.subarray(0, BINARY_PROBE_BYTES) : bytes).includes(0))
    throw new Error(`${name} is binary, not text.`);
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const words = wordsOf(bytes);
  return createText(bytes, indexLines(name, bytes, words, hasBom ? 3 : 0), words);
}

export const startOf = (text: Text, line: number): number => text.starts[line] as number;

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
