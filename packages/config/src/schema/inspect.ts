import type * as z from "zod";
import { built } from "./fields.ts";
import { type Restriction, restrictions } from "./restriction.ts";

export type Schema = z.ZodType;

export interface Inspected {
  /** Without its wrappers. */
  core: Schema;
  required: boolean;
  restriction?: Restriction;
}

const WRAPPERS = new Set(["lazy", "optional", "default", "prefault"]);

export function inspect(schema: Schema): Inspected {
  const restriction = restrictions.get(schema);
  if (!WRAPPERS.has(schema.type)) return { core: schema, required: true, restriction };
  const inner = inspect(
    schema.type === "lazy" ? built(schema as z.ZodLazy<Schema>) : (schema as z.ZodOptional<Schema>).unwrap(),
  );
  return {
    core: inner.core,
    required: inner.required && schema.type === "lazy",
    restriction: restriction ?? inner.restriction,
  };
}

/** The forms that a value may take, with nested unions flattened. */
export function formsOf(schema: Schema): Schema[] {
  const { core } = inspect(schema);
  return core.type === "union" ? (core as z.ZodUnion<Schema[]>).options.flatMap(formsOf) : [core];
}

export function choicesOf(schema: Schema): string[] {
  return formsOf(schema).flatMap((form) => (form.type === "enum" ? (form as z.ZodEnum).options.map(String) : []));
}

function describeNumber({ isInt, minValue, maxValue }: z.ZodNumber): string {
  const bounded = (limit: number | null): boolean => limit !== null && Math.abs(limit) < Number.MAX_SAFE_INTEGER;
  const noun = isInt ? "a whole number" : "a number";
  if (!bounded(minValue)) return noun;
  return bounded(maxValue) ? `${noun} from ${minValue} to ${maxValue}` : `${noun} of at least ${minValue}`;
}

function describeForm(form: Schema): string[] {
  if (form.type === "enum") return choicesOf(form).map((choice) => `"${choice}"`);
  if (form.type === "number") return [describeNumber(form as z.ZodNumber)];
  if (form.type === "boolean") return ["true", "false"];
  if (form.type === "array") return ["a list"];
  return [form.type === "string" ? "a string" : "an object"];
}

/** What a schema accepts, in words. */
export function expected(schema: Schema): string {
  const title = schema.meta()?.title;
  if (title) return title;
  const forms = [...new Set(formsOf(schema).flatMap(describeForm))];
  return [forms.slice(0, -1).join(", "), forms.at(-1)].filter(Boolean).join(" or ");
}
