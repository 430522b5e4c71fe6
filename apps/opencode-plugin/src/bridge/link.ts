import type { Ending, FileChange, Host, ModelChoice, Rule, Session } from "@omo/core";

/** What omo knows of one host session. */
export interface Conversation {
  session: Session;
  parent?: Conversation;
  /** The host's rules for this session, which follow those of its agent. */
  rules: readonly Rule[];
  metadata: Record<string, unknown>;
  /** The ids of the tool calls under way. */
  calls: Set<string>;
  /** Set while omo runs a turn of this child. */
  run?: { signal: AbortSignal; end?(ending: Ending): void };
  /** The host's latest failed request, until the features have seen it. */
  reporting?: Promise<void>;
}

export interface SessionRecord extends Pick<Conversation, "rules" | "metadata"> {
  id: string;
  parentId?: string;
  agent?: string;
  model?: ModelChoice;
}

export interface HostAgent {
  name: string;
  selectable: boolean;
  rules: readonly Rule[];
  model?: ModelChoice;
}

/** A request to the host's permission system, in the host's own names. */
export interface Permission {
  permission: string;
  patterns: readonly string[];
  /** What an "always" answer allows. */
  always: readonly string[];
  path?: string;
  change?: FileChange;
}

/** The tool call that a permission prompt belongs to. */
export interface Source {
  messageID: string;
  callID: string;
}

export interface Dialect {
  /** The host's names for common tools, where they differ. */
  names: Readonly<Record<string, string>>;
  /** The common names of its tools. */
  tools: readonly string[];
  lacks: readonly string[];
  /** The argument that names the file to read or change. */
  pathKey: string;
  /** Its tools take `~` in a path for the home folder. */
  expandsHome: boolean;
}

/** One folder of a running OpenCode, of either version. */
export interface Link extends Pick<Host, "notify" | "models"> {
  dialect: Dialect;
  directory: string;
  /** The top of the project, beyond which `external_directory` rules apply. */
  worktree: string;
  /** The pattern by which the host's rules know a file. */
  patternOf(path: string, outside: boolean): string;
  agents(): Promise<readonly HostAgent[]>;
  describe(id: string): Promise<SessionRecord>;
  saveMetadata(conversation: Conversation): Promise<void>;
  /** Applies the host's rules, and rejects when they or the user refuse. */
  permit(conversation: Conversation, request: Permission, source?: Source): Promise<void>;
  /** Makes a child session, or readies an earlier one, to work in `directory`. */
  openChild(
    parent: Conversation,
    child: { agent: string; title: string; directory: string; earlier?: SessionRecord },
  ): Promise<SessionRecord>;
  runChild(child: Conversation, prompt: string, model: ModelChoice | undefined, signal: AbortSignal): Promise<Ending>;
  /** Frees what the host holds for a folder that a child has left. */
  leave?(directory: string): Promise<void>;
  wake(conversation: Conversation, message: string): Promise<void>;
  switchModel?(conversation: Conversation, model: ModelChoice): Promise<void>;
}
