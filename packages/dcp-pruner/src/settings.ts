/** A turn is one model step. A strategy that is `false` is off. */
export interface PruneSettings {
  /** Calls of the last this many turns are left alone. The last turn always is, as the model has yet to see it. */
  protectedTurns: number;
  /** `skill` and `question` are protected whatever this says. */
  protectedTools: readonly string[];
  /** A read of all of a file also repeats each earlier read of it. */
  deduplicate: boolean;
  /** `whole` waits for a read of all of the file, and spares edits. Both take what a later write has replaced. */
  supersedeWrites: false | "whole" | "aggressive";
  purgeErrorsAfter: false | number;
  maskAfter: false | number;
}

export const DEFAULT_SETTINGS: PruneSettings = {
  protectedTurns: 3,
  protectedTools: ["task", "todowrite", "todoread", "lsp_rename", "session_read", "session_write", "session_search"],
  deduplicate: true,
  supersedeWrites: "whole",
  purgeErrorsAfter: 5,
  maskAfter: false,
};
