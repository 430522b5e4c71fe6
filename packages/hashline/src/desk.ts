import { unifiedDiff } from "./diff.ts";
import type { EditResult, Rejection } from "./edit.ts";
import { unlessMissing } from "./error-code.ts";
import type { Fault } from "./fault.ts";
import { checkedIdLength } from "./line-id.ts";
import type { EditHooks, SnapshotOptions } from "./options.ts";
import { type Plan, planEdits, reviseView } from "./plan.ts";
import { createQueue } from "./queue.ts";
import type { Format, Listing } from "./render.ts";
import { headline, rejection, rejectionDetail, spotsOf, successDetail } from "./reply.ts";
import { parseRequests, type Request } from "./request.ts";
import { createSnapshots, DEFAULT_MEMORY_LIMIT } from "./snapshots.ts";
import type { Storage } from "./storage.ts";
import { strayTag } from "./tags.ts";
import { parseText, type Text } from "./text.ts";
import { createView, extend, record, supersede, type View } from "./view.ts";

/** One reader's way to one file. */
export interface Target {
  reader: string;
  /** For messages. */
  name: string;
  path: string;
  storage: Storage;
  /** Throws if the real path is out of bounds. */
  confine?(real: string, name: string): Promise<void> | undefined;
}

/** Reads and edits for any number of readers, each with its own snapshots. */
export interface Desk {
  format: Format;
  /** Loads a file and remembers the listings that `list` makes of it. */
  show<Shown extends { listings: readonly Listing[] }>(target: Target, list: (text: Text) => Shown): Promise<Shown>;
  edit(target: Target, edits: unknown, hooks?: EditHooks): Promise<EditResult>;
  /** The first tag in text that another tool is about to write to the file. */
  strayTag(target: Target, lines: readonly string[]): Promise<string | undefined>;
  forget(reader: string): void;
}

interface File extends Target {
  real: string;
}

interface Job {
  file: File;
  requests: readonly Request[];
  /** When the call came. */
  time: number;
  hooks: EditHooks;
}

interface Attempt {
  /** Undefined when the file is missing. */
  found: Text | undefined;
  current: Text;
  outcome: Plan | Fault[];
}

const writes = (tried: Attempt): tried is Attempt & { outcome: Plan } =>
  !Array.isArray(tried.outcome) && (!tried.found || tried.outcome.changes.length > 0);

/** One for the process: two editors that queued apart would overwrite each other's edits. It is empty when idle. */
const queue = createQueue();

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const refusal = (error: unknown): Rejection => rejection([{ code: "file", message: messageOf(error) }]);

async function open(target: Target): Promise<File> {
  const { reader, name, path, storage, confine } = target;
  const real = storage.realPath ? await storage.realPath(path) : path;
  const confining = confine?.(real, name);
  if (confining) await confining;
  return { reader, name, path, storage, confine, real };
}

export function createDesk({ maxLineLength = 2000, memoryLimit, ...options }: SnapshotOptions): Desk {
  const idLength = checkedIdLength(options.idLength);
  const format = { idLength, maxLineLength };
  const snapshots = createSnapshots(memoryLimit ?? DEFAULT_MEMORY_LIMIT);
  let clock = 0;

  const viewsOf = (file: File): readonly View[] => snapshots.of(file.reader, file.real);
  const viewOf = (file: File, text: Text): View =>
    viewsOf(file).findLast((view) => view.text === text) ?? createView(text);

  /** Bytes that are already known give the same `Text`, line index and all. */
  async function load(file: File, likely?: Text): Promise<Text | undefined> {
    let bytes: Uint8Array;
    try {
      bytes = await file.storage.read(file.path);
    } catch (error) {
      return unlessMissing(error);
    }
    if (likely?.bytes.equals(bytes)) return likely;
    return viewsOf(file).findLast(({ text }) => text.bytes.equals(bytes))?.text ?? parseText(file.name, bytes);
  }

  function remember(file: File, view: View, listings: readonly Listing[]): void {
    clock++;
    record(view, listings, clock);
    snapshots.keep(file.reader, file.real, view);
  }

  function attempt({ file, requests, time }: Job, found: Text | undefined): Attempt {
    const current = found ?? parseText(file.name, "");
    if (!found && requests.some(({ range }) => range)) {
      throw new Error(`${file.name} does not exist. To create it, insert lines with no anchor.`);
    }
    return { found, current, outcome: planEdits({ current, views: viewsOf(file), time, idLength }, requests) };
  }

  async function reject(
    file: File,
    current: Text,
    faults: Fault[],
    edits: number,
    hooks: EditHooks,
  ): Promise<Rejection> {
    const result = rejection(faults, edits);
    const spots = spotsOf(faults);
    if (spots.length === 0 || (hooks.mayShow && !(await hooks.mayShow()))) return result;
    const { text, listings } = rejectionDetail(current, spots, format);
    const view = viewOf(file, current);
    remember(file, view, listings);
    // The retry must not trip over the same old anchors.
    for (const { start, end } of [...spots, ...faults.flatMap(({ claimed }) => claimed ?? [])]) {
      for (const line of [start, end - 1]) supersede(viewsOf(file), view, line, idLength);
    }
    return { ...result, text: result.text + text };
  }

  function takeIn(file: File, current: Text, plan: Plan): View {
    const newest = viewOf(file, current);
    for (const view of viewsOf(file)) {
      if (view === newest) continue;
      const revision = view.text === current ? plan : reviseView(view, plan);
      if (revision) extend(view, revision);
    }
    extend(newest, plan);
    return newest;
  }

  /** The edit is on disk by now, so nothing here may turn it into a failure. */
  async function report(file: File, { found, current }: Attempt, plan: Plan, hooks: EditHooks): Promise<string> {
    const edited = takeIn(file, current, plan);
    const title = headline(found ? "Edited" : "Created", file.name, plan);
    let final: Text | undefined = plan.text;
    let note: string | undefined;
    if (hooks.afterWrite) {
      remember(file, edited, []);
      note = await hooks.afterWrite().catch((error) => `The step after the edit failed: ${messageOf(error)}`);
      final = await load(file, plan.text).catch(() => undefined);
    }
    const shows = !found || !hooks.mayShow || (await hooks.mayShow().catch(() => false));
    const detail = final && shows ? successDetail(current, plan, final, format) : { text: "", listings: [] };
    remember(file, final && final !== plan.text ? viewOf(file, final) : edited, detail.listings);
    return `${title}${detail.text}${note ? `\n\n${note}` : ""}`;
  }

  /** The user approved these very lines, so after a change elsewhere in the file they are placed again unasked. */
  async function recheck(job: Job, first: Attempt): Promise<Attempt> {
    const { file } = job;
    const [{ real }, found] = await Promise.all([open(file), load(file, first.found)]);
    if (real !== file.real || !found !== !first.found) {
      throw new Error(`${file.name} was created, removed or linked elsewhere while the edit waited for approval.`);
    }
    return found === first.found ? first : attempt(job, found);
  }

  /** Nothing that waits for a person happens here, because other processes wait meanwhile. */
  async function write(job: Job, approved?: Attempt): Promise<Attempt> {
    const { file, hooks } = job;
    const tried = approved ? await recheck(job, approved) : attempt(job, await load(file));
    if (!writes(tried)) return tried;
    hooks.signal?.throwIfAborted();
    await file.storage.write(file.path, tried.outcome.text.bytes);
    return tried;
  }

  function commit(job: Job, approved?: Attempt): Promise<Attempt> {
    const { storage, real } = job.file;
    return storage.exclusively?.(real, () => write(job, approved)) ?? write(job, approved);
  }

  async function commitIfApproved(job: Job): Promise<Attempt> {
    const tried = attempt(job, await load(job.file));
    if (!writes(tried)) return tried;
    await job.hooks.approve?.({
      diff: unifiedDiff(job.file.name, tried.current, tried.outcome),
      creates: !tried.found,
    });
    return commit(job, tried);
  }

  async function apply(job: Job): Promise<EditResult> {
    const { file, requests, hooks } = job;
    const tried = await (hooks.approve ? commitIfApproved(job) : commit(job));
    const { current, outcome } = tried;
    if (Array.isArray(outcome)) return reject(file, current, outcome, requests.length, hooks);
    if (!writes(tried)) return { ok: true, text: headline("", file.name, outcome), diff: "" };
    const diff = unifiedDiff(file.name, current, outcome);
    return { ok: true, text: await report(file, tried, outcome, hooks), diff };
  }

  return {
    format,
    async show(target, list): Promise<ReturnType<typeof list>> {
      const file = await open(target);
      const text = await load(file);
      if (!text) throw Object.assign(new Error(`${file.name} does not exist.`), { code: "ENOENT" });
      const shown = list(text);
      const view = viewOf(file, text);
      view.read = true;
      remember(file, view, shown.listings);
      return shown;
    },
    async edit(target, edits, hooks = {}): Promise<EditResult> {
      const time = clock;
      const { requests, faults } = parseRequests(edits, idLength);
      if (faults.length > 0) return rejection(faults, requests.length + faults.length);
      try {
        const file = await open(target);
        return await queue(file.real, () => apply({ file, requests, time, hooks }), hooks.signal);
      } catch (error) {
        return refusal(error);
      }
    },
    strayTag: async (target, lines) =>
      strayTag({ views: viewsOf(await open(target)), time: clock, idLength }, lines, [0]),
    forget: snapshots.forget,
  };
}
