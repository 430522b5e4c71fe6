import type { Action, Ending, FileChange, Host, HostAccess, ModelChoice, Question, Rule, Session } from "@omo/core";

/** What omo knows of one host session. */
export interface Conversation {
  session: Session;
  parent?: Conversation;
  /** The host's rules for this session, which follow those of its agent. */
  rules: readonly Rule[];
  /** Its agent's rules and its own, as of the latest request. */
  allRules?: readonly Rule[];
  metadata: Record<string, unknown>;
  /** The ids of the tool calls under way. */
  calls: Set<string>;
  /** Set while omo runs a turn of this child. */
  run?: { signal: AbortSignal; end?(ending: Ending): void };
  /** It had been answered before this process met it. */
  used: boolean;
  /** The features have heard of it. */
  opened?: boolean;
}

export interface SessionRecord extends Pick<Conversation, "rules" | "metadata" | "used"> {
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
  /** Set by a host that lets its own config have the last word on it. */
  prompt?: string;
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

/** The host's permission system, for one call of an omo tool or for something that omo does by itself. */
export interface Lent extends Pick<HostAccess, "signal" | "afterEdit"> {
  /** Applies the host's rules, and rejects when they or the user refuse. */
  permit(request: Permission): Promise<void>;
  /** Applies the host's rules to the requests, and sees that the user is asked even where they allow. */
  permitAsking(
    requests: Permission[],
    question: Question,
    actions: readonly Action[],
    change?: FileChange,
  ): Promise<void>;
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
export interface Link
  extends Pick<Host, "notify" | "models" | "plugins">,
    Required<Pick<Host, "archive" | "skills" | "mcpServers" | "failRun">> {
  dialect: Dialect;
  directory: string;
  /** The top of the project, beyond which `external_directory` rules apply. */
  worktree: string;
  /** The pattern by which the host's rules know a file. */
  patternOf(path: string, outside: boolean): string;
  agents(): Promise<readonly HostAgent[]>;
  describe(id: string): Promise<SessionRecord>;
  saveMetadata(conversation: Conversation): Promise<void>;
  lend(conversation: Conversation, signal: AbortSignal): Lent;
  attends(conversation: Conversation): boolean;
  /** False when the turn will stop only at its next step. */
  interrupt(session: Session): Promise<boolean>;
  /** Makes a child session, or readies an earlier one, to work in `directory`. */
  openChild(
    parent: Conversation,
    child: { agent: string; title: string; directory: string; earlier?: SessionRecord },
  ): Promise<SessionRecord>;
  runChild(child: Conversation, prompt: string, model: ModelChoice | undefined, signal: AbortSignal): Promise<Ending>;
  /** Drops what the adapter holds for a session. */
  forget(session: { id: string }): void;
  /** Frees what the host holds for a folder that a child has left. */
  leave?(directory: string): Promise<void>;
  wake(conversation: Conversation, message: string): Promise<void>;
  switchModel(conversation: Conversation, model?: ModelChoice): Promise<void>;
}

export async function hostAgent(link: Link, agent: string): Promise<HostAgent | undefined> {
  return (await link.agents()).find(({ name }) => name === agent);
}
