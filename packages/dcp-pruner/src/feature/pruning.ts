import { type Feature, isOverflow, type Replacement, type Services, type Session, type Verdict } from "@omo/core";
import * as z from "zod";
import { REASONS } from "../entry.ts";
import { holdsPlaceholder } from "../placeholders.ts";
import { createPruner, type Pruned, type Pruner } from "../pruner.ts";
import type { PruneSettings } from "../settings.ts";
import type { Save } from "../truncate.ts";
import type { Gauge } from "./gauge.ts";
import { optionalRecords } from "./records.ts";
import { describeBatch } from "./report.ts";

export interface PruningOptions {
  folder: string;
  /** Whether the strategies run. */
  prune: boolean;
  settings: PruneSettings;
  notification: "off" | "minimal" | "detailed";
  /** After an overflow, cut the largest outputs and try again before the host compacts. */
  cutOnOverflow: boolean;
}

interface State {
  pruner: Pruner;
  /** When the pruner was made. */
  since: number;
  /** The last request. */
  last?: { at: number; model?: string };
  /** The request under way follows a cut, so another overflow is the host's. */
  wasCut?: boolean;
}

const NO_STRATEGY = { deduplicate: false, supersedeWrites: false, purgeErrorsAfter: false, maskAfter: false } as const;
const MINUTE_MS = 60_000;
const NEARLY_FULL = 0.75;
/** Of the window. Smaller batches would rewrite the cache at every step. */
const WORTH_FREEING = 0.05;

const schema = (): z.ZodType<{ prunes: ReturnType<Pruner["prunes"]>; last?: State["last"] }> =>
  z.object({
    prunes: z.array(z.object({ id: z.string(), reason: z.enum(REASONS), digest: z.string() })),
    last: z.object({ at: z.number(), model: z.string().optional() }).optional(),
  });

export function pruningFeature(
  { folder, prune, settings, notification, cutOnOverflow }: PruningOptions,
  { host, switchModel, gauge, save }: Pick<Services, "host" | "switchModel"> & { gauge: Gauge; save: Save },
): Feature {
  const records = optionalRecords({ folder, kind: "prunes", schema }, host);
  const states = new Map<string, State>();

  function stateOf(session: Session): State {
    const known = states.get(session.id);
    // Starting afresh each day saves the outputs again, which would otherwise expire while requests point to them.
    if (known && Date.now() - known.since < 24 * 60 * MINUTE_MS) return known;
    const { prunes: earlier, last } = known
      ? { ...known, prunes: known.pruner.prunes() }
      : (records.get(session.id) ?? {});
    const pruner = createPruner({ ...settings, ...(prune ? {} : NO_STRATEGY), save, earlier });
    const state = { pruner, since: Date.now(), last };
    states.set(session.id, state);
    return state;
  }

  function store(session: Session, { pruner, last }: State): void {
    records.set(session.id, { prunes: pruner.prunes(), last });
  }

  function announce(batch: readonly Pruned[], session: Session, state: State): void {
    // Until the turn ends, a killed process would leave a time that makes a warm cache look cold.
    store(session, { ...state, last: undefined });
    if (notification === "off" || session.ancestors.length > 0) return;
    host.notify(describeBatch(batch, notification === "detailed", session.cwd));
  }

  return {
    name: "dynamic-context-pruning",
    async prune(outgoing, session): Promise<Replacement[]> {
      const window = (await gauge.window(session)) ?? Number.POSITIVE_INFINITY;
      const state = stateOf(session);
      const { model } = session;
      const { last } = state;
      const isClaude = /claude|anthropic/i.test(model ?? "");
      const lifetime = (isClaude ? 5 : 60) * MINUTE_MS;
      const { replacements, batch } = state.pruner.pass(outgoing, {
        cold: last !== undefined && (last.model !== model || Date.now() - last.at > lifetime),
        allOrNothing: isClaude,
        urgentFrom: gauge.used(session) > window * NEARLY_FULL ? window * WORTH_FREEING : undefined,
      });
      state.last = { at: Date.now(), model };
      if (batch.length > 0) announce(batch, session, state);
      return replacements;
    },
    beforeTool({ input }): Verdict | undefined {
      if (!holdsPlaceholder(input)) return undefined;
      return { deny: "Nothing was done: an argument is the placeholder from a pruned call. Send the real text." };
    },
    async onModelError(error, session): Promise<void> {
      const state = states.get(session.id);
      if (!cutOnOverflow || !state || state.wasCut || !isOverflow(error)) return;
      const batch = state.pruner.shrink(await gauge.window(session));
      if (batch.length === 0) return;
      state.wasCut = true;
      announce(batch, session, state);
      await switchModel(session);
    },
    onEvent(event, { id }): void {
      if (event.type === "closed") records.forget(id);
      const state = states.get(id);
      if (!state) return;
      if (event.type === "closed") states.delete(id);
      else if (event.type === "compacted") state.pruner.compacted();
      else if (event.type === "usage" && event.usage.output > 0) state.wasCut = false;
    },
    onStop(_, session): void {
      const state = states.get(session.id);
      if (state) store(session, state);
    },
  };
}
