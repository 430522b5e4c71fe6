import * as z from "zod";

/** What a lazy schema stands for. `unwrap` would build it anew each time. */
export const built = <Inner extends z.ZodType>(lazy: z.ZodLazy<Inner>): Inner => lazy._zod.innerType;

export const text = (description: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(description);

export const flag = (value: boolean, description: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(value).describe(description);

export function integer(value: number, [min, max]: [number, number?], description: string): z.ZodDefault<z.ZodInt> {
  const atLeast = z.int().min(min);
  return (max === undefined ? atLeast : atLeast.max(max)).default(value).describe(description);
}

/** An object whose keys all have defaults or are optional. */
export function section<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
): z.ZodPrefault<z.ZodObject<Shape, z.core.$strict>> {
  return z
    .strictObject(shape)
    .prefault({} as never)
    .describe(description);
}
