import type { Quote } from "@omo/core";
import { type Format, type Listing, render } from "./render.ts";
import { lineAt, type Text } from "./text.ts";

/** No host cuts a line shorter than this, so a shorter beginning is another line. */
const MIN_CUT_LENGTH = 80;

export interface TaggedQuotes {
  listings: Listing[];
  /** The new text of each quote that has a line to tag. */
  texts: Map<Quote, string>;
  /** Some lines are not the file's: it changed, or the host counts lines differently. */
  differs: boolean;
}

type Match = "whole" | "cut" | "none";

function matchOf(text: Text, line: number, shown: string): Match {
  if (line < 0 || line >= text.count) return "none";
  // Hosts differ in whether they keep a BOM, a CR or indentation, and `trim` takes all three.
  const [own, theirs] = [lineAt(text, line).trim(), shown.trim()];
  if (own === theirs) return "whole";
  return theirs.length >= MIN_CUT_LENGTH && own.startsWith(theirs) ? "cut" : "none";
}

function tagQuote(text: Text, quote: Quote, format: Format, tagged: TaggedQuotes): void {
  const first = quote.firstLine - 1;
  const matches = quote.lines.map((shown, index) => matchOf(text, first + index, shown));
  const parts: string[] = [];
  for (let index = 0, past = 1; index < matches.length; index = past++) {
    const shown = quote.lines[index] as string;
    if (matches[index] === "none") {
      parts.push(`${first + index + 1}: ${shown}`);
      // Some hosts show the nothing after the final newline as a line.
      tagged.differs ||= shown !== "" || first + index !== text.count;
      continue;
    }
    while (matches[index] === "whole" && matches[past] === "whole") past++;
    const maxLineLength = matches[index] === "cut" ? Buffer.byteLength(shown) : Infinity;
    const rendered = render(text, [{ start: first + index, end: first + past, maxLineLength }], format.idLength);
    tagged.listings.push(...rendered.listings);
    parts.push(rendered.text);
  }
  if (matches.some((match) => match !== "none")) tagged.texts.set(quote, parts.join("\n"));
}

/** Tags what a host showed of one file, from the file's own bytes, where the two agree. */
export function tagQuotes(text: Text, quotes: readonly Quote[], format: Format): TaggedQuotes {
  const tagged: TaggedQuotes = { listings: [], texts: new Map(), differs: false };
  for (const quote of quotes) tagQuote(text, quote, format, tagged);
  return tagged;
}

export function replaceQuotes(output: string, quotes: readonly Quote[], texts: ReadonlyMap<Quote, string>): string {
  let result = "";
  let kept = 0;
  for (const quote of quotes) {
    const text = texts.get(quote);
    if (text === undefined) continue;
    result += output.slice(kept, quote.start) + text;
    kept = output[quote.end - 1] === "\n" && quote.lines.at(-1) !== "" ? quote.end - 1 : quote.end;
  }
  return result + output.slice(kept);
}
