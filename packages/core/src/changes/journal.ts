import { randomUUID } from "node:crypto";
import { renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { isRunning, ownProcess } from "../process-mark.ts";
import { defineStore } from "../store.ts";
import { digestOf, type Trace } from "./steps.ts";

/** Where a change is written down while it is under way. */
export interface Journal {
  folder: string;
  /** The root of the session that makes the change. */
  project: string;
  /** As in "omo was stopped in the middle of …". */
  what: string;
}

export interface Entry {
  what: string;
  top: string;
  createdAt: number;
  traces: Trace[];
}

const format = defineStore(
  1,
  z.object({
    what: z.string(),
    top: z.string(),
    process: z.object({ pid: z.int().positive(), started: z.string().optional() }),
    createdAt: z.number(),
    files: z.array(
      z.object({
        path: z.string(),
        from: z.object({ base64: z.string(), mode: z.int().optional() }).optional(),
        to: z.string().optional(),
      }),
    ),
  }),
);

/** One project's entries begin alike, so that they are found without reading any other's. */
export const prefixOf = (project: string): string => `${digestOf(Buffer.from(project))?.slice(0, 16)}-`;

/** Returns the file. */
export function writeEntry({ folder, project, what }: Journal, top: string, traces: readonly Trace[]): string {
  const file = join(folder, `${prefixOf(project)}${randomUUID()}.json`);
  const files = traces.map(({ path, from, to }) => ({
    path,
    from: from && { base64: Buffer.from(from.bytes).toString("base64"), mode: from.mode },
    to,
  }));
  format.write(file, { what, top, process: ownProcess(), createdAt: Date.now(), files });
  return file;
}

/** Undefined while its process is still at work. */
export function readAbandoned(file: string): Entry | undefined {
  const entry = format.read(file);
  if (!entry || isRunning(entry.process, entry.createdAt)) return undefined;
  const traces = entry.files.map(({ path, from, to }) => ({
    path,
    from: from && { bytes: Buffer.from(from.base64, "base64"), mode: from.mode },
    to,
  }));
  return { what: entry.what, top: entry.top, createdAt: entry.createdAt, traces };
}

/** An entry that was not undone may hold the only copy of a file. Says where it stays, out of recovery's sight. */
export function setAside(file: string): string {
  const kept = join(dirname(file), `kept-${basename(file)}`);
  renameSync(file, kept);
  return `The files' old bytes are in ${kept}, as base64.`;
}
