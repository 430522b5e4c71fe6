import { type SessionState, sessionState } from "@omo/core";
import { paragraphs } from "./answer.ts";

/** What hooks need to remember of one session. */
export interface Conversation {
  transcript?: string;
  /** It is a child that answers a `prompt` or `agent` hook. */
  judges?: boolean;
  /** Its SessionStart or SubagentStart hooks. */
  started?: Promise<string | undefined>;
  /** Context that goes to the model with the next prompt or tool result. */
  notes: (string | undefined)[];
  /** How often in a row hooks have refused to let it stop. */
  blocks: number;
  /** How often background hooks have woken it since the user wrote. */
  wakes: number;
  /** A hook said `continue: false`. It holds until the turn ends. */
  halted?: string;
  /** The last turn ended that way, so Stop hooks do not resume it. */
  stoppedByHook?: boolean;
  /** From the UserPromptSubmit hooks, for a message that has not gone out yet. */
  promptNote?: string;
  compacting?: "auto" | "manual";
  /** Aborted from the user's interrupt until the next turn. */
  turn: AbortController;
  idleTimer?: NodeJS.Timeout;
}

export const createConversations = (): SessionState<Conversation> =>
  sessionState(() => ({ notes: [], blocks: 0, wakes: 0, turn: new AbortController() }));

export function resume(conversation: Conversation): void {
  if (conversation.turn.signal.aborted) conversation.turn = new AbortController();
}

export const takeNotes = ({ notes }: Conversation): string | undefined => paragraphs(notes.splice(0));
