import { LF } from "./line-starts.ts";
import { CR, createText, endOf, lacksFinalNewline, lineIs, type Span, startOf, type Text } from "./text.ts";

/** Lines to put in place of a span, which is empty for an insert. */
export interface Splice extends Span {
  lines: readonly string[];
}

/** A span of the old text, and the span of the new one that took its place. */
export interface Change extends Span {
  newStart: number;
  newEnd: number;
}

export interface Revision {
  text: Text;
  changes: Change[];
}

const byPosition = (a: Span, b: Span): number => a.start - b.start || a.end - b.end;

/** In place, and stable. They mostly come in order, which is far cheaper to check than to sort. */
export function sortSpans<Item extends Span>(spans: Item[]): Item[] {
  for (let index = 1; index < spans.length; index++) {
    if (byPosition(spans[index - 1] as Span, spans[index] as Span) > 0) return spans.sort(byPosition);
  }
  return spans;
}

/** Lines that a replacement only repeats keep their bytes and their anchors, and stay out of the diff. */
export function narrow(text: Text, splice: Splice): Splice {
  let { start, end } = splice;
  let first = 0;
  let last = splice.lines.length;
  for (; start < end && first < last && lineIs(text, start, splice.lines[first] as string); start++) first++;
  for (; start < end && first < last && lineIs(text, end - 1, splice.lines[last - 1] as string); end--) last--;
  return { start, end, lines: last - first === splice.lines.length ? splice.lines : splice.lines.slice(first, last) };
}

/** A new line takes the ending of the one that it replaces, or else of the line above. */
function takesCrLf(text: Text, splice: Splice, index: number): boolean {
  const lastEnded = text.count - (lacksFinalNewline(text) ? 2 : 1);
  const line = Math.min(Math.max(Math.min(splice.start + index, splice.end - 1), 0), lastEnded);
  return line >= 0 && text.bytes[endOf(text, line)] === CR;
}

function copyStarts(from: Int32Array, start: number, end: number, to: Int32Array, at: number, shift: number): void {
  const offset = at - start;
  for (let line = start; line < end; line++) to[line + offset] = (from[line] as number) + shift;
}

function withFinalNewline(text: Text): Text {
  const ending = takesCrLf(text, { start: text.count, end: text.count, lines: [] }, 0) ? "\r\n" : "\n";
  const bytes = Buffer.concat([text.bytes, Buffer.from(ending)]);
  return createText(bytes, text.starts.with(text.count, bytes.length), text.count);
}

function withoutFinalNewline(text: Text): Text {
  if (text.count === 0) return text;
  const end = endOf(text, text.count - 1);
  const lastIsBlank = end === startOf(text, text.count - 1);
  return createText(text.bytes.subarray(0, end), text.starts.with(text.count, end), text.count - Number(lastIsBlank));
}

function join(text: Text, splices: readonly Splice[]): Revision {
  let size = text.bytes.length;
  let count = text.count;
  for (const splice of splices) {
    size -= startOf(text, splice.end) - startOf(text, splice.start);
    count += splice.lines.length - (splice.end - splice.start);
    for (let index = 0; index < splice.lines.length; index++) {
      size += Buffer.byteLength(splice.lines[index] as string) + (takesCrLf(text, splice, index) ? 2 : 1);
    }
  }
  const bytes = Buffer.allocUnsafe(size);
  const starts = new Int32Array(count + 1);
  const changes: Change[] = [];
  let at = startOf(text, 0) && text.bytes.copy(bytes, 0, 0, startOf(text, 0));
  let line = 0;
  let kept = 0;

  function keepUpTo(end: number): void {
    copyStarts(text.starts, kept, end, starts, line, at - startOf(text, kept));
    if (end > kept) at += text.bytes.copy(bytes, at, startOf(text, kept), startOf(text, end));
    line += end - kept;
  }

  for (const splice of splices) {
    keepUpTo(splice.start);
    changes.push({ start: splice.start, end: splice.end, newStart: line, newEnd: line + splice.lines.length });
    for (let index = 0; index < splice.lines.length; index++) {
      starts[line++] = at;
      at += bytes.write(splice.lines[index] as string, at);
      if (takesCrLf(text, splice, index)) bytes[at++] = CR;
      bytes[at++] = LF;
    }
    kept = splice.end;
  }
  keepUpTo(text.count);
  starts[count] = at;
  return { text: createText(bytes, starts, count), changes };
}

/** `splices` are in order and do not overlap. Every byte outside them is copied, never decoded. */
export function applySplices(text: Text, splices: readonly Splice[]): Revision {
  if (!lacksFinalNewline(text) || splices.at(-1)?.end !== text.count) return join(text, splices);
  const revision = join(withFinalNewline(text), splices);
  return { ...revision, text: withoutFinalNewline(revision.text) };
}
