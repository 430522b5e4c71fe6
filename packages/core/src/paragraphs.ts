import { wellFormed } from "./well-formed.ts";

/** Undefined when no text is left. */
export const paragraphs = (texts: readonly (string | undefined)[]): string | undefined =>
  wellFormed(texts.filter(Boolean).join("\n\n")) || undefined;
