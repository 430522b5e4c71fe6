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

/** The steps of later reads, the nearest last, by path. */
type Reads = Map<string, number[]>;

/** A smaller saving is not worth the model's trouble. */
const LEAST_SAVING = 100;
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

/** The step by which every file that a call changed had been read again. A read in its own step may have run first. */
function readBack({ actions, step }: PastExchange, reads: Reads, aggressive: boolean): number {
  let last = actions.length > 0 ? step : NEVER;
  for (const action of actions) {
    if (action.kind !== "write" && !(aggressive && action.kind === "edit")) return NEVER;
    last = Math.max(last, reads.get(action.path)?.findLast((readAt) => readAt > step) ?? NEVER);
  }
  return last;
}

function noteReads(entry: Entry, reads: Reads, aggressive: boolean): void {
  const { actions, step, whole, result } = entry.exchange;
  entry.isWhole ??= whole === true && !wasCut(result.text);
  if (!aggressive && !entry.isWhole) return;
  for (const action of actions) {
    if (action.kind === "read") reads.get(action.path)?.push(step) ?? reads.set(action.path, [step]);
  }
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
  const reads: Reads = new Map();

  /** It is needed up to the step `until`. */
  function offer(entry: Entry, reason: Reason, until: number): void {
    const waited = steps - 1 - Math.max(until, entry.exchange.step + protectedTurns);
    if (waited < 0 || entry.isProtected) return;
    const gross = partOf(reason) === "input" ? inputSaving(entry) : outputSaving(entry);
    const saving = reason === "old-change" ? gross - PLACEHOLDER_CHARS : gross;
    if (saving >= LEAST_SAVING) candidates.push({ entry, reason, saving, waited });
  }

  function consider(entry: Entry): void {
    const { signature, exchange } = entry;
    const { step, result } = exchange;
    const repeated = repeats.get(signature) ?? NEVER;
    const old = step + maskAfter;
    offer(entry, repeated <= old ? "repeated" : "old", Math.min(repeated, old));
    if (result.failed) offer(entry, "failed", step + purgeAfter);
    else if (signature !== undefined) {
      if (deduplicate) repeats.set(signature, step);
      if (supersedeWrites) noteReads(entry, reads, aggressive);
    } else {
      const read = readBack(exchange, reads, aggressive);
      offer(entry, read <= old ? "read-back" : "old-change", Math.min(read, old));
    }
  }

  for (let index = entries.length - 1; index >= 0; index--) consider(entries[index] as Entry);
  return candidates;
}
