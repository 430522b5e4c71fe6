import { createHash } from "node:crypto";
import type { Outgoing } from "@omo/core";
import { createPruner, type PruneSettings } from "@omo/dcp-pruner";
import type { Step } from "./conversations.ts";

/** Gives the parts of the request that follows the first `count` steps, after the system prompt. Counts rise by one. */
export type Replay = (count: number) => Promise<{ system?: string; parts: string[] }>;

export const PROMPT = "Work through the list in TODO.md.";

/** A path as long as a real one, without the disk. */
export const pretendToSave = (text: string): string =>
  `/home/someone/.local/share/opencode/tool-output/omo/${createHash("sha256").update(text).digest("hex").slice(0, 12)}.txt`;

export const outgoing = (steps: readonly Step[], count: number): Outgoing => ({
  exchanges: steps.slice(0, count),
  steps: count,
  textAfter: 0,
});

/** Without settings, nothing is pruned. */
export function omoReplay(steps: readonly Step[], settings?: Partial<PruneSettings>, allOrNothing = false): Replay {
  const pruner = settings && createPruner({ ...settings, save: pretendToSave });
  const partsOf = ({ said, tool, input, result }: Step): string[] => [said, tool + JSON.stringify(input), result.text];
  const stored = new Map(steps.map((step) => [step.id, step]));
  const parts = [PROMPT];
  return async (count) => {
    for (const step of steps.slice(Math.max(count - 1, 0), count)) parts.push(...partsOf(step));
    const { replacements = [], batch = [] } = pruner?.pass(outgoing(steps, count), { allOrNothing }) ?? {};
    for (const { id, input, text } of batch.length > 0 ? replacements : []) {
      const step = stored.get(id) as Step;
      const result = { text: text ?? step.result.text };
      parts.splice(1 + 3 * step.step, 3, ...partsOf({ ...step, input: input ?? step.input, result }));
    }
    return { parts };
  };
}
