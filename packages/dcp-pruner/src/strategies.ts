import { type Entry, partOf, type Reason } from "./entry.ts";
import { sizeOf } from "./measure.ts";
import { splitNotes } from "./notes.ts";
import { PLACEHOLDER_CHARS, prunedInput } from "./placeholders.ts";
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
  entry.savings.input ??= sizeOf(input) - sizeOf(prunedInput(input));
  return entry.savings.input;
}

function showsAll(entry: Entry): boolean {
  entry.isWhole ??= entry.exchange.whole === true && !wasCut(entry.exchange.result.text);
  return entry.isWhole;
}

/** What the strategies would prune from a request of `steps` model steps, newest first. */
export function findCandidates(entries: readonly Entry[], steps: number, settings: PruneSettings): Candidate[] {
  const { deduplicate, supersedeWrites, purgeErrorsAfter, maskAfter } = settings;
  const aggressive = supersedeWrites === "aggressive";
  const protectedTurns = Math.max(settings.protectedTurns, 1);
  const candidates: Candidate[] = [];
  /** The step of the next successful call, by signature. */
  const repeats = new Map<string, number>();
  /** The steps of later reads, the nearest last, by path. */
  const reads = new Map<string, Entry[]>();

  /** `from` is the first step whose request could do without it. */
  function offer(entry: Entry, reason: Reason, from: number): void {
    const waited = steps - Math.max(from, entry.exchange.step + protectedTurns + 1);
    if (waited < 0 || entry.isProtected) return;
    const saving = partOf(reason) === "input" ? inputSaving(entry) : outputSaving(entry);
    if (saving >= LEAST_SAVING) candidates.push({ entry, reason, saving, waited });
  }

  /** The step by which every file that it changed had been read again. A read in its own step may have run first. */
  function readBack({ exchange: { actions, step } }: Entry): number {
    let last = -1;
    for (const action of actions) {
      if (action.kind !== "write" && !(aggressive && action.kind === "edit")) return NEVER;
      const read = reads.get(action.path)?.findLast((each) => each.exchange.step > step && (aggressive || showsAll(each)));
      last = Math.max(last, read?.exchange.step ?? NEVER);
    }
    return last;
  }

  for (let index = entries.length - 1; index >= 0; index--) {
    const entry = entries[index] as Entry;
    const { signature, exchange } = entry;
    const { step, result, actions, whole } = exchange;
    const repeated = (deduplicate && signature !== undefined ? repeats.get(signature) : undefined) ?? NEVER;
    const old = maskAfter === false ? NEVER : step + maskAfter;
    offer(entry, repeated <= old ? "repeated" : "old", Math.min(repeated, old) + 1);
    if (result.failed) {
      if (purgeErrorsAfter !== false) offer(entry, "failed", step + purgeErrorsAfter + 1);
    } else if (signature === undefined) {
      if (supersedeWrites) offer(entry, "read-back", readBack(entry) + 1);
    } else {
      repeats.set(signature, step);
      for (const action of actions) {
        if (action.kind !== "read" || !(aggressive || whole)) continue;
        reads.get(action.path)?.push(entry) ?? reads.set(action.path, [entry]);
      }
    }
  }
  return candidates;
}
