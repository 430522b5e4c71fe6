import type { ReadOptions } from "./options.ts";
import { type Format, fit, render, spanOf } from "./render.ts";
import type { Reply } from "./reply.ts";
import type { Text } from "./text.ts";

/** What a read shows: the lines, and how to go on when there are more. */
export function page(text: Text, options: ReadOptions, format: Format): Reply {
  const asked = spanOf(text, options);
  if (text.count === 0) return { text: "(The file is empty.)", listings: [] };
  if (asked.start === text.count) return { text: `(The file ends at line ${text.count}.)`, listings: [] };
  const span = options.maxBytes === undefined ? asked : fit(text, asked, format, options.maxBytes);
  const listing = render(text, span, format);
  const more = `\n(Lines ${span.start + 1}-${span.end} of ${text.count}. Continue at offset ${span.end + 1}.)`;
  return { text: span.end < text.count ? listing.text + more : listing.text, listings: [listing] };
}
