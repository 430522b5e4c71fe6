import { chmod, rmdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Action, errorMessage, type Files, type ToolContext } from "@omo/core";
import type { Change } from "./checkout.ts";
import { gitIn } from "./git.ts";
import { foldersAbove, lstatIfThere } from "./list-files.ts";

export interface Homecoming extends Pick<ToolContext, "permit" | "files"> {
  top: string;
  changes: readonly Change[];
  /** For the user's eyes. */
  diff: string;
  /** A folder for temporary files. */
  scratch: string;
  /** Runs `work` while nobody else brings changes to the project. */
  exclusively(work: () => Promise<void>): Promise<void>;
  signal: AbortSignal;
}

/** A file's bytes and permission bits. A new file has none yet. */
interface State {
  bytes: Uint8Array;
  mode?: number;
}

interface Step {
  path: string;
  from?: State;
  to?: State;
  /** Set when the child changed it. */
  executable?: boolean;
}

const [EXECUTABLE, LINK] = ["100755", "120000"];
const same = (a: Uint8Array | undefined, b: Uint8Array | undefined): boolean =>
  a && b ? Buffer.compare(a, b) === 0 : a === b;

/** Undefined when the two sides changed the same lines, or the file is not text. */
async function merge(
  scratch: string,
  sides: Record<"ours" | "base" | "theirs", Uint8Array>,
): Promise<Buffer | undefined> {
  await Promise.all(Object.entries(sides).map(([name, bytes]) => writeFile(join(scratch, name), bytes)));
  return gitIn(
    scratch,
    join(scratch, "ledger"),
  )(["merge-file", "--stdout", "ours", "base", "theirs"]).catch(() => undefined);
}

/** Undefined for a conflict. */
async function stepFor(
  { path, before, after }: Change,
  { top, files, scratch }: Homecoming,
): Promise<Step | undefined> {
  const above = await Promise.all(foldersAbove(path).map((folder) => lstatIfThere(join(top, folder))));
  const stats = await lstatIfThere(join(top, path));
  if (above.some((folder) => folder?.isSymbolicLink()) || (stats && !stats.isFile())) return undefined;
  const from = stats && { bytes: await files.read(join(top, path)), mode: stats.mode };
  const executable = after?.mode === EXECUTABLE;
  const step = {
    path,
    from,
    executable: after && executable !== (before?.mode === EXECUTABLE) ? executable : undefined,
  };
  if (same(from?.bytes, before?.bytes) || same(from?.bytes, after?.bytes)) {
    return { ...step, to: after && { bytes: after.bytes } };
  }
  if (!from || !before || !after) return undefined;
  const bytes = same(before.bytes, after.bytes)
    ? from.bytes
    : await merge(scratch, { ours: from.bytes, base: before.bytes, theirs: after.bytes });
  return bytes && { ...step, to: { bytes } };
}

async function plan(homecoming: Homecoming): Promise<Step[]> {
  const steps: Step[] = [];
  const conflicts: string[] = [];
  for (const change of homecoming.changes) {
    if (change.before?.mode === LINK || change.after?.mode === LINK) {
      throw new Error(`${change.path} is a symbolic link, which only \`git apply\` can bring back.`);
    }
    const step = await stepFor(change, homecoming);
    if (step) steps.push(step);
    else conflicts.push(change.path);
  }
  if (conflicts.length > 0) throw new Error(`They conflict with the project's ${conflicts.join(", ")}.`);
  // A removed file may make way for a folder.
  return steps.sort((a, b) => Number(a.to !== undefined) - Number(b.to !== undefined));
}

async function carryOut({ path, from, to, executable }: Step, top: string, files: Files): Promise<void> {
  const file = join(top, path);
  if (!to) {
    if (!from) return;
    await files.remove(file);
    // As in git, a folder goes with its last file.
    for (const folder of foldersAbove(path)) await rmdir(join(top, folder)).catch(() => {});
    return;
  }
  await files.write(file, to.bytes);
  // `Files` has no modes, but its write has just shown that the sandbox lets this file be changed.
  if (to.mode !== undefined) await chmod(file, to.mode);
  if (executable === undefined) return;
  const { mode } = await stat(file);
  await chmod(file, executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111);
}

async function undo(steps: readonly Step[], { top, files }: Homecoming): Promise<string[]> {
  const stuck: string[] = [];
  for (const { path, from, to } of steps.toReversed()) {
    try {
      const stats = await lstatIfThere(join(top, path));
      const now = stats && (await files.read(join(top, path)));
      if (same(now, from?.bytes) && stats?.mode === from?.mode) continue;
      await carryOut({ path, from: to, to: from }, top, files);
    } catch {
      stuck.push(path);
    }
  }
  return stuck;
}

/** Merges a child's changes into the project's files, whole or not at all. Rejects with the reason. */
export async function bringBack(homecoming: Homecoming): Promise<void> {
  const { top, diff, changes, files, signal } = homecoming;
  // The user is not asked about changes that cannot be applied.
  await plan(homecoming);
  const actions = changes.map(
    ({ path, before }): Action => ({ kind: before ? "edit" : "write", path: join(top, path) }),
  );
  await homecoming.permit(actions, { path: join(top, changes.length === 1 ? (changes[0]?.path ?? "") : ""), diff });
  await homecoming.exclusively(async () => {
    const steps = await plan(homecoming);
    signal.throwIfAborted();
    for (const [index, step] of steps.entries()) {
      await carryOut(step, top, files).catch(async (error) => {
        const stuck = await undo(steps.slice(0, index + 1), homecoming);
        const rest = stuck.length > 0 ? ` These files could not be put back as they were: ${stuck.join(", ")}.` : "";
        throw new Error(`Writing ${step.path} failed: ${errorMessage(error)}.${rest}`);
      });
    }
  });
}
