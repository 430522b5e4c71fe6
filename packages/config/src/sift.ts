import type * as z from "zod";
import { mergeInto } from "./merge.ts";
import { ASKS_FIRST, holdsRestriction, type Report } from "./problem.ts";
import { type Data, isRecord, own, type Path } from "./records.ts";
import { choicesOf, expected, formsOf, inspect, type Schema } from "./schema/inspect.ts";
import { didYouMean, likelySpelling } from "./spelling.ts";
import { isUnsupported } from "./unsupported.ts";

export interface Sieve {
  report: Report;
  /** Called when a dropped value may have been a restriction. */
  lose(): void;
  /** Keeps only what restricts. `within` is for the values below a restricting schema. */
  salvage?: "looking" | "within";
}

/** What zod holds for an object or a record. */
interface Fields {
  shape?: Record<string, Schema>;
  catchall?: Schema;
  valueType?: Schema;
}

function show(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  const text = typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
}

function reject(schema: Schema, value: unknown, path: Path, sieve: Sieve, cause: string): unknown {
  const { restriction } = inspect(schema);
  const closed = restriction?.closed(value);
  const lost = !restriction && holdsRestriction(value);
  if (lost) sieve.lose();
  const outcome = closed === undefined ? "Ignored." : `Read as ${JSON.stringify(closed)}, to be safe.`;
  sieve.report("invalid", path, `${cause} ${outcome}${lost ? ` ${ASKS_FIRST}` : ""}`);
  return closed;
}

/** Reports a key that the schema lacks, and returns any restrictions under it, by the key that was likely meant. */
function unknownKey(shape: Record<string, Schema>, key: string, value: unknown, path: Path, sieve: Sieve): Data {
  if (isUnsupported(path, key)) {
    sieve.report("unsupported", [...path, key], "Not supported by omo, so ignored.");
    return {};
  }
  const likely = likelySpelling(key, Object.keys(shape));
  const salvage: Sieve = { lose: sieve.lose, report: () => {}, salvage: sieve.salvage ?? "looking" };
  const kept = likely && sift(shape[likely] as Schema, value, [...path, likely], salvage);
  const lost = !likely && holdsRestriction({ [key]: value });
  if (lost) sieve.lose();
  const outcome = kept === undefined ? "Ignored." : "Only its restrictions apply.";
  const message = `Unknown key.${likely ? ` Did you mean "${likely}"?` : ""} ${outcome}${lost ? ` ${ASKS_FIRST}` : ""}`;
  sieve.report("unknown", [...path, key], message);
  return likely && kept !== undefined ? { [likely]: kept } : {};
}

function siftFields(form: Schema, value: Data, path: Path, sieve: Sieve): Data {
  const { shape = {}, catchall, valueType } = form.def as Fields;
  const others = valueType ?? catchall;
  const kept: Data = {};
  const salvaged: Data = {};
  for (const [key, field] of Object.entries(value)) {
    const schema = own(shape, key) ?? (others?.type === "never" ? undefined : others);
    const sifted = schema && sift(schema, field, [...path, key], sieve);
    if (sifted !== undefined) kept[key] = sifted;
    if (!schema) mergeInto(salvaged, unknownKey(shape, key, field, path, sieve), () => true);
  }
  return mergeInto(kept, salvaged, () => true);
}

function missingField(form: Schema, kept: Data): string | undefined {
  const { shape } = form as z.ZodObject<Record<string, Schema>>;
  // The objects with required fields are small. Looking through a large one would build every lazy part of it.
  if (form.type !== "object" || Object.values(shape)[0]?.type === "lazy") return undefined;
  const missing = Object.entries(shape).find(([key, field]) => !(key in kept) && inspect(field).required);
  return missing && `Needs "${missing[0]}": ${expected(missing[1])}.`;
}

function siftValue(schema: Schema, value: unknown, path: Path, sieve: Sieve): unknown {
  const forms = formsOf(schema);
  const list = Array.isArray(value) && forms.find((form) => form.type === "array");
  if (list) {
    const { element } = list as z.ZodArray<Schema>;
    return value
      .map((item, index) => sift(element, item, [...path, index], sieve))
      .filter((item) => item !== undefined);
  }
  const fields = isRecord(value) && forms.find((form) => form.type === "object" || form.type === "record");
  if (fields) {
    const kept = siftFields(fields, value, path, sieve);
    const missing = missingField(fields, kept);
    return missing ? reject(schema, value, path, sieve, missing) : kept;
  }
  const accepts = (form: Schema): boolean =>
    (form.type === "enum" || form.type === "unknown" || form.type === typeof value) && form.safeParse(value).success;
  if (forms.some(accepts)) return value;
  const hint = typeof value === "string" ? didYouMean(value, choicesOf(schema)) : "";
  return reject(schema, value, path, sieve, `Expected ${expected(schema)}, got ${show(value)}.${hint}`);
}

/**
 * The value without its bad parts, each of which is reported; undefined when nothing is left of it.
 * It applies no default, and a bad restriction gives way to the strictest value.
 */
export function sift(schema: Schema, value: unknown, path: Path, sieve: Sieve): unknown {
  if (!sieve.salvage) return siftValue(schema, value, path, sieve);
  const { restriction } = inspect(schema);
  const salvage = restriction ? "within" : sieve.salvage;
  if (value === restriction?.open || (salvage === "looking" && !isRecord(value))) return undefined;
  const kept = siftValue(schema, value, path, { ...sieve, salvage });
  return typeof kept === "object" && kept !== null && Object.keys(kept).length === 0 ? undefined : kept;
}
