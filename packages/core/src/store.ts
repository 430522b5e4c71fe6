import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "./write-atomically.ts";

/** The user's omo folder. State that outlives a process goes here, never into a project. */
export function omoHome(home: string = homedir()): string {
  return join(home, ".omo");
}

/** Holds a record of each change to several files while it is being written. */
export const changesFolder = (home?: string): string => join(omoHome(home), "changes");

export interface Store<Data> {
  /** Undefined when the file does not exist. Throws, naming the file, when it is damaged or from a newer omo. */
  read(file: string): Data | undefined;
  /** Atomic, and readable by the user alone. Without `fsync` it survives a killed process, but not a power cut. */
  write(file: string, data: Data, options?: { fsync?: boolean }): void;
}

/** A JSON file format that carries its version and is validated on every read. */
export function defineStore<Data extends object>(version: number, schema: z.ZodType<Data>): Store<Data> {
  function parse(text: string): Data {
    const { version: found, ...data } = JSON.parse(text);
    if (found > version) throw new Error(`it has format version ${found}, so it needs a newer omo`);
    if (found !== version) throw new Error(`expected format version ${version}`);
    const parsed = schema.safeParse(data);
    if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
    return parsed.data;
  }

  return {
    read(file): Data | undefined {
      try {
        return parse(readFileSync(file, "utf8"));
      } catch (cause) {
        if ((cause as NodeJS.ErrnoException).code === "ENOENT") return undefined;
        throw new Error(`Cannot read ${file}: ${(cause as Error).message}`, { cause });
      }
    },
    write(file, data, { fsync = true } = {}): void {
      writeAtomically(file, `${JSON.stringify({ version, ...data }, null, 2)}\n`, { mode: 0o600, fsync });
    },
  };
}
