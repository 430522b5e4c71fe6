import type { EditError } from "./edit.ts";
import type { Span } from "./text.ts";

export interface Fault extends EditError {
  /** The current lines that a retry needs. Finding them can be costly, and only the first few faults are shown. */
  spots?(): Span[];
  /** The lines that the edit's anchors named. */
  claimed?: Span;
}

export const isFault = (value: object): value is Fault => "code" in value;
