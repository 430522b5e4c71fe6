import { createHash } from "node:crypto";
import type { Outgoing, PastExchange, Replacement } from "@omo/core";
import { CACHE_READ, CACHE_WRITE, type Outlook, rewriteCost, worthwhile } from "./batch.ts";
import { type Entry, entryMaker, isSame, partOf, type Reason } from "./entry.ts";
import { CHARS_PER_TOKEN, canonical, sizeOf } from "./measure.ts";
import { HEAD_CHARS, prunedInput, prunedOutput } from "./placeholders.ts";
import { DEFAULT_SETTINGS, type PruneSettings } from "./settings.ts";
import { type Candidate, findCandidates, outputSaving } from "./strategies.ts";
import type { Save } from "./truncate.ts";

/** One decision, as plain data. It holds none of the conversation's text. */
export interface Prune {
  id: string;
  reason: Reason;
  /** Of what was pruned, so that another call under the same id is left alone. */
  digest: string;
}

export interface Pruned {
  exchange: PastExchange;
  tool: string;
  reason: Reason;
  /** Saved in each request, estimated. */
  tokens: number;
}

export interface PrunerOptions extends Partial<PruneSettings> {
  /** Must give the same path for the same text. An output that it cannot keep is not pruned. */
  save: Save;
  /** The `prunes` of an earlier pruner of this conversation. */
  earlier?: readonly Prune[];
}

export interface Conditions {
  /** The provider holds nothing of this conversation, so a change is free. */
  cold?: boolean;
  /** The provider caches up to marks in the request, as Anthropic does, so an early change loses all of the history. */
  allOrNothing?: boolean;
  /** Room is short: prune whatever it costs, if that frees this many tokens. */
  urgentFrom?: number;
}

/** The pruner of one conversation. */
export interface Pruner {
  /** Every replacement for this request, and those among them that are new. */
  pass(outgoing: Outgoing, conditions?: Conditions): { replacements: Replacement[]; batch: Pruned[] };
  /**
   * The last request overflowed: cuts its largest outputs, recent ones too, until it fills half the window. Cuts
   * nothing when that would still leave it nearly full.
   */
  shrink(windowTokens?: number): Pruned[];
  /** The history was replaced by a summary, so decisions about what is gone can go too. */
  compacted(): void;
  prunes(): Prune[];
}

/** Without masking, rewrites may put the bill at most this far above that of no pruning, wherever it ends. */
const MOST_AT_RISK = 0.04;
/** Savings are counted in characters, and a placeholder has more tokens to a character than what it replaces. */
const SURE_SHARE = 0.8;
/**
 * A rewrite costs in proportion to the history, and waiting as the square of the wait. So the cheapest interval between
 * batches grows as the root of the steps. This is half of it, when a quarter of the history can go.
 */
const STAY_FACTOR = 4;
const NEARLY_FULL = 0.8;

function digestOf({ tool, input, result }: PastExchange, reason: Reason): string {
  const text = partOf(reason) === "input" ? canonical(input) : result.text;
  return createHash("sha256").update(tool).update(text).digest("base64url").slice(0, 12);
}

export function createPruner({ save, earlier = [], ...given }: PrunerOptions): Pruner {
  const settings = { ...DEFAULT_SETTINGS, ...given };
  const entryOf = entryMaker(settings.protectedTools);
  const decided = new Map<string, Prune[]>();
  const record = (prune: Prune): unknown => decided.get(prune.id)?.push(prune) ?? decided.set(prune.id, [prune]);
  for (const prune of earlier) record(prune);
  const entries: Entry[] = [];
  /** The characters of the last request, as sent and as stored. */
  let last: { sent: number; stored: number } | undefined;
  /** In characters at the input price: the bill without pruning, and how far below it the real one is. */
  const ledger = { unpruned: 0, ahead: 0 };
  let wasCompacted = false;

  /** Returns the characters saved. */
  function replace(entry: Entry, reason: Reason): number {
    const { id, input, result } = entry.exchange;
    const change =
      partOf(reason) === "input"
        ? { input: prunedInput(input, reason, save) as Replacement["input"] }
        : { text: prunedOutput(result.text, reason, save) };
    if ((change.input ?? change.text) === undefined) return 0;
    const before = entry.sent;
    entry.replacement = { ...entry.replacement, id, ...change };
    entry.sent = sizeOf(entry.replacement.input ?? input) + (entry.replacement.text ?? result.text).length;
    return before - entry.sent;
  }

  function meet(exchange: PastExchange): Entry {
    const entry = entryOf(exchange);
    for (const { reason, digest } of decided.get(exchange.id) ?? []) {
      if (digest === digestOf(exchange, reason)) replace(entry, reason);
    }
    return entry;
  }

  function take({ exchanges, textAfter }: Outgoing): { sent: number; stored: number } {
    const size = { sent: 0, stored: 0 };
    for (let index = 0; index < exchanges.length; index++) {
      const exchange = exchanges[index] as PastExchange;
      const known = entries[index];
      const entry = known && isSame(known, exchange) ? known : meet(exchange);
      entries[index] = entry;
      entry.offset = size.sent + exchange.textBefore;
      size.sent = entry.offset + entry.sent;
      size.stored += exchange.textBefore + entry.stored;
    }
    entries.length = exchanges.length;
    return { sent: size.sent + textAfter, stored: size.stored + textAfter };
  }

  function commit(chosen: readonly Pick<Candidate, "entry" | "reason">[]): Pruned[] {
    return chosen.flatMap(({ entry, reason }) => {
      const { exchange, tool } = entry;
      const before = entry.replacement;
      const saved = replace(entry, reason);
      if (entry.replacement === before) return [];
      record({ id: exchange.id, reason, digest: digestOf(exchange, reason) });
      return { exchange, tool, reason, tokens: saved / CHARS_PER_TOKEN };
    });
  }

  function forgetTheGone(): void {
    const present = new Set(entries.flatMap(({ replacement }) => replacement?.id ?? []));
    for (const id of decided.keys()) if (!present.has(id)) decided.delete(id);
    wasCompacted = false;
  }

  function outlook(steps: number): Outlook {
    // Masking yields candidates at every step. For a steady flow, the rent-or-buy rule gives the cheapest batches.
    if (settings.maskAfter) return { stay: ({ waited }) => waited, mostCost: Number.POSITIVE_INFINITY };
    // A prune gains only until a later batch would have taken it. The conversation may also end now.
    return { stay: () => STAY_FACTOR * Math.sqrt(steps), mostCost: ledger.ahead + ledger.unpruned * MOST_AT_RISK };
  }

  const charsOf = (batch: readonly Pruned[]): number =>
    batch.reduce((sum, { tokens }) => sum + tokens * CHARS_PER_TOKEN, 0);

  return {
    pass(
      outgoing,
      { cold, allOrNothing = false, urgentFrom = Number.POSITIVE_INFINITY } = {},
    ): ReturnType<Pruner["pass"]> {
      const size = take(outgoing);
      const isFree = cold || wasCompacted;
      if (wasCompacted) forgetTheGone();
      // After a restart the provider may still hold nearly all of it.
      const previous = last ?? size;
      const cache = { cached: Math.min(previous.sent, size.sent), allOrNothing };
      ledger.unpruned += previous.stored * CACHE_READ + Math.max(size.stored - previous.stored, 0) * CACHE_WRITE;
      ledger.ahead += (size.stored - size.sent) * CACHE_READ * SURE_SHARE;

      const candidates = findCandidates(entries, outgoing.steps, settings);
      const isUrgent = candidates.reduce((sum, { saving }) => sum + saving, 0) >= urgentFrom * CHARS_PER_TOKEN;
      const chosen = (
        isFree || isUrgent ? candidates : worthwhile(candidates, cache, outlook(outgoing.steps))
      ).toReversed();
      const batch = commit(chosen);
      const saved = charsOf(batch);
      if (saved > 0 && !isFree) ledger.ahead -= rewriteCost(cache, chosen[0]?.entry.offset ?? 0, saved);
      last = { sent: size.sent - saved, stored: size.stored };

      const replacements: Replacement[] = [];
      for (const { replacement } of entries) if (replacement) replacements.push(replacement);
      return { replacements, batch };
    },
    shrink(windowTokens = Number.POSITIVE_INFINITY): Pruned[] {
      if (!last) return [];
      // It did not fit, so the window is no larger than it, whatever is said of the window.
      const window = Math.min(windowTokens * CHARS_PER_TOKEN, last.sent);
      const cuts = entries
        .filter(({ isProtected }) => !isProtected)
        .map((entry) => ({ entry, reason: "overflow" as const, saving: outputSaving(entry) - HEAD_CHARS }))
        .filter(({ saving }) => saving > 0)
        .sort((a, b) => b.saving - a.saving);
      let left = last.sent;
      let count = 0;
      while (left > window / 2 && count < cuts.length) left -= cuts[count++]?.saving ?? 0;
      const batch = left > window * NEARLY_FULL ? [] : commit(cuts.slice(0, count));
      last.sent -= charsOf(batch);
      return batch;
    },
    compacted(): void {
      wasCompacted = true;
    },
    prunes: () => [...decided.values()].flat(),
  };
}
