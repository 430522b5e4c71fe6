import type { Feature, Session } from "@omo/core";

export interface Round {
  reply: string;
  session: Session;
  signal: AbortSignal;
}

/** A reason to keep a session going: a loop, a plan or open todos. */
export interface Goal {
  /** As in "Stopped the loop". */
  label: string;
  /** It goes on although the reply ends in a question, because the model was told that none would be answered. */
  ignoresQuestions?: boolean;
  /** It has a cap of its own. */
  capped?: boolean;
  /** The agent set it for itself. */
  unasked?: boolean;
  isOpen(session: Session): boolean;
  /** Changes when the goal itself moves on. */
  mark?(session: Session): string;
  /** The prompt for another round. Undefined when the goal is met, and `{ gaveUp }` with the reason when it ends unmet. */
  next(round: Round): Promise<string | { gaveUp: string } | undefined>;
  /** Rounds brought no progress. */
  abandon?(session: Session): void;
}

/** A goal, with the commands and hooks that feed it. */
export interface Workflow {
  goal?: Goal;
  feature: Feature;
}

/** The id of the user's session that this one works for. */
export const ownerOf = ({ ancestors, id }: Session): string => ancestors[0]?.id ?? id;
