import { statSync } from "node:fs";
import type { Files } from "./files.ts";
import { exclusively } from "./lock.ts";
import { realPath } from "./real-path.ts";
import { requireSize } from "./text.ts";

/** Where an editor's files are. Paths are absolute. */
export interface Storage extends Pick<Files, "read" | "write"> {
  /** One name for all the ways to reach a file. Without it, the path is that name. */
  realPath?(path: string): Promise<string>;
  /** Keeps other processes from editing the file while `job` runs. */
  exclusively?<Result>(real: string, job: () => Promise<Result>): Promise<Result>;
}

/** `files` moves the bytes; the disk is asked only about links, sizes and locks. */
export function onDisk(files: Pick<Files, "read" | "write">): Required<Storage> {
  return {
    realPath: async (path) => realPath(path),
    exclusively,
    async read(path): Promise<Uint8Array> {
      requireSize(path, statSync(path, { throwIfNoEntry: false })?.size ?? 0);
      return files.read(path);
    },
    write: (path, bytes) => files.write(path, bytes),
  };
}
