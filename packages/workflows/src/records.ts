import { type Records, sessionRecords } from "@omo/core";
import * as z from "zod";

const planSchema = z.lazy(() => z.object({ path: z.string(), agent: z.string() }));
const untilSchema = z.lazy(() => z.object({ command: z.string() }));
const loopSchema = z.lazy(() =>
  z.object({
    task: z.string(),
    promise: z.string(),
    maxIterations: z.int(),
    maxTokens: z.number().optional(),
    maxCost: z.number().optional(),
    ultrawork: z.boolean(),
    /** The pass under way, from 1. */
    iteration: z.int(),
    tokens: z.number(),
    cost: z.number(),
    /** A request came with no cost at all. */
    unpriced: z.boolean().optional(),
    /** A tool was called, or an early promise has been challenged. */
    believed: z.boolean(),
  }),
);

export type ActivePlan = z.infer<typeof planSchema>;
export type Loop = z.infer<typeof loopSchema>;

type Warn = (message: string) => void;

/** On a full disk a loop must still count what it spends, and a plan go on. */
const recordsOf =
  <Data extends object>(kind: string, schema: z.ZodType<Data>, shared = false) =>
  (folder: string, warn: Warn): Records<Data> =>
    sessionRecords({ folder, kind, schema: () => schema, warn, lenient: true, shared });

type Open<Data> = (folder: string, warn: Warn) => Records<Data>;

export const planRecords: Open<ActivePlan> = recordsOf("plan", planSchema);
/** A host may give each of its own subagents a process, which adds to what the loop has spent. */
export const loopRecords: Open<Loop> = recordsOf("loop", loopSchema, true);
/** Apart from the loop, which may be stored in the project: a command is never read back from there. */
export const untilRecords: Open<{ command: string }> = recordsOf("until", untilSchema);
