import type { ReadOptions } from "./options.ts";
import { type Format, fit, type Rendered, render, spanOf } from "./render.ts";
import type { Text } from "./text.ts";

/** What a read shows: the lines, and how to go on when there are more. */
export function page(text: Text, options: ReadOptions, format: Format): Rendered {
  const asked = spanOf(text, options);
  if (text.count === 0) return { text: "(The file is empty.)", listings: [] };
  if (asked.start === text.count) return { text: `(The file ends at line ${text.count}.)`, listings: [] };
  const span = fit(text, asked, format, options.maxBytes ?? Infinity);
  const shown = render(text, [span], format.idLength);
  const more = `\n(Lines ${span.start + 1}-${span.end} of ${text.count}. Continue at offset ${span.end + 1}.)`;
  return span.end < text.count ? { ...shown, text: shown.text + more } : shown;
}
