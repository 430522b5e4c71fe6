import { takeFlags, unquote, wholeNumber } from "./flags.ts";

export interface LoopRequest {
  task: string;
  promise: string;
  /** It counts the first pass. */
  maxIterations: number;
  /** A command that must exit with 0 before the promise is accepted. */
  until?: string;
  maxTokens?: number;
  /** In dollars. */
  maxCost?: number;
}

export const LOOP_USAGE =
  '"task" [--until="command"] [--max-iterations=N] [--max-tokens=N] [--max-cost=DOLLARS] [--completion-promise=TEXT]';

const FLAGS = {
  until: "value",
  "max-iterations": "value",
  "max-tokens": "value",
  "max-cost": "value",
  "completion-promise": "value",
} as const;
const MOST_ITERATIONS = 1000;
const SCALES: Readonly<Record<string, number>> = { "": 1, k: 1e3, m: 1e6 };

function tokens(value: string): number {
  const [, digits = "", scale = ""] = /^(\d{1,3}(?:[,_]\d{3})+|\d+|\d+\.\d+(?=[km]))([km]?)$/i.exec(value) ?? [];
  const count = Math.round(Number(digits.replace(/[,_]/g, "")) * (SCALES[scale.toLowerCase()] ?? 0));
  if (count >= 1) return count;
  throw new Error(`--max-tokens must be a number such as 500000 or 500k, not ${value}.`);
}

function dollars(value: string): number {
  const amount = Number(/^\$?(\d*\.?\d+)$/.exec(value)?.[1]);
  if (amount > 0) return amount;
  throw new Error(`--max-cost must be an amount in dollars such as 2.50, not ${value}.`);
}

/** Reads the arguments of `/ralph-loop`. Throws a message for the user. */
export function parseLoopRequest(args: string, defaultIterations: number): LoopRequest {
  const { text, flags } = takeFlags(args, FLAGS);
  const task = unquote(text).trim();
  if (!task) throw new Error(`Give it a task: ${LOOP_USAGE}`);
  const read = (name: keyof typeof FLAGS, parse: (value: string) => number): number | undefined =>
    flags[name] === undefined ? undefined : parse(flags[name]);
  return {
    task,
    promise: flags["completion-promise"]?.trim() ?? "DONE",
    until: flags.until,
    maxIterations:
      read("max-iterations", (value) => wholeNumber("max-iterations", value, MOST_ITERATIONS)) ?? defaultIterations,
    maxTokens: read("max-tokens", tokens),
    maxCost: read("max-cost", dollars),
  };
}
