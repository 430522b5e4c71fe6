/** A paragraph that begins so was added to a result for the model, and is never sent again. */
const NOTE = /\n\n(?:\[omo\] |<(?:guide from=|background-task>|system-reminder>))/;

/** Splits a result into the tool's own output and the notes after it, which keep their leading blank line. */
export function splitNotes(text: string): { output: string; notes: string } {
  const start = text.search(NOTE);
  return start < 0 ? { output: text, notes: "" } : { output: text.slice(0, start), notes: text.slice(start) };
}

/** In a form that `splitNotes` finds. */
export const markedNote = (note: string): string => (`\n\n${note}`.search(NOTE) === 0 ? note : `[omo] ${note}`);

/** Hosts cut a result at 50 KB or 2,000 lines, and its end with it. News that is sent only once waits for a shorter one. */
export const hasRoomForNews = (text: string): boolean =>
  Buffer.byteLength(text) < 40_000 && text.split("\n", 1500).length < 1500;

/** What the user sees of a message from omo to the model: a reminder's first sentence, or the first line that is no tag. */
export function headlineOf(message: string): string {
  const [line = "omo"] = /^[^<\s].*/m.exec(message) ?? [];
  return /^\[omo\] .*?\.(?= )/.exec(line)?.[0] ?? line;
}
