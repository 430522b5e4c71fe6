import { readdir, rm, stat } from "node:fs/promises";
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

/** For a child, whose task is gone well before. A conversation's agent decides its guards, so that is kept for good. */
const KEPT_MS = 90 * 86_400_000;

export type ThreadRecord = z.infer<typeof schema>;

const folder = (): string => join(omoHome(), "codex");
const fileOf = (id: string): string => join(folder(), `${encodeURIComponent(id)}.json`);

export const readRecord = (id: string): ThreadRecord => store.read(fileOf(id)) ?? {};
export const writeRecord = (id: string, record: ThreadRecord): void =>
  store.write(fileOf(id), record, { fsync: record.agent !== undefined });

function isOfChild(file: string): boolean {
  try {
    return store.read(file)?.thread !== undefined;
  } catch {
    return false;
  }
}

export async function removeOldRecords(): Promise<void> {
  for (const name of await readdir(folder()).catch(() => [])) {
    const file = join(folder(), name);
    // Another process may be doing the same.
    const changed = (await stat(file).catch(() => undefined))?.mtimeMs ?? Date.now();
    const isOld = name.endsWith(".json") && Date.now() - changed > KEPT_MS;
    if (isOld && isOfChild(file)) await rm(file, { force: true });
  }
}
