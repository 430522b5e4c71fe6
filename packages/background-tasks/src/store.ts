import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineStore, errorMessage, omoHome } from "@omo/core";
import { idPrefix, recordSchema, type TaskRecord } from "./record.ts";

export interface TaskStore {
  /** Throws, naming the file, when the record is damaged. */
  read(id: string): TaskRecord | undefined;
  write(record: TaskRecord): void;
  /** In no order. With `owner`, it may leave out the records of others. */
  list(owner?: string): TaskRecord[];
}

export interface FileTaskStore extends TaskStore {
  folder: string;
  /** Removes the records, patches and checkouts that have not changed for `KEEP_DAYS`. It looks once a day. */
  expire(): Promise<void>;
}

export const KEEP_DAYS = 30;
const RECORD_NAME = /^(bg_[a-z0-9]+)\.json$/;

/** NaN for a file that is not there. */
async function ageInDays(path: string): Promise<number> {
  const found = await stat(path).catch(() => undefined);
  return (Date.now() - (found?.mtimeMs ?? Number.NaN)) / 86_400_000;
}

/** Where omo keeps the tasks of all projects. */
export function tasksFolder(home?: string): string {
  return join(omoHome(home), "tasks");
}

/** One file a task, written only by the process that runs it, so that processes need no lock. */
export function fileTaskStore(folder: string, onProblem: (message: string) => void = () => {}): FileTaskStore {
  const format = defineStore(1, recordSchema);

  function read(id: string): TaskRecord | undefined {
    return RECORD_NAME.test(`${id}.json`) ? format.read(join(folder, `${id}.json`)) : undefined;
  }

  return {
    folder,
    read,
    write(record): void {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      format.write(join(folder, `${record.id}.json`), record, { fsync: false });
    },
    list(owner): TaskRecord[] {
      const prefix = owner === undefined ? "" : idPrefix(owner);
      return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
        const id = name.startsWith(prefix) && RECORD_NAME.exec(name)?.[1];
        try {
          return (id && read(id)) || [];
        } catch (error) {
          onProblem(errorMessage(error));
          return [];
        }
      });
    },
    async expire(): Promise<void> {
      const stamp = join(folder, "last-expiry");
      if (!existsSync(folder) || (await ageInDays(stamp)) < 1) return;
      await writeFile(stamp, new Date().toISOString());
      for (const name of await readdir(folder)) {
        const path = join(folder, name);
        if (name.startsWith("bg_") && (await ageInDays(path)) > KEEP_DAYS)
          await rm(path, { recursive: true, force: true });
      }
    },
  };
}
