import { hashOf, idOf, parseId } from "./line-id.ts";
import { type Knowledge, wasShown } from "./resolve.ts";
import { parseText } from "./text.ts";

/** Models also put a diff's or a quotation's mark before it. */
const TAG = /^[\s+>-]*((\d{1,9})#([a-z]{2,4})\|)/i;

type Shown = Omit<Knowledge, "current">;

export const mayBeTagged = (line: string): boolean => line.includes("|");

const numberOf = (line: string | undefined): number => Number(TAG.exec(line ?? "")?.[2]) - 1;

function isOurs(known: Shown, lines: readonly string[], index: number, starts: readonly number[]): boolean {
  const text = lines[index] as string;
  const [prefix, , number, letters] = TAG.exec(text) ?? [];
  if (prefix === undefined || letters?.length !== known.idLength) return false;
  const anchor = { line: Number(number) - 1, id: parseId(letters, known.idLength) };
  if (wasShown(known, anchor)) return true;
  if (letters !== letters.toLowerCase()) return false;
  if (starts.includes(anchor.line - index) || numberOf(lines[index + 1]) === anchor.line + 1) return true;
  const rest = parseText("The line", Buffer.from(`${text.slice(prefix.length).replaceAll("\0", "")}\n`));
  return idOf(hashOf(rest, 0), known.idLength) === anchor.id;
}

/**
 * The first `LINE#ID|` in new text that is the editor's and not content: it was shown, is right for its text, counts
 * up with the next one, or numbers the line where it lands, if the text begins at one of `starts`.
 */
export function strayTag(known: Shown, lines: readonly string[], starts: readonly number[]): string | undefined {
  const line = lines.find((_, index) => isOurs(known, lines, index, starts));
  return line && TAG.exec(line)?.[1];
}
