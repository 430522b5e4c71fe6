import { GATEWAY, type PastExchange, type Replacement } from "@omo/core";
import { canonical, sizeOf } from "./measure.ts";

export const REASONS = ["repeated", "read-back", "failed", "old", "old-change", "overflow"] as const;
export type Reason = (typeof REASONS)[number];

export type Part = "input" | "output";
export const partOf = (reason: Reason): Part =>
  reason === "read-back" || reason === "failed" || reason === "old-change" ? "input" : "output";

/** What is known of one exchange. It lasts from request to request, so that no text is read twice. */
export interface Entry {
  exchange: PastExchange;
  /** For a call through the gateway, the inner tool. */
  tool: string;
  isProtected: boolean;
  /** Equal for calls with the same tool and arguments. A change to a file has none, as it repeats nothing. */
  signature?: string;
  /** In characters, as stored. */
  stored: number;
  /** In characters, as sent. */
  sent: number;
  /** The characters of the request before this exchange. */
  offset: number;
  /** Filled in on demand. */
  savings: { input?: number; output?: number };
  isCut?: boolean;
  replacement?: Replacement;
}

const ALWAYS_PROTECTED = ["skill", "question"];

export function entryMaker(protectedTools: readonly string[]): (exchange: PastExchange) => Entry {
  const names = new Set([...ALWAYS_PROTECTED, ...protectedTools].map((name) => name.toLowerCase()));
  // It returns what a task would have.
  if (names.has("task")) names.add("background_output");
  return (exchange) => {
    const { input, like, actions, result } = exchange;
    const tool = exchange.tool === GATEWAY ? String(Object(input).name) : exchange.tool;
    const changesFile = actions.some(({ kind }) => kind === "edit" || kind === "write");
    const stored = sizeOf(input) + result.text.length;
    return {
      exchange,
      tool,
      isProtected: names.has(tool.toLowerCase()) || (like !== undefined && names.has(like)),
      signature: changesFile ? undefined : `${tool} ${canonical(input)}`,
      stored,
      sent: stored,
      offset: 0,
      savings: { input: undefined, output: undefined },
      isCut: undefined,
      replacement: undefined,
    };
  };
}

/** Hosts hand over a fresh copy each time, and some providers use a call's id again. */
export function isSame({ exchange: known }: Entry, { id, step, tool, result }: PastExchange): boolean {
  return known.id === id && known.step === step && known.tool === tool && known.result.text === result.text;
}
