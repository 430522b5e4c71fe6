import * as z from "zod";

export interface Restriction {
  /** What stands in for a bad value, so that a mistake never lifts the restriction. Undefined drops the value. */
  closed(bad: unknown): unknown;
  /** The value that restricts nothing. */
  open?: unknown;
}

/** Marks the schemas whose values restrict an agent. */
export const restrictions = z.registry<Restriction>();

export function restricting<Schema extends z.ZodType>(schema: Schema, restriction: Restriction): Schema {
  restrictions.add(schema, restriction);
  return schema;
}

export function nameList(description: string): z.ZodDefault<z.ZodArray<z.ZodString>> {
  const closed = (bad: unknown): string[] | undefined =>
    typeof bad === "string" ? bad.split(/[\s,]+/).filter(Boolean) : undefined;
  return restricting(z.array(z.string()), { closed }).default([]).describe(description);
}

export function disableSwitch(description: string): z.ZodOptional<z.ZodBoolean> {
  const closed = (bad: unknown): true | undefined => (bad && bad !== "false" ? true : undefined);
  return restricting(z.boolean(), { closed, open: false }).optional().describe(description);
}
