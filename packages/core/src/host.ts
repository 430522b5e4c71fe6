import type { ToolName } from "./call.ts";
import type { Ending } from "./event.ts";
import type { Archive } from "./history.ts";
import type { ModelChoice, ModelInfo } from "./model.ts";
import type { Session } from "./session.ts";
import type { TaskView } from "./task-view.ts";
import type { HostAccess } from "./tool.ts";

export interface SpawnRequest {
  agent: string;
  category?: string;
  title: string;
  /** Where an isolated child works. */
  place?: Pick<Session, "cwd" | "root">;
  /** The id of an earlier child to continue, perhaps one from a process that has ended. */
  resume?: string;
}

export interface Child {
  /** Made with `childSession`. Every hook for this child gets a session like it. */
  session: Session;
  /** One turn. A provider's error is an ending, not a rejection; so is an abort through `signal`. */
  run(prompt: string, options: { model?: ModelChoice; signal: AbortSignal }): Promise<Ending>;
  /** Frees what the child holds. Its history stays, so that it can be continued. */
  close(): Promise<void>;
}

export interface UserQuestion {
  question: string;
  options: readonly string[];
}

/** Jobs that a host may do itself, so that omo must not do them a second time. */
export type HostJob =
  /** Adds the `AGENTS.md` files between a file that was read and the project root. */
  | "nested-agents-md"
  /** Compacts and tries again when a request overflows the context. */
  | "overflow-recovery"
  /** Gives a result to a call that a crash or an interrupt left without one. */
  | "tool-result-repair"
  /** Loads the commands in OpenCode's folders. */
  | "opencode-commands"
  /** Keeps the user's messages, word for word, when it compacts. */
  | "keeps-user-messages"
  /** Shows omo's name and version when it starts. */
  | "start-notice"
  /** Lists its own skills to the model, in a way that the adapter cannot remove. */
  | "skill-list";

export interface HostSkill {
  id: string;
  description?: string;
  /** Its Markdown file, or its text when it has none. */
  from: { file: string } | { body: string };
}

/** What a host can do. A missing method is a missing capability; features never test a host's name. */
export interface Host {
  /** The common names of the tools that the host has itself. */
  tools: readonly string[];
  /** The common tools that omo should supply, because the host has no other way to do their job. */
  lacks: readonly string[];
  /** The tools of omo that this host needs so seldom that they go behind the gateway. */
  seldomUses?: readonly string[];
  /** The names of the agents that the host has itself. */
  agents: readonly string[];
  /** The host has permission rules or a sandbox, so omo adds no default rules of its own. */
  hasPermissions: boolean;
  /** The host talks to one provider, so a model configured for another gives way to the parent's. */
  singleProvider?: boolean;
  does?: readonly HostJob[];
  /** The adapter calls `prune`, and honours `dropThinking`. */
  editsRequests?: boolean;
  /** A folder that its rules let every agent read, on a host that would ask before a read in omo's own. */
  outputFolder?: string;
  /** The names of the other plugins that the host loads. */
  plugins?: readonly string[];
  archive?: Archive;
  /** The skills that the host would offer without omo. Never called while the harness is being created or lists its commands. */
  skills?(): Promise<readonly HostSkill[]>;
  /** The names of the MCP servers that the host runs itself. Never called while the harness is being created. */
  mcpServers?(): Promise<readonly string[]>;
  /** The host's rules and sandbox for a session, outside any tool call. */
  lend?(session: Session, signal: AbortSignal): Promise<HostAccess>;
  /** The host's own rules take one of omo's tools from a session. */
  bars?(tool: ToolName, session: Session): boolean;
  /** Somebody is at the host's interface, rather than a script. */
  attended?(session: Session): boolean;
  /** Ends the session's turn as the user's interrupt would. */
  interrupt?(session: Session): Promise<void>;
  /** Makes an unattended run exit with 1 when it ends. A `minor` failure is not worth losing the run's answer for. */
  failRun?(session: Session, options?: { minor?: boolean }): void;
  /** The host cuts a longer message between prompts, so waiting ones that would not fit follow with the next step. */
  maxMessageBytes?: number;
  /** Tells the user, not the model. */
  notify(message: string, level?: "info" | "warning"): void;
  /** Never called while the harness is being created. */
  models(): Promise<readonly ModelInfo[]>;
  spawn?(parent: Session, request: SpawnRequest): Promise<Child>;
  /** Starts a turn in a user's idle session, with its agent and model. The message is not a user's prompt. */
  wake?(session: Session, message: string): Promise<void>;
  /** Drops the failing request of a user's session, with any retries, and carries on the turn with another model or the same. */
  switchModel?(session: Session, model?: ModelChoice): Promise<void>;
  /** For a live view: called whenever a task's state, tool or usage changes, last with its ending. */
  showTask?(task: TaskView): void;
  /** Undefined when the user dismisses the question, or nobody is there. */
  question?(session: Session, question: UserQuestion, signal: AbortSignal): Promise<string | undefined>;
}
