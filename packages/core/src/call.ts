/** What a tool call does. Guards judge these, so they hold whatever a host calls its tools. Paths are absolute. */
export type Action =
  /** `search` looks through a folder; `edit` changes or removes a file; `write` creates or overwrites one whole. */
  | { kind: "read" | "search" | "edit" | "write"; path: string }
  | { kind: "shell"; command: string; cwd: string }
  | { kind: "fetch"; url: string };

/** Equal for equal actions. */
export const actionKey = (action: Action): string => JSON.stringify(action, Object.keys(action).sort());

export interface ToolName {
  /**
   * Adapters give host tools their common names: `read`, `write`, `edit`, `patch`, `bash`, `grep`, `glob`, `list`,
   * `webfetch`, `websearch`, `task`, `skill`, `todowrite`, `question`. Any other tool keeps its own.
   */
  tool: string;
  /** The common tool whose settings cover this one too, as `edit` covers `hashline_edit`. */
  like?: string;
}

export interface Call extends ToolName {
  id: string;
  input: unknown;
  actions: readonly Action[];
  /** omo makes the call itself, as for a loop's check. The rules hold, but it is not one of the model's steps. */
  automatic?: boolean;
  /** For actions that the arguments did not show, such as one file of a rename: what they would change. */
  change?: FileChange;
}

/** A stretch of a tool's output, `text.slice(start, end)`, that shows consecutive lines of a file. */
export interface Quote {
  path: string;
  /** Counted from 1. */
  firstLine: number;
  /** Without the host's numbering. A line that the host cut short holds the part it showed. */
  lines: readonly string[];
  start: number;
  end: number;
}

export interface ToolResult {
  text: string;
  failed?: boolean;
  /** For reads and searches, in order. */
  quotes?: readonly Quote[];
  /** For the user's eyes, not the model's. */
  change?: FileChange;
}

export interface FileChange {
  path: string;
  /** A unified diff. */
  diff: string;
}

export interface Exchange extends Call {
  result: ToolResult;
}

export interface Question {
  ask: string;
  /** What an "always" answer covers from then on, such as `bash: git push *`. */
  remember?: readonly string[];
}

/** No verdict lets the call go on to the host's own rules. With nobody to ask, a question is a denial. */
export type Verdict = { deny: string } | Question;
