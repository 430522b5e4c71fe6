import type { Estimate } from "./sampling.ts";

export type Cell = string | number | Estimate | undefined;

/** Undefined where it could not be measured, as when peers cannot run. */
export type Figure = number | Estimate | undefined;

export type Budget = { name: string; value: Figure; unit?: string } & ({ atMost: Figure } | { atLeast: Figure });

export interface Table {
  title: string;
  note?: string;
  /** Keys are the column headings. */
  rows: Record<string, Cell>[];
  budgets?: Budget[];
}

export interface Conditions {
  /** Take as few samples as will show that the topic works. */
  quick: boolean;
  /** How many rounds to measure, given the topic's usual number. */
  rounds(usual: number): number;
  /** Only loopback is reachable, so peers may run. Leave them out otherwise. */
  peers: boolean;
}

/** Each topic runs in a process of its own. */
export interface Topic {
  /** Fetches what `run` needs, with `installed`, while there is still a network. */
  prepare?(): Promise<unknown>;
  /** It needs the package registry while it runs, and so runs no peer's code. */
  online?: boolean;
  run(conditions: Conditions): Promise<Table[]>;
}
