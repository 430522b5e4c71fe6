import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { errorMessage } from "./error-message.ts";
import { defineStore, type Store } from "./store.ts";

/** One value for each session, read once and kept on disk, so that it outlives the process. */
export interface Records<Data> {
  get(id: string): Data | undefined;
  /** Undefined removes it. */
  set(id: string, data: Data | undefined): void;
  /** Frees its memory, and leaves its file. */
  forget(id: string): void;
}

export interface RecordsOptions<Data> {
  folder: string;
  /** Part of each file's name. */
  kind: string;
  /** Built on first use. */
  schema(): z.ZodType<Data>;
  /** Told of a file that cannot be read, which then counts as missing. */
  warn(message: string): void;
  /** A value that cannot be written lives on in memory, with a warning. Otherwise `set` throws. */
  lenient?: boolean;
  /** Other processes write these too, so a file that has changed is read again. */
  shared?: boolean;
}

function stampOf(file: string): string | undefined {
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    return found && `${found.ino} ${found.size} ${found.mtimeMs}`;
  } catch {
    return undefined;
  }
}

export function sessionRecords<Data extends object>(options: RecordsOptions<Data>): Records<Data> {
  const { folder, kind, schema, warn, lenient, shared } = options;
  const known = new Map<string, { data?: Data; stamp?: string }>();
  const fileOf = (id: string): string => join(folder, `${encodeURIComponent(id)}.${kind}.json`);
  const stampNow = (id: string): string | undefined => (shared ? stampOf(fileOf(id)) : undefined);
  let defined: Store<Data> | undefined;

  function store(): Store<Data> {
    defined ??= defineStore(1, schema());
    return defined;
  }

  return {
    get(id): Data | undefined {
      const stamp = stampNow(id);
      const last = known.get(id);
      if (last && last.stamp === stamp) return last.data;
      known.set(id, { stamp });
      try {
        known.set(id, { data: store().read(fileOf(id)), stamp });
      } catch (error) {
        warn(errorMessage(error));
      }
      return known.get(id)?.data;
    },
    set(id, data): void {
      try {
        if (data) store().write(fileOf(id), data, { fsync: false });
        else rmSync(fileOf(id), { force: true });
      } catch (error) {
        if (!lenient) throw error;
        warn(errorMessage(error));
      }
      known.set(id, { data, stamp: stampNow(id) });
    },
    forget: (id): void => void known.delete(id),
  };
}
