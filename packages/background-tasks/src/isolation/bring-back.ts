import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Action, ToolContext } from "@omo/core";
import { changeFiles, type Journal, type Step, sameBytes } from "@omo/core/changes";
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
  journal?: Journal;
}

const [EXECUTABLE, LINK] = ["100755", "120000"];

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

/** Undefined for a conflict. `emptied` holds the folders from which the child removed files. */
async function stepFor(
  { path: name, before, after }: Change,
  emptied: ReadonlySet<string>,
  { top, files, scratch }: Homecoming,
): Promise<Step | undefined> {
  const path = join(top, name);
  const above = foldersAbove(name).map((folder) => lstatIfThere(join(top, folder)));
  const found = lstatIfThere(path);
  const stats = found?.isDirectory() && emptied.has(name) ? undefined : found;
  if (above.some((folder) => folder?.isSymbolicLink()) || (stats && !stats.isFile())) return undefined;
  const from = stats && { bytes: await files.read(path), mode: stats.mode };
  const executable = after?.mode === EXECUTABLE;
  const step = {
    path,
    from,
    executable: after && executable !== (before?.mode === EXECUTABLE) ? executable : undefined,
  };
  if (sameBytes(from?.bytes, before?.bytes) || sameBytes(from?.bytes, after?.bytes)) {
    return { ...step, to: after && { bytes: after.bytes } };
  }
  if (!from || !before || !after) return undefined;
  const bytes = sameBytes(before.bytes, after.bytes)
    ? from.bytes
    : await merge(scratch, { ours: from.bytes, base: before.bytes, theirs: after.bytes });
  return bytes && { ...step, to: { bytes } };
}

async function plan(homecoming: Homecoming): Promise<Step[]> {
  const { changes } = homecoming;
  const emptied = new Set(changes.flatMap(({ path, after }) => (after ? [] : foldersAbove(path))));
  const steps: Step[] = [];
  const conflicts: string[] = [];
  /** git keeps no permissions, so a private file that was moved would become readable by all. */
  const movedModes = new Map<string, number | undefined>();
  for (const change of changes.toSorted((a, b) => Number(!!a.after) - Number(!!b.after))) {
    const { path, before, after } = change;
    if (before?.mode === LINK || after?.mode === LINK) {
      throw new Error(`${path} is a symbolic link, which only \`git apply\` can bring back.`);
    }
    const step = await stepFor(change, emptied, homecoming);
    if (before?.bytes.length && !after) movedModes.set(before.id, step?.from?.mode);
    if (after && step?.to && !step.from) step.to.mode = movedModes.get(after.id);
    if (step) steps.push(step);
    else conflicts.push(path);
  }
  if (conflicts.length > 0) throw new Error(`They conflict with the project's ${conflicts.join(", ")}.`);
  return steps;
}

/** Merges a child's changes into the project's files, whole or not at all. Rejects with the reason. */
export async function bringBack(homecoming: Homecoming): Promise<void> {
  const { top, diff, changes } = homecoming;
  // The user is not asked about changes that cannot be applied.
  await plan(homecoming);
  const actions = changes.map(
    ({ path, before }): Action => ({ kind: before ? "edit" : "write", path: join(top, path) }),
  );
  await homecoming.permit(actions, { path: join(top, changes.length === 1 ? (changes[0]?.path ?? "") : ""), diff });
  await homecoming.exclusively(async () => {
    const failure = await changeFiles(await plan(homecoming), homecoming);
    if (!failure) return;
    const { reason, stuck } = failure;
    throw new Error(
      stuck.length > 0 ? `${reason} These files could not be put back as they were: ${stuck.join(", ")}.` : reason,
    );
  });
}
