import type { FileChange, Host, Question, Session } from "@omo/core";

export interface PermissionRequest {
  session: Session;
  question: Question;
  change?: FileChange;
}

/** A refusal is worded for the model. */
export type Answer = "once" | "always" | { refusal: string };

/** Whoever omo works for: a person at the TUI, or a script. */
export interface User extends Pick<Host, "notify" | "question" | "wake" | "showTask" | "failRun"> {
  attended: boolean;
  approve(request: PermissionRequest, signal: AbortSignal): Promise<Answer>;
}
