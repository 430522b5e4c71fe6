import * as z from "zod";

export const delegateInput = z.object({
  prompt: z.string(),
  description: z.string().optional().describe("3-5 words"),
  subagent_type: z.string().optional(),
  category: z.string().optional(),
  load_skills: z.array(z.string()).optional(),
  run_in_background: z.boolean().optional(),
  isolate: z.boolean().optional().describe("Work in a git worktree; changes merge back"),
  session_id: z.string().optional().describe("Continue this child"),
});

export const outputInput = z.object({
  task_id: z.string(),
  block: z.boolean().optional(),
  timeout: z.number().optional().describe("ms"),
  offset: z.number().optional(),
});

export const cancelInput = z.object({ taskId: z.string().optional(), all: z.boolean().optional() });

export type DelegateInput = z.infer<typeof delegateInput>;
export type OutputInput = z.infer<typeof outputInput>;
export type CancelInput = z.infer<typeof cancelInput>;

/** Models fill unused arguments with null or "", quote booleans, numbers and lists, and mix up the names of ids. */
export function repairer(schema: z.ZodObject, aliases: Readonly<Record<string, string>>): (input: unknown) => unknown {
  function unquoted(key: string, value: unknown): unknown {
    if (typeof value !== "string" || schema.shape[key]?.safeParse(value).success) return value;
    if (/^(true|false|0|[1-9]\d*)$/.test(value)) return JSON.parse(value);
    return schema.shape[key]?.safeParse([]).success ? (value.match(/[^\s,"'[\]]+/g) ?? []) : value;
  }

  return (input) => {
    if (typeof input !== "object" || input === null) return input;
    const given = new Map(Object.entries(input).filter(([, value]) => value !== null && value !== ""));
    for (const [alias, name] of Object.entries(aliases)) {
      if (given.has(alias) && !given.has(name)) given.set(name, given.get(alias));
      given.delete(alias);
    }
    return Object.fromEntries(
      Array.from(given, ([key, value]) => [key, Object.hasOwn(schema.shape, key) ? unquoted(key, value) : value]),
    );
  };
}
