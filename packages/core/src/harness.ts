import type { RequestPlan, Team } from "./agent.ts";
import type { Call, Exchange, ToolName, ToolResult, Verdict } from "./call.ts";
import type { CommandInfo, PromptPlan } from "./command.ts";
import type { Ending, SessionEvent } from "./event.ts";
import type { Outgoing, Replacement } from "./history.ts";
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
  commands(): Promise<readonly CommandInfo[]>;
  /** To add to the environment of the host's shell. */
  shellEnv: Readonly<Record<string, string>>;
  instructions(session: Session): Promise<string | undefined>;
  /** The same text in pieces, each named for its feature. */
  instructionPieces(session: Session): Promise<readonly { name: string; text: string }[]>;
  /** Whether the session gets a tool, be it the host's or omo's. */
  offers(tool: ToolName, session: Session): boolean;
  /**
   * First of all for what the user typed: not for a child's brief, a wake-up or a resume. Undefined sends it as it is.
   * Pass a command that came through the host's own command list as `/name arguments`, with `asCommand`.
   */
  beforePrompt(
    text: string,
    session: Session,
    options?: { asCommand?: boolean; signal?: AbortSignal },
  ): Promise<PromptPlan | undefined>;
  /** Next, if the message goes out: with the text as typed, and any new agent. Returns text to send with it. */
  onPrompt(text: string, session: Session): Promise<string | undefined>;
  /** For each model step, but not for titles or summaries. Set `retry` when the step was planned before. */
  beforeRequest(session: Session, step?: { retry?: boolean }): Promise<RequestPlan>;
  /** After `beforeRequest`. Missing when nothing prunes, so that the history need not be read. */
  prune?(outgoing: Outgoing, session: Session): Promise<readonly Replacement[]>;
  /** Before a compaction. Returns text that must follow the summary word for word. Emit `compacted` afterwards. */
  onCompact(trigger: "auto" | "manual", session: Session): Promise<string | undefined>;
  /** For the host's own tools, before `beforeTool`. Returns new arguments, whose actions `beforeTool` must get. */
  rewriteCall(call: Call, session: Session): Promise<Record<string, unknown> | undefined>;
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
