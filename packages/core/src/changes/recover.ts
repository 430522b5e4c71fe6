import { readdirSync, rmSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Action, ToolResult } from "../call.ts";
import { shownPath } from "../hits.ts";
import { inBatches } from "../in-batches.ts";
import type { OwnCalls } from "../own-calls.ts";
import type { Session } from "../session.ts";
import type { Files, ToolContext } from "../tool.ts";
import { type Entry, prefixOf, readAbandoned } from "./journal.ts";
import { standingOf, type Trace, undo } from "./steps.ts";

const KEEP_MS = 30 * 86_400_000;
const MAX_LISTED = 20;
/** What an atomic write leaves beside its file when it is killed. */
const TEMPORARY = /^\.omo-\d+-[a-z\d]+\.tmp$/;

function listed(paths: readonly string[], { cwd }: Session): string {
  const names = paths.slice(0, MAX_LISTED).map((path) => shownPath(path, cwd));
  return `${names.join(", ")}${paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : ""}`;
}

async function sweep(traces: readonly Trace[], files: Files): Promise<void> {
  await inBatches([...new Set(traces.map(({ path }) => dirname(path)))], async (folder) => {
    const names = (await readdir(folder).catch(() => [])).filter((name) => TEMPORARY.test(name));
    for (const name of names) await files.remove(join(folder, name)).catch(() => {});
  });
}

/** Says how the files stand afterwards. Empty when the change never began. */
async function settle({ top, traces }: Entry, { files, permit, session }: ToolContext): Promise<ToolResult> {
  await sweep(traces, files);
  const standings = await inBatches(traces, (trace) => standingOf(trace, files));
  const where = (wanted: string): Trace[] => traces.filter((_, index) => standings[index] === wanted);
  const names = (some: readonly Trace[]): string =>
    listed(
      some.map(({ path }) => path),
      session,
    ) || "none";
  const [old, changed, other] = [where("old"), where("new"), where("other")];
  if (old.length === traces.length) return { text: "" };
  if (changed.length === traces.length) return { text: "All of its files have the change." };
  const state = `Files with the change: ${names(changed)}. Without it: ${names(old)}.`;
  // Later work may build on the part that was done.
  if (other.length > 0) return { text: `${state} Edited since, so nothing was undone: ${names(other)}.` };
  await permit(changed.map(({ path, to }): Action => ({ kind: to ? "edit" : "write", path })));
  const stuck = await undo(changed, { files, top });
  if (stuck.length > 0) return { text: `It could not be undone in ${listed(stuck, session)}.` };
  return { text: `It has now been undone in ${names(changed)}, so no file has the change.` };
}

/** Undoes the changes to a session's project that killed processes left half done. Returns what to tell of each. */
export async function recoverChanges(
  folder: string,
  session: Session,
  { invoke }: Pick<OwnCalls, "invoke">,
): Promise<string[]> {
  const news: string[] = [];
  const prefix = prefixOf(session.root);
  for (const name of readdirSync(folder)) {
    const file = join(folder, name);
    const entry = name.startsWith(prefix) && name.endsWith(".json") ? readAbandoned(file) : undefined;
    if (entry) {
      const run = (_: unknown, context: ToolContext): Promise<ToolResult> => settle(entry, context);
      const tool = { name: "undo_change", like: "edit", description: "", parameters: {}, run };
      const { text, failed } = await invoke(tool, {}, session, new AbortController().signal);
      const paths = entry.traces.map(({ path }) => path);
      const state = failed
        ? `Only some of these may have the change: ${listed(paths, session)}. Not undone: ${text}`
        : text;
      if (state) news.push(`omo was stopped in the middle of ${entry.what}. ${state}`);
    }
    const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (entry || age > KEEP_MS) rmSync(file, { force: true });
  }
  return news;
}
