import { rmSync } from "node:fs";
import { join } from "node:path";
import { defineStore, errorMessage, type Store } from "@omo/core";
import * as z from "zod";

/** One value for each session, read once and kept on disk, so that it outlives the process. */
export interface Records<Data> {
  get(id: string): Data | undefined;
  /** Undefined removes it. */
  set(id: string, data: Data | undefined): void;
}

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

function records<Data extends object>(folder: string, kind: string, store: Store<Data>, warn: Warn): Records<Data> {
  const known = new Map<string, Data | undefined>();
  const fileOf = (id: string): string => join(folder, `${encodeURIComponent(id)}.${kind}.json`);
  return {
    get(id): Data | undefined {
      if (known.has(id)) return known.get(id);
      known.set(id, undefined);
      try {
        known.set(id, store.read(fileOf(id)));
      } catch (error) {
        warn(errorMessage(error));
      }
      return known.get(id);
    },
    set(id, data): void {
      if (data) store.write(fileOf(id), data, { fsync: false });
      else rmSync(fileOf(id), { force: true });
      known.set(id, data);
    },
  };
}

export const planRecords = (folder: string, warn: Warn): Records<ActivePlan> =>
  records(folder, "plan", defineStore(1, planSchema), warn);

export const loopRecords = (folder: string, warn: Warn): Records<Loop> =>
  records(folder, "loop", defineStore(1, loopSchema), warn);

/** Apart from the loop, which may be stored in the project: a command is never read back from there. */
export const untilRecords = (folder: string, warn: Warn): Records<{ command: string }> =>
  records(folder, "until", defineStore(1, untilSchema), warn);
