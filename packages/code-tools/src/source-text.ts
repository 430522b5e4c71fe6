import { isUtf8 } from "node:buffer";

export const BOM = "\uFEFF";
export const LINE_BREAK = /\r\n|\r|\n/;

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

/** The text as an editor shows it. */
export const textOf = (bytes: Uint8Array): string => withoutBom(bufferOf(bytes).toString());

/** Text, with any BOM, that encodes back to the very same bytes. */
export function exactTextOf(bytes: Uint8Array, path: string): string {
  if (!isUtf8(bytes)) throw new Error(`Nothing was changed: ${path} is not UTF-8, so editing it would damage it.`);
  return bufferOf(bytes).toString();
}

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Applies splices that do not overlap. Their line breaks become those of the line that they start on. */
export function spliced(source: string, splices: readonly Splice[]): string {
  let result = "";
  let kept = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
    if (start < kept || end < start) throw new Error("Nothing was changed: two of the edits overlap.");
    const next = text.includes("\n") ? source.indexOf("\n", start) : 0;
    const isCrlf = source[(next < 0 ? source.lastIndexOf("\n") : next) - 1] === "\r";
    result += source.slice(kept, start) + (isCrlf ? text.replace(/\r?\n/g, "\r\n") : text);
    kept = end;
  }
  return result + source.slice(kept);
}
