import type { Session } from "./session.ts";

/** What becomes of a message that the user typed. */
export type PromptPlan =
  | {
      /** Sent instead of what was typed. */
      text: string;
      /** Leads the session from this message on. */
      agent?: string;
      /** `provider/model`, for this turn alone. */
      model?: string;
    }
  /** Nothing goes to the model, and the user is told this. An unattended run exits with 1 when it is `failed`. */
  | { notice: string; agent?: string; failed?: boolean };

/** A slash command is data, which adapters list in their host's own way. */
export interface CommandInfo {
  /** Without the slash. */
  name: string;
  description: string;
  /** Its author wrote no description, so that is the start of its text. */
  undescribed?: boolean;
  argumentHint?: string;
  /** `built-in`, or the file that defines it. */
  source: string;
  /** Asks for the trust that running it would need, so that `omo trust` can list it. Runs nothing. */
  askTrust?(): Promise<void>;
}

export interface Command extends CommandInfo {
  /** A thrown error reaches the user as a failed notice. */
  run(args: string, session: Session, signal: AbortSignal): PromptPlan | Promise<PromptPlan>;
}

/** Reads `/name arguments`. A path such as `/usr/bin` is not a command. */
export function parseCommand(text: string): { name: string; args: string } | undefined {
  const [head, name] = /^\s*\/([^\s/]+)(?:\s|$)/.exec(text) ?? [];
  return head && name ? { name, args: text.slice(head.length).trim() } : undefined;
}
