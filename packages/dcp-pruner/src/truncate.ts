import { splitNotes } from "@omo/core";

/** Keeps a text where the model can read it, and returns the path. Undefined when it could not be kept. */
export type Save = (text: string) => string | undefined;

const CUT = "\n\n[Cut here: ";
/** In characters: more than the guides and task results that one result ever carries. */
const MOST_NOTES = 100_000;

export const wasCut = (text: string): boolean => text.includes(CUT);

function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** Whole lines, unless that would waste most of the room. Never half a character, which providers reject. */
function headOf(text: string, maxChars: number): string {
  const lineEnd = text.lastIndexOf("\n", maxChars);
  if (lineEnd > maxChars / 2) return text.slice(0, lineEnd);
  return text.slice(0, maxChars).replace(/[\uD800-\uDBFF]$/, "");
}

/** The head of a result, where the rest is, and its notes. Undefined when it fits, or cannot be saved. */
export function truncate(text: string, maxChars: number, save: Save): string | undefined {
  if (text.length <= maxChars) return undefined;
  const split = splitNotes(text);
  // A long page that merely looks as if it held a note must not get past the limit.
  const { output, notes } = split.notes.length > Math.max(maxChars, MOST_NOTES) ? { output: text, notes: "" } : split;
  const path = output.length > maxChars ? save(output) : undefined;
  if (path === undefined) return undefined;
  const head = headOf(output, maxChars);
  const next = countLines(head) + (output[head.length] === "\n" ? 1 : 0);
  const rest = `${output.length - head.length} more characters, from line ${next} of ${countLines(output)}`;
  return `${head}${CUT}${rest}. Full text: ${path}]${notes}`;
}
