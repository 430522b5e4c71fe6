import type { PastExchange } from "@omo/core";
import { splitNotes } from "@omo/core";
import { type Entry, partOf, type Reason } from "./entry.ts";
import { sizeOf } from "./measure.ts";
import { droppedInput, PLACEHOLDER_CHARS } from "./placeholders.ts";
import type { PruneSettings } from "./settings.ts";
import { wasCut } from "./truncate.ts";

/** A part of an exchange that may go. */
export interface Candidate {
  entry: Entry;
  reason: Reason;
  /** In characters. */
  saving: number;
  /** How many requests have carried it since it could first have gone. */
  waited: number;
}

/** The steps of later calls, the nearest last, by path. */
type Later = Map<string, number[]>;

/** A smaller saving is not worth the model's trouble. */
const LEAST_SAVING = 50;
const NEVER = Number.POSITIVE_INFINITY;

export function outputSaving(entry: Entry): number {
  const { result, hasMedia } = entry.exchange;
  // An image cannot be fetched back from a text file.
  if (hasMedia || entry.replacement?.text !== undefined) return 0;
  entry.savings.output ??= splitNotes(result.text).output.length - PLACEHOLDER_CHARS;
  return entry.savings.output;
}

function inputSaving(entry: Entry): number {
  const { input } = entry.exchange;
  if (typeof input !== "object" || entry.replacement?.input) return 0;
  entry.savings.input ??= sizeOf(input) - sizeOf(droppedInput(input));
  return entry.savings.input;
}

/** The step by which every file of a call had come up again. A call in its own step may have run first. */
function nextFor({ actions, step }: PastExchange, later: Later): number {
  let last = actions.length > 0 ? step : NEVER;
  for (const action of actions) {
    const steps = "path" in action && action.path !== undefined ? later.get(action.path) : undefined;
    last = Math.max(last, steps?.findLast((at) => at > step) ?? NEVER);
  }
  return last;
}

function note({ actions, step }: PastExchange, kind: "read" | "write", later: Later): void {
  for (const action of actions) {
    if (action.kind === kind) later.get(action.path)?.push(step) ?? later.set(action.path, [step]);
  }
}

function isCut(entry: Entry): boolean {
  entry.isCut ??= wasCut(entry.exchange.result.text);
  return entry.isCut;
}

/** What the strategies would prune from a request of `steps` model steps, newest first. */
export function findCandidates(entries: readonly Entry[], steps: number, settings: PruneSettings): Candidate[] {
  const { deduplicate, supersedeWrites } = settings;
  const aggressive = supersedeWrites === "aggressive";
  const protectedTurns = Math.max(settings.protectedTurns, 1);
  const maskAfter = settings.maskAfter || NEVER;
  const purgeAfter = settings.purgeErrorsAfter || NEVER;
  const candidates: Candidate[] = [];
  /** The step of the next successful call, by signature. */
  const repeats = new Map<string | undefined, number>();
  const reads: Later = new Map();
  const wholeReads: Later = new Map();
  const writes: Later = new Map();

  /** It is needed up to the step `until`. */
  function offer(entry: Entry, reason: Reason, until: number): void {
    const waited = steps - 1 - Math.max(until, entry.exchange.step + protectedTurns);
    if (waited < 0 || entry.isProtected) return;
    const gross = partOf(reason) === "input" ? inputSaving(entry) : outputSaving(entry);
    const saving = reason === "old-change" ? gross - PLACEHOLDER_CHARS : gross;
    if (saving >= LEAST_SAVING) candidates.push({ entry, reason, saving, waited });
  }

  /** When a later call showed or replaced all of the file that this one read. */
  function outdated({ exchange }: Entry): number {
    if (exchange.tool !== "read") return NEVER;
    return Math.min(deduplicate ? nextFor(exchange, wholeReads) : NEVER, nextFor(exchange, writes));
  }

  function considerChange(entry: Entry, old: number): void {
    const { exchange } = entry;
    const isWrite = exchange.actions.every(({ kind }) => kind === "write");
    const read =
      supersedeWrites && (aggressive || isWrite) ? nextFor(exchange, aggressive ? reads : wholeReads) : NEVER;
    const stale = Math.min(old, nextFor(exchange, writes));
    offer(entry, read <= stale ? "read-back" : "old-change", Math.min(read, stale));
    if (supersedeWrites && isWrite) note(exchange, "write", writes);
  }

  function consider(entry: Entry): void {
    const { signature, exchange } = entry;
    const { step, result } = exchange;
    const repeated = repeats.get(signature) ?? NEVER;
    const old = Math.min(step + maskAfter, outdated(entry));
    offer(entry, repeated <= old ? "repeated" : "old", Math.min(repeated, old));
    if (result.failed) offer(entry, "failed", step + purgeAfter);
    else if (signature === undefined) considerChange(entry, old);
    else {
      if (deduplicate) repeats.set(signature, step);
      if (aggressive) note(exchange, "read", reads);
      if (entry.exchange.whole && !isCut(entry)) note(exchange, "read", wholeReads);
    }
  }

  for (let index = entries.length - 1; index >= 0; index--) consider(entries[index] as Entry);
  return candidates;
}
