import { createHash, randomUUID } from "node:crypto";
import { mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { defineStore, errorMessage, isInside, type Session, type ToolContext } from "@omo/core";
import { lock } from "proper-lockfile";
import * as z from "zod";
import type { TaskRun } from "../execution.ts";
import { hasEnded, type TaskRecord } from "../record.ts";
import type { Tasks } from "../tasks.ts";
import { bringBack } from "./bring-back.ts";
import { type Checkout, checkoutAt, fillCheckout, findRepository, measure } from "./checkout.ts";
import { gitIn } from "./git.ts";

type Place = Pick<Session, "cwd" | "root">;

export interface IsolatedRun {
  run: TaskRun;
  context: Pick<ToolContext, "permit" | "files"> & { session: Place };
  /** Where checkouts and patches go. */
  folder: string;
  /** Where a merge is written down while it is under way. */
  journal?: string;
  prompt: string;
  /** The last task of a child that is being continued. */
  earlier?: TaskRecord;
}

const UNFINISHED = "The task did not finish.";
const MAX_IGNORED = 10;
const stateFile = (folder: string): string => join(folder, "state.json");
const stateFormat = defineStore(1, z.object({ task: z.string(), top: z.string(), base: z.string().optional() }));

/** Half of a checkout would pass for work that deleted the rest, so it loses its name first. */
async function discard(folder: string): Promise<void> {
  const waste = `${folder}.${randomUUID()}.waste`;
  await rename(folder, waste);
  await rm(waste, { recursive: true, force: true, maxRetries: 3 });
}

/** One at a time for each `subject`, across processes. */
async function exclusively(folder: string, subject: string, work: () => Promise<void>): Promise<void> {
  const name = createHash("sha256").update(subject).digest("hex").slice(0, 16);
  const release = await lock(join(folder, name), {
    realpath: false,
    retries: { retries: 600, minTimeout: 10, maxTimeout: 100 },
    // The default throws from a timer, which would end the host.
    onCompromised: () => {},
  });
  await work().finally(() => release().catch(() => {}));
}

async function keepPatch(checkout: Checkout, task: string, patch: Buffer): Promise<string | undefined> {
  if (patch.length === 0) return undefined;
  const file = join(dirname(checkout.folder), `${task}.patch`);
  await writeFile(file, patch, { mode: 0o600 });
  return file;
}

/** Turns the checkout of a task whose process died into a patch. */
export function salvage(folder: string, tasks: Tasks): Promise<void> {
  return exclusively(dirname(folder), folder, async () => {
    const state = stateFormat.read(stateFile(folder));
    const task = state && tasks.get(state.task);
    if (!state || !task || !hasEnded(task)) return;
    if (state.base && !task.isolation?.applied) {
      const checkout = checkoutAt(folder, state.top);
      const patch = await keepPatch(checkout, task.id, (await measure(checkout, state.base)).patch);
      tasks.amend(task.id, { isolation: { folder, patch, reason: patch && (task.isolation?.reason ?? UNFINISHED) } });
    }
    await discard(folder);
  });
}

/** Puts back what a continued child did and the project never got. Returns what to tell it. */
async function restore({ tree, ledger }: Checkout, earlier: TaskRecord | undefined): Promise<string> {
  const patch = earlier?.isolation?.patch;
  if (!patch) return "";
  return gitIn(
    tree,
    ledger,
  )(["apply", "--whitespace=nowarn", patch]).then(
    () => "",
    () => ` Your earlier changes no longer fit, so they are not in it; they are in ${patch}.`,
  );
}

function movePaths(text: string, from: string, to: string): string {
  const escaped = from.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return text.replace(new RegExp(`(?<![\\w./-])${escaped}(?![\\w-]|\\.\\w)`, "g"), () => to);
}

/** Runs `work` in a copy of the project as it is now, and brings its changes back. */
export async function runIsolated(
  { run, context, folder: home, journal, prompt, earlier }: IsolatedRun,
  work: (prompt: string, place: Place) => Promise<string>,
): Promise<string> {
  const { session } = context;
  const [source, cwd, root] = await Promise.all([
    findRepository(session.cwd),
    realpath(session.cwd),
    realpath(session.root),
  ]);
  // Rules name the project as the session does, which may be through a link.
  const top = root === source.top ? session.root : source.top;
  // A host ties a session to its folder, so a continued child gets the same one.
  const folder = earlier?.isolation?.folder ?? join(home, `${run.id}.checkout`);
  const checkout = checkoutAt(folder, source.top);
  const inCopy = (path: string): string =>
    join(checkout.tree, isInside(path, source.top) ? relative(source.top, path) : "");
  const note = (facts: Omit<NonNullable<TaskRecord["isolation"]>, "folder">): void =>
    run.note({ isolation: { folder, ...facts } });

  let dropped: string | undefined;

  async function prepare(): Promise<{ base: string; news: string }> {
    stateFormat.write(stateFile(folder), { task: run.id, top: source.top });
    const base = await fillCheckout(checkout, source);
    await mkdir(inCopy(cwd), { recursive: true });
    const news = await restore(checkout, earlier);
    stateFormat.write(stateFile(folder), { task: run.id, top: source.top, base });
    return { base, news };
  }

  async function collect(base: string, finished: boolean): Promise<void> {
    const measured = await measure(checkout, base);
    const patch = await keepPatch(checkout, run.id, measured.patch);
    const ignored = (await measured.ignored()).slice(0, MAX_IGNORED);
    if (ignored.length > 0) dropped = `Not brought back, since git ignores them: ${ignored.join(", ")}`;
    if (!patch) return note({ applied: [] });
    note({ patch, reason: UNFINISHED });
    if (!finished) return;
    try {
      const [changes, diff] = await Promise.all([measured.changes(), measured.diff()]);
      const { permit, files } = context;
      const alone = (merge: () => Promise<void>): Promise<void> => exclusively(home, source.top, merge);
      const what = `applying the changes of task ${run.id}`;
      await bringBack({
        top,
        changes,
        diff,
        permit,
        files,
        scratch: folder,
        signal: run.signal,
        exclusively: alone,
        journal: journal ? { folder: journal, project: session.root, what } : undefined,
      });
      note({ applied: changes.map(({ path }) => path) });
    } catch (error) {
      return note({ patch, reason: errorMessage(error) });
    }
    await rm(patch, { force: true });
  }

  async function finish(base: string, finished: boolean): Promise<void> {
    // The user may take long to allow the changes, so the stale clock stops.
    run.report({ type: "asking" });
    try {
      await collect(base, finished && !run.signal.aborted);
    } catch (error) {
      return note({ reason: `${errorMessage(error)} They are in ${checkout.tree}` });
    }
    await discard(folder).catch(() => {});
  }

  note({ patch: earlier?.isolation?.patch });
  await mkdir(folder, { mode: 0o700 }).catch((error) => {
    throw error.code === "EEXIST" ? new Error(`The child's earlier work is still in ${checkout.tree}.`) : error;
  });
  const { base, news } = await prepare().catch(async (error) => {
    await discard(folder);
    throw error;
  });
  const preface = `You work in ${checkout.tree}, a copy of the project without its ignored files. Your changes there are merged back when you finish, except to ignored files.${news}`;
  const answer = await work(`${preface}\n\n${movePaths(prompt, top, checkout.tree)}`, {
    cwd: inCopy(cwd),
    root: inCopy(root),
  }).catch(async (error) => {
    await finish(base, false);
    throw error;
  });
  await finish(base, true);
  // An empty answer must stay one, to count as an error.
  return movePaths(answer.trim() && dropped ? `${answer}\n\n${dropped}` : answer, checkout.tree, top);
}
