import { splitNotes } from "@omo/core";
import type { Reason } from "./entry.ts";
import { sizeOf } from "./measure.ts";
import { type Save, truncate } from "./truncate.ts";

/** About the length of an output's placeholder. */
export const PLACEHOLDER_CHARS = 110;
/** How much of an output stays when it is cut after an overflow. */
export const HEAD_CHARS = 2000;

const DROPPED = "[Pruned from this old call. Never send this text.]";
const SHORT_ARGUMENT = 120;

export function prunedOutput(text: string, reason: Reason, save: Save): string | undefined {
  if (reason === "overflow") return truncate(text, HEAD_CHARS, save);
  const { output, notes } = splitNotes(text);
  const path = save(output);
  return path && `[${reason === "repeated" ? "Called again later" : "Pruned"}. Full text: ${path}]${notes}`;
}

/** Keeps the shape and the short arguments, so that the call still fits its schema and says what it was about. */
export function prunedInput(value: unknown): unknown {
  if (typeof value === "string") return value.length > SHORT_ARGUMENT ? DROPPED : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const isLongText = value.every((item) => typeof item === "string") && sizeOf(value) > SHORT_ARGUMENT;
    return isLongText ? [DROPPED] : value.map(prunedInput);
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, /path$/i.test(key) ? item : prunedInput(item)]),
  );
}

/** Whether a model copied the placeholder from an old call into a new one. */
export function holdsPlaceholder(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === DROPPED;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsPlaceholder);
}
