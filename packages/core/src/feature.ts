import type { RequestPlan } from "./agent.ts";
import type { Call, Exchange, ToolName, Verdict } from "./call.ts";
import type { Command } from "./command.ts";
import type { Ending, SessionEvent } from "./event.ts";
import type { RareTools, ServedTools } from "./gateway.ts";
import type { Outgoing, Replacement } from "./history.ts";
import type { ModelError } from "./model.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

export type Maybe<Value> = Value | undefined | Promise<Value | undefined>;

/** One piece of omo, written once for every host. */
export interface Feature {
  name: string;
  tools?: readonly Tool[];
  rareTools?: RareTools;
  servedTools?: ServedTools;
  /** Asked once. Of two commands with one name, the later wins. */
  commands?(): Maybe<readonly Command[]>;
  /** For a command that the host lists and omo does not, when the user runs it. */
  unlistedCommand?(name: string): Maybe<Command>;
  /** Added to the environment of shell commands. */
  shellEnv?: Readonly<Record<string, string>>;
  /** Added to the system prompt. Keep it the same for a whole session, or the provider's cache misses. */
  instructions?(session: Session): Maybe<string>;
  /** A hidden tool is left out of requests, and refused if it is called anyway. */
  hidesTool?(tool: ToolName, session: Session): boolean;
  /** Keeps a message that the user typed from the model, and tells them why. */
  guardPrompt?(text: string, session: Session): Maybe<{ deny: string }>;
  /** The user sent a message. A note goes to the model with it. */
  onPrompt?(text: string, session: Session): Maybe<{ note: string }>;
  /** Runs just before the request of each model step, and again with `retry` after a change of model. */
  beforeRequest?(session: Session, step: { retry?: boolean }): Maybe<Partial<RequestPlan>>;
  /** Runs before each request, on a host that allows it. Return every replacement each time. */
  prune?(outgoing: Outgoing, session: Session): Maybe<readonly Replacement[]>;
  /** The host is about to summarise the history. What is kept reaches the next request word for word. */
  onCompact?(trigger: "auto" | "manual", session: Session): Maybe<{ keep: string }>;
  /** Gives a call other arguments, before any guard sees it. The first feature to answer decides. */
  rewriteCall?(call: Call, session: Session): Maybe<Record<string, unknown>>;
  /** A guard. It runs again under the same call id when a tool finds more to do than its arguments showed. */
  beforeTool?(call: Call, session: Session): Maybe<Verdict>;
  /** `text` replaces the result; a note is added after it, and outlasts pruning. */
  afterTool?(exchange: Exchange, session: Session): Maybe<{ text?: string; note?: string }>;
  onEvent?(event: SessionEvent, session: Session): void;
  /** A request failed, whether or not the host will try it again. */
  onModelError?(error: ModelError, session: Session): Promise<void> | void;
  /** A turn ended, though it may yet be resumed. */
  onStop?(ending: Ending, session: Session): Promise<void> | void;
  /**
   * A turn ended well, and no task or message is pending. The first feature to return a prompt resumes the turn, and
   * the rest are not asked. `signal` fires when the user interrupts or writes.
   */
  carryOn?(reply: string, session: Session, signal: AbortSignal): Maybe<string>;
  dispose?(): Promise<void> | void;
}
