import type { Path } from "./records.ts";

export interface Problem {
  /**
   * `file`: unreadable, or broken syntax. `invalid`: a bad value. `unknown`: a key or name that means nothing.
   * `unsupported`: one that another tool knows. `notice`: valid, but likely not what was meant.
   */
  kind: "file" | "invalid" | "unknown" | "unsupported" | "notice";
  file: string;
  line?: number;
  /** Dotted, as written. Empty when the problem is with the whole file. */
  key: string;
  message: string;
}

export type Report = (kind: Problem["kind"], path: Path, message: string) => void;

/** A file, parsed. */
export interface Document {
  file: string;
  data: unknown;
  problems: Problem[];
  /** Something that could not be read may have been a restriction. */
  lost: boolean;
  lineOf(path: Path): number | undefined;
}

export function reportTo({ file, lineOf }: Document, problems: Problem[]): Report {
  return (kind, path, message) => void problems.push({ kind, file, line: lineOf(path), key: path.join("."), message });
}

export const ASKS_FIRST = "It may hold a restriction, so edits and commands ask first until it is fixed.";

/** For parsed data, where a prompt that happens to say "ask" must not count. */
export function holdsRestriction(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value === "deny" || value === "ask";
  return Object.entries(value).some(
    ([key, field]) =>
      /^(?:deny|ask|tools|disabled_(?:tools|agents|mcps|skills|commands))$/.test(key) || holdsRestriction(field),
  );
}

export function mayRestrict(text: string): boolean {
  return /permission|\b(?:deny|ask)\b|\btools["']?\s*:|disabled_(?:tools|agents|mcps|skills|commands)/i.test(text);
}
