export const OPS = ["replace", "delete", "insert_before", "insert_after"] as const;

export interface Edit {
  op: (typeof OPS)[number];
  /** An anchor such as `12#ab`. An insert without one goes to the start (before) or the end (after) of the file. */
  at?: string;
  /** The last line of a range. */
  to?: string;
  /** The new text, without line endings. */
  lines?: readonly string[] | string;
  /** Write the lines even if they start with what looks like an anchor. */
  literal?: boolean;
}

export type ErrorCode =
  | "changed"
  | "ambiguous"
  | "unknown_anchor"
  | "not_shown"
  | "overlap"
  | "tagged_text"
  | "encoding"
  | "invalid"
  | "file";

export interface EditError {
  /** Its index in the batch. Missing when the fault is not one edit's. */
  edit?: number;
  code: ErrorCode;
  message: string;
}

export interface Rejection {
  ok: false;
  errors: EditError[];
  /** For the model: the reasons, then the current lines with fresh anchors. */
  text: string;
}

export type EditResult = { ok: true; text: string; diff: string } | Rejection;
