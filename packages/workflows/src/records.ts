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

export const planRecords = (folder: string, warn: Warn): Records<ActivePlan> =>
  sessionRecords({ folder, kind: "plan", schema: () => planSchema, warn });

export const loopRecords = (folder: string, warn: Warn): Records<Loop> =>
  sessionRecords({ folder, kind: "loop", schema: () => loopSchema, warn });

/** Apart from the loop, which may be stored in the project: a command is never read back from there. */
export const untilRecords = (folder: string, warn: Warn): Records<{ command: string }> =>
  sessionRecords({ folder, kind: "until", schema: () => untilSchema, warn });
