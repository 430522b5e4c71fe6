import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Action, ToolResult } from "../call.ts";
import { shownPath } from "../hits.ts";
import { inBatches } from "../in-batches.ts";
import type { OwnCalls } from "../own-calls.ts";
import type { Session } from "../session.ts";
import type { Files, ToolContext } from "../tool.ts";
import { type Entry, prefixOf, readAbandoned, setAside } from "./journal.ts";
import { standingOf, type Trace, undo } from "./steps.ts";

const KEEP_MS = 30 * 86_400_000;
const MAX_LISTED = 20;
/** A change's writes follow its entry at once. Later ones are somebody else's, even when they give the same bytes. */
const OWN_WRITES_MS = 60_000;
/** What an atomic write leaves beside its file when it is killed. */
const TEMPORARY = /^\.omo-\d+-[a-z\d]+\.tmp$/;

function listed(paths: readonly string[], { cwd }: Session): string {
  const names = paths.slice(0, MAX_LISTED).map((path) => shownPath(path, cwd));
  return `${names.join(", ")}${paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : ""}`;
}

async function isTouchedSince({ createdAt }: Entry, path: string): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() === true && stats.ctimeMs > createdAt + OWN_WRITES_MS;
}

async function sweep(entry: Entry, files: Files): Promise<void> {
  await inBatches([...new Set(entry.traces.map(({ path }) => dirname(path)))], async (folder) => {
    const names = (await readdir(folder).catch(() => [])).filter((name) => TEMPORARY.test(name));
    for (const path of names.map((name) => join(folder, name))) {
      if (!(await isTouchedSince(entry, path))) await files.remove(path).catch(() => {});
    }
  });
}

interface Outcome {
  /** How the files stand afterwards. Empty when the change never began. */
  text: string;
  /** All of the files have the change, or none has. */
  isWhole?: boolean;
}

async function settle(entry: Entry, { files, permit, session }: ToolContext): Promise<Outcome> {
  const { top, traces } = entry;
  await sweep(entry, files);
  const standings = await inBatches(traces, (trace) => standingOf(trace, files));
  const where = (wanted: string): Trace[] => traces.filter((_, index) => standings[index] === wanted);
  const names = (some: readonly Trace[]): string =>
    listed(
      some.map(({ path }) => path),
      session,
    ) || "none";
  const [old, changed] = [where("old"), where("new")];
  if (old.length === traces.length) return { text: "", isWhole: true };
  if (changed.length === traces.length) return { text: "All of its files have the change.", isWhole: true };
  const state = `Files with the change: ${names(changed)}. Without it: ${names(old)}.`;
  const touched = await inBatches(traces, ({ path }) => isTouchedSince(entry, path));
  const edited = traces.filter((_, index) => touched[index] || standings[index] === "other");
  // Later work may build on the part that was done.
  if (edited.length > 0) return { text: `${state} Edited since, so nothing was undone: ${names(edited)}.` };
  await permit(changed.map(({ path, to }): Action => ({ kind: to ? "edit" : "write", path })));
  const stuck = await undo(changed, { files, top });
  if (stuck.length > 0) return { text: `It could not be undone in ${listed(stuck, session)}.` };
  return { text: `It has now been undone in ${names(changed)}, so no file has the change.`, isWhole: true };
}

/** Settles an entry as a tool call, and so under the session's rules and sandbox. */
async function settleAsCall(entry: Entry, session: Session, invoke: OwnCalls["invoke"]): Promise<Outcome> {
  let outcome: Outcome | undefined;
  async function run(_: unknown, context: ToolContext): Promise<ToolResult> {
    outcome = await settle(entry, context);
    return outcome;
  }
  const tool = { name: "undo_change", like: "edit", description: "", parameters: {}, run };
  const { text } = await invoke(tool, {}, session, new AbortController().signal);
  const paths = entry.traces.map(({ path }) => path);
  return outcome ?? { text: `Only some of these may have the change: ${listed(paths, session)}. Not undone: ${text}` };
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
      const { text, isWhole } = await settleAsCall(entry, session, invoke);
      // Another conversation in the project may have settled it meanwhile.
      const kept = !isWhole && existsSync(file) ? ` ${setAside(file)}` : "";
      if (text) news.push(`omo was stopped in the middle of ${entry.what}. ${text}${kept}`);
    }
    const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (entry || age > KEEP_MS) rmSync(file, { force: true });
  }
  return news;
}
