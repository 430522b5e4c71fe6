import type { FileChange, Host, Question, Session } from "@omo/core";
import type { Answer } from "@omo/harness/dialogs";

export interface PermissionRequest {
  session: Session;
  question: Question;
  change?: FileChange;
}

/** Whoever omo works for: a person at the TUI, or a script. */
export interface User extends Pick<Host, "notify" | "question" | "wake" | "showTask" | "failRun"> {
  attended: boolean;
  approve(request: PermissionRequest, signal: AbortSignal): Promise<Answer>;
}
