import { splitNotes } from "@omo/core";
import type { Reason } from "./entry.ts";
import { sizeOf } from "./measure.ts";
import { type Save, truncate } from "./truncate.ts";

/** About the length of an output's placeholder. */
export const PLACEHOLDER_CHARS = 110;
/** How much of an output stays when it is cut after an overflow. */
export const HEAD_CHARS = 2000;

const DROPPED = "[Pruned from this old call]";
/** Every old call carries one in every request, so it is as short as can be. */
const prunedTo = (path: string): string => `[Pruned to ${path}]`;
const PLACEHOLDER = /^\s*\[(?:Pruned from this old call|(?:Pruned to|Called again later\. Full text:) .*[/\\].*)]/;
const SHORT_ARGUMENT = 120;

export function prunedOutput(text: string, reason: Reason, save: Save): string | undefined {
  if (reason === "overflow") return truncate(text, HEAD_CHARS, save);
  const { output, notes } = splitNotes(text);
  const path = save(output);
  return path && (reason === "repeated" ? `[Called again later. Full text: ${path}]` : prunedTo(path)) + notes;
}

/** Keeps the shape and the short arguments, so that the call still fits its schema and says what it was about. */
function shortened(value: unknown, placeholder: () => string): unknown {
  if (typeof value === "string") return value.length > SHORT_ARGUMENT ? placeholder() : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const isLongText = value.every((item) => typeof item === "string") && sizeOf(value) > SHORT_ARGUMENT;
    return isLongText ? [placeholder()] : value.map((item) => shortened(item, placeholder));
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, /path$/i.test(key) ? item : shortened(item, placeholder)]),
  );
}

export const droppedInput = (input: unknown): unknown => shortened(input, () => DROPPED);

/** Nothing later in the conversation stands in for an old change, so its arguments are saved. */
export function prunedInput(input: unknown, reason: Reason, save: Save): unknown {
  if (reason !== "old-change") return droppedInput(input);
  const path = save(JSON.stringify(input, null, 1));
  let uses = 0;
  return path && shortened(input, () => (uses++ === 0 ? prunedTo(path) : DROPPED));
}

/** Whether a model copied a placeholder from an old call into a new one. */
export function holdsPlaceholder(value: unknown): boolean {
  if (typeof value === "string") return PLACEHOLDER.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(holdsPlaceholder);
}
