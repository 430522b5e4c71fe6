import type { RequestPlan, Team } from "./agent.ts";
import type { Call, Exchange, ToolName, ToolResult, Verdict } from "./call.ts";
import type { Ending, SessionEvent } from "./event.ts";
import type { ModelError } from "./model.ts";
import type { Session } from "./session.ts";
import type { HostAccess, Tool } from "./tool.ts";

export interface StopOptions {
  /**
   * Nothing can wake the session later, as in an unattended run, so wait here for its background work.
   * It is assumed on a host without `wake`.
   */
  hold?: boolean;
  /** The user's interrupt. It ends the wait, and counts as an aborted turn. */
  signal?: AbortSignal;
}

/** Every feature as one. Adapters call these, and none of them rejects. */
export interface Hooks {
  tools: readonly Tool[];
  instructions(session: Session): Promise<string | undefined>;
  /** Whether the session gets a tool, be it the host's or omo's. */
  offers(tool: ToolName, session: Session): boolean;
  /** For what the user typed: not for a child's brief, a wake-up or a resume. Returns text to send with it. */
  onPrompt(text: string, session: Session): Promise<string | undefined>;
  /** For each model step, but not for titles or summaries. Set `retry` when the step was planned before. */
  beforeRequest(session: Session, step?: { retry?: boolean }): Promise<RequestPlan>;
  /** For the host's own tools. */
  beforeTool(call: Call, session: Session): Promise<Verdict | undefined>;
  /** For the host's own tools. `text` replaces the result, and `note` follows it. */
  afterTool(exchange: Exchange, session: Session): Promise<{ text?: string; note?: string }>;
  /** For omo's tools: guards, the tool and `afterTool` in one. */
  runTool(name: string, input: unknown, session: Session, access: HostAccess): Promise<ToolResult>;
  emit(event: SessionEvent, session: Session): void;
  /** For each failed request, the last one included, before the turn is reported as ended. */
  onModelError(error: ModelError, session: Session): Promise<void>;
  /**
   * Once for each ended turn of a user's session; omo drives its own children.
   * Returns the message to carry on with, if there is one.
   */
  onStop(ending: Ending, session: Session, options?: StopOptions): Promise<string | undefined>;
  dispose(): Promise<void>;
}

export interface Harness extends Hooks {
  team: Team;
  /** The top folder of the project. */
  root: string;
}
