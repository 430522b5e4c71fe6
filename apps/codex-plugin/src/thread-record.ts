import { join } from "node:path";
import { defineStore, omoHome } from "@omo/core";
import * as z from "zod";

const schema = z.object({
  /** For a user's thread: the agent that they switched to. */
  agent: z.string().optional(),
  /** For a child: the Codex thread that holds its history. */
  thread: z.string().optional(),
});
const store = defineStore(1, schema);

export type ThreadRecord = z.infer<typeof schema>;

const fileOf = (id: string): string => join(omoHome(), "codex", `${encodeURIComponent(id)}.json`);

export const readRecord = (id: string): ThreadRecord => store.read(fileOf(id)) ?? {};
export const writeRecord = (id: string, record: ThreadRecord): void => store.write(fileOf(id), record);
