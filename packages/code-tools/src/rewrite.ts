import { statSync } from "node:fs";
import {
  changesFolder,
  errorMessage,
  type Files,
  inBatches,
  shownPath,
  type ToolContext,
  type ToolResult,
} from "@omo/core";
import { changeFiles, type Journal } from "@omo/core/changes";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

/** A file's whole text, before and after. */
export interface Rewrite {
  path: string;
  before: string;
  after: string;
  edits: number;
}

const MAX_LISTED = 50;
const MAX_DIFF_CHARACTERS = 12_000;
/** A host's formatter and diagnostics can take a second a file. */
const MAX_FORMATTED = 50;
/** Past this many changed lines, finding the shortest diff takes too long. */
const MAX_EDIT_LENGTH = 2000;

export const counted = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

function diffOf({ path, before, after }: Rewrite, cwd: string, context: number): string {
  const name = shownPath(path, cwd);
  const options = { context, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_EDIT_LENGTH };
  const patch = createTwoFilesPatch(name, name, before, after, undefined, undefined, options);
  if (patch !== undefined) return patch;
  const [old, fresh] = [before, after].map((text) => text.replace(/\n$/, "").split("\n")) as [string[], string[]];
  const lines = [...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)];
  return `--- ${name}\n+++ ${name}\n@@ -1,${old.length} +1,${fresh.length} @@\n${lines.join("\n")}\n`;
}

/** Drops what changes nothing, and a second name for one file. */
function distinct(rewrites: readonly Rewrite[]): Rewrite[] {
  const byFile = new Map<string, Rewrite>();
  for (const rewrite of rewrites.filter(({ before, after }) => before !== after)) {
    const { dev, ino } = statSync(rewrite.path, { bigint: true });
    const file = ino ? `${dev} ${ino}` : rewrite.path;
    const other = byFile.get(file);
    if (!other) byFile.set(file, rewrite);
    else if (other.after !== rewrite.after)
      throw new Error(`Nothing was changed: ${other.path} and ${rewrite.path} are one file, with different edits.`);
  }
  return [...byFile.values()];
}

function totalOf(rewrites: readonly Rewrite[]): string {
  const edits = rewrites.reduce((sum, rewrite) => sum + rewrite.edits, 0);
  return `${counted(edits, "edit")} in ${counted(rewrites.length, "file")}`;
}

export function previewRewrites(all: readonly Rewrite[], cwd: string): string {
  const rewrites = distinct(all);
  let diffs = "";
  for (const rewrite of rewrites) if (diffs.length <= MAX_DIFF_CHARACTERS) diffs += diffOf(rewrite, cwd, 0);
  const shown = diffs.length > MAX_DIFF_CHARACTERS ? `${diffs.slice(0, MAX_DIFF_CHARACTERS)}…\n[cut]\n` : diffs;
  return `${shown}\nDry run: ${totalOf(rewrites)}. Set dryRun to false to apply.`.trim();
}

/** Changes every file or none: when one cannot be written, those already written get their old text back. */
export async function writeRewrites(
  rewrites: readonly Rewrite[],
  files: Files,
  signal?: AbortSignal,
  journal?: Journal,
): Promise<void> {
  const steps = rewrites.map(({ path, before, after }) => ({
    path,
    from: { bytes: Buffer.from(before) },
    to: { bytes: Buffer.from(after) },
  }));
  const failure = await changeFiles(steps, { files, signal, journal, top: journal?.project ?? process.cwd() });
  if (!failure) return;
  const { reason, stuck } = failure;
  throw new Error(
    `${stuck.length > 0 ? `Could not undo the change to ${stuck.join(", ")}` : "Nothing was changed"}: ${reason}`,
  );
}

/** Each file is permitted as an edit of its own, and all of them before the first is written. */
export async function applyRewrites(
  all: readonly Rewrite[],
  context: ToolContext,
  { home, what }: { home: string; what: string },
): Promise<ToolResult> {
  const { session, permit, afterEdit } = context;
  const rewrites = distinct(all);
  const [first] = rewrites;
  if (!first) return { text: "Nothing to change." };
  let diffs = "";
  for (const rewrite of rewrites) {
    const { path } = rewrite;
    const diff = diffOf(rewrite, session.cwd, 3);
    diffs += diff;
    await permit([{ kind: "edit", path }], { path, diff }).catch((error) => {
      throw new Error(
        `Nothing was changed, because ${shownPath(path, session.cwd)} was refused: ${errorMessage(error)}`,
      );
    });
  }
  await writeRewrites(rewrites, context.files, context.signal, {
    folder: changesFolder(home),
    project: session.root,
    what,
  });

  const lines = rewrites.slice(0, MAX_LISTED).map(({ path, edits }) => `${shownPath(path, session.cwd)}: ${edits}`);
  if (rewrites.length > MAX_LISTED) lines.push(`and ${rewrites.length - MAX_LISTED} more`);
  if (afterEdit && rewrites.length > MAX_FORMATTED) lines.push("With so many files, the formatter was not run.");
  else if (afterEdit) {
    const notes = await inBatches(rewrites, ({ path }) => afterEdit(path).catch(errorMessage));
    lines.push(...new Set(notes.flatMap((note) => note || [])));
  }
  return { text: [`Applied ${totalOf(rewrites)}.`, ...lines].join("\n"), change: { path: first.path, diff: diffs } };
}
