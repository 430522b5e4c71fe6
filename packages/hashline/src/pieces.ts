import { hashOf } from "./line-id.ts";
import { LF } from "./line-starts.ts";
import { continueText, parseText, requireSize, type Text } from "./text.ts";

const PIECE_LENGTH = 96 * 1024;

function pieceAt(source: string | Uint8Array, start: number): string | Uint8Array {
  if (source.length <= PIECE_LENGTH) return source;
  const from = start + PIECE_LENGTH;
  if (typeof source === "string") return source.slice(start, source.indexOf("\n", from) + 1 || undefined);
  return source.subarray(start, source.indexOf(LF, from) + 1 || undefined);
}

/**
 * Hands over a source as one or more texts of whole lines, each valid until the next. They stay in the processor's
 * cache, and fresh memory for all of a large file would cost nearly as much as the work on its lines.
 */
export function forEachPiece(
  name: string,
  source: string | Uint8Array,
  take: (text: Text, isLast: boolean) => void,
): void {
  requireSize(name, source.length);
  let piece = pieceAt(source, 0);
  let text = parseText(name, piece, "borrowed");
  for (let end = piece.length, size = text.bytes.length; end < source.length; end += piece.length) {
    take(text, false);
    piece = pieceAt(source, end);
    text = continueText(name, piece, { count: text.above.count + text.count, hash: hashOf(text, text.count - 1) });
    size += text.bytes.length;
    requireSize(name, size);
  }
  take(text, true);
}
