import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { chmod, rmdir, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { inBatches } from "../in-batches.ts";
import { isInside } from "../is-inside.ts";
import type { Files } from "../tool.ts";

export interface FileState {
  bytes: Uint8Array;
  /** Permission bits. Without them a file keeps its own, and a new one gets the usual. */
  mode?: number;
}

/** One file's part of a change. A missing state means no file. */
export interface Step {
  path: string;
  from?: FileState;
  to?: FileState;
  /** Set when the change turns it on or off. */
  executable?: boolean;
}

/** What it takes to undo a step. */
export interface Trace extends Pick<Step, "path" | "from"> {
  /** The digest of the new bytes. */
  to?: string;
}

export interface Place {
  files: Files;
  /** A folder below this one goes with its last file, as in git. */
  top: string;
}

export const digestOf = (bytes: Uint8Array | undefined): string | undefined =>
  bytes && createHash("sha256").update(bytes).digest("hex");

export const traceOf = ({ path, from, to }: Step): Trace => ({ path, from, to: digestOf(to?.bytes) });

/** Undefined where there is no file, as where a folder has taken its name. */
export async function stateOf(path: string, files: Files): Promise<FileState | undefined> {
  const stats = await stat(path).catch((error) => {
    if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
  });
  return stats?.isFile() ? { bytes: await files.read(path), mode: stats.mode } : undefined;
}

export const sameBytes = (a: Uint8Array | undefined, b: Uint8Array | undefined): boolean =>
  a && b ? Buffer.compare(a, b) === 0 : a === b;

export async function standingOf({ path, from, to }: Trace, files: Files): Promise<"old" | "new" | "other"> {
  const now = await stateOf(path, files);
  if (sameBytes(now?.bytes, from?.bytes) && (from?.mode ?? now?.mode) === now?.mode) return "old";
  return digestOf(now?.bytes) === to ? "new" : "other";
}

export async function carryOut({ path, to, executable }: Step, { files, top }: Place): Promise<void> {
  if (!to) {
    await files.remove(path);
    for (let folder = dirname(path); isInside(folder, top) && !isInside(top, folder); folder = dirname(folder))
      await rmdir(folder).catch(() => {});
    return;
  }
  await files.write(path, to.bytes);
  // `Files` has no modes, but its write has just shown that the sandbox lets this file be changed.
  if (to.mode !== undefined) await chmod(path, to.mode);
  if (executable === undefined) return;
  const { mode } = statSync(path);
  await chmod(path, executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111);
}

/** Removals come first, since a file may make way for a folder, or a folder for a file. */
export async function inOrder<Item>(
  items: readonly Item[],
  removes: (item: Item) => boolean,
  job: (item: Item) => Promise<void>,
): Promise<void> {
  await inBatches(items.filter(removes), job);
  await inBatches(
    items.filter((item) => !removes(item)),
    job,
  );
}

/** Returns the files that did not get their old state back. One that somebody else has changed is left alone. */
export async function undo(traces: readonly Trace[], place: Place): Promise<string[]> {
  const stuck: string[] = [];
  async function putBack(trace: Trace): Promise<void> {
    const standing = await standingOf(trace, place.files);
    if (standing === "new") await carryOut({ path: trace.path, to: trace.from }, place);
    else if (standing === "other") stuck.push(trace.path);
  }
  await inOrder(
    traces,
    ({ from }) => !from,
    (trace) => putBack(trace).catch(() => void stuck.push(trace.path)),
  );
  return stuck;
}
