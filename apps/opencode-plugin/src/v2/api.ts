// The part of OpenCode 2's plugin API that omo uses, as 2.2 behaves. Its published types need 150 MB of dependencies.
import type { Effect } from "@omo/core";
import type { ModelRef, Tokens } from "../bridge/models.ts";
import type { SessionFields } from "../bridge/records.ts";

export interface HostRule {
  action: string;
  resource: string;
  effect: Effect;
}

export interface SessionInfo extends SessionFields {
  permissions?: HostRule[];
  location: { directory: string };
}

export interface SessionMessage {
  type: string;
  time: { created: number };
  text?: string;
  summary?: string;
  content?: {
    type: string;
    text?: string;
    name?: string;
    state?: { input: unknown; content?: Content; error?: HostError };
  }[];
}

export interface AgentInfo {
  id: string;
  name: string;
  description?: string;
  system?: string;
  color?: string;
  mode: string;
  hidden: boolean;
  model?: ModelRef;
  permissions: HostRule[];
}

export interface AgentEditor {
  list(): AgentInfo[];
  update(id: string, change: (agent: AgentInfo) => void): void;
  remove(id: string): void;
  default(id: string): void;
}

export interface ModelInfo extends ModelRef {
  package?: string;
  enabled: boolean;
  capabilities: { temperature?: boolean };
  limit: { context: number; output: number };
  variants: { id: string; settings?: object }[];
}

export interface HostError {
  type: string;
  message: string;
  status?: number;
}

export type Content = string | { type: string; text?: string }[];

export interface ToolCall {
  sessionID: string;
  agent: string;
  messageID: string;
  id: string;
}

export interface ToolInfo {
  name: string;
  description: string;
  input: object;
  options: { codemode: boolean; permission: string };
  execute(input: unknown, context: ToolCall & { signal: AbortSignal }): Promise<{ content: string; metadata?: object }>;
}

interface ToolHooks {
  "execute.before": ToolCall & { tool: string; input: unknown };
  "execute.after": ToolCall & { tool: string; input: unknown } & (
      | { status: "completed"; result: { content?: Content; output?: unknown } }
      | { status: "error"; error: Error }
    );
}

export interface PermissionCheck {
  sessionID: string;
  agent?: string;
  action: string;
  resources: readonly string[];
  save?: readonly string[];
  metadata?: Record<string, unknown>;
  source?: { type: "tool"; messageID: string; id: string };
}

export type Evaluation = PermissionCheck & { effect: Effect; message?: string };

export interface RequestPart {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  providerExecuted?: boolean;
  result?: { type: string; value: unknown };
}

export interface RequestMessage {
  id?: string;
  role: string;
  content: RequestPart[];
  metadata?: Record<string, unknown>;
}

export interface SessionHooks {
  prompt: {
    sessionID: string;
    messageID: string;
    /** The host adds the text of `skills`, which the user picked from its list. */
    prompt: { text: string; files?: object[]; skills?: { id: string }[] };
    delivery: string;
  };
  context: {
    sessionID: string;
    agent: string;
    model: ModelRef;
    system: { type: "text"; text: string }[];
    messages: RequestMessage[];
    tools: Record<string, object>;
    options: Record<string, unknown>;
  };
  /** The request for a summary. */
  compaction: SessionHooks["context"];
  retry: { sessionID: string; error: HostError; decision: { retry: boolean; delay?: number } };
  "experimental.idle": { sessionID: string };
}

interface Events {
  "session.text.delta": { delta: string };
  "session.text.ended": { text: string };
  "session.reasoning.delta": object;
  "session.tool.input.started": object;
  "session.tool.input.delta": object;
  "session.tool.failed": { id: string };
  "session.step.started": object;
  "session.step.ended": {
    cost: number;
    tokens: Tokens;
  };
  "session.execution.succeeded": object;
  "session.execution.failed": { error: HostError };
  "session.execution.interrupted": { reason: string };
  "session.deleted": object;
  "session.revert.committed": object;
  "session.compaction.started": { reason: "auto" | "manual" };
  "session.compaction.ended": object;
  "permission.asked": PermissionCheck & { id: string };
  "permission.replied": { requestID: string; reply: string };
  "form.created": { form: { sessionID: string } };
  "form.replied": object;
  "form.cancelled": object;
  "plugin.updated": object;
  "agent.updated": object;
  "model.updated": object;
}

export type Event = {
  [Type in keyof Events]: { type: Type; data: Events[Type] & { sessionID?: string } };
}[keyof Events];

type Hook<Spec> = <Name extends keyof Spec>(name: Name, hook: (event: Spec[Name]) => Promise<void>) => Promise<unknown>;
type Transform<Editor> = (change: (editor: Editor) => void) => Promise<unknown>;
type OnSession<Input = unknown, Output = unknown> = (input: { sessionID: string } & Input) => Promise<Output>;

export interface Context {
  location: { directory: string; project: { directory: string } };
  agent: { list(): Promise<{ data: AgentInfo[] }>; transform: Transform<AgentEditor> };
  model: {
    list(): Promise<{ data: ModelInfo[] }>;
    default(): Promise<{ data?: ModelRef }>;
    transform: Transform<{ default: { get(): { providerID: string; modelID: string } | undefined } }>;
  };
  command: {
    list(): Promise<{ data: { name: string }[] }>;
    transform: Transform<{
      add(command: { name: string; description: string; execute(input: SessionHooks["prompt"]): Promise<void> }): void;
    }>;
  };
  skill: { list(): Promise<{ data: { id: string; description?: string; path: string; content: string }[] }> };
  mcp: { list(): Promise<{ data: { name: string; status: { status: string } }[] }> };
  shell: { hook: Hook<{ "create.before": { env: object } }> };
  tool: { transform: Transform<{ add(tool: ToolInfo): void }>; hook: Hook<ToolHooks> };
  permission: {
    assert(check: PermissionCheck): Promise<void>;
    hook: Hook<{ evaluate: Evaluation }>;
  };
  event: { subscribe(options: { types: Event["type"][]; signal: AbortSignal }): AsyncIterable<Event> };
  rpc: {
    register(
      definition: object,
      handlers: Record<string, (input: { sessionID?: string }) => Promise<unknown>>,
    ): Promise<{ events: { emit(name: string, data: object): Promise<void> } }>;
  };
  session: {
    hook: Hook<SessionHooks>;
    create(input: { parentID: string; agent: string; title: string }): Promise<SessionInfo>;
    get: OnSession<unknown, SessionInfo>;
    context: OnSession<unknown, SessionMessage[]>;
    list(page: { limit: number; cursor?: string }): Promise<{ data: SessionInfo[]; cursor: { next?: string } }>;
    update: OnSession<{ metadata: object }>;
    move: OnSession<{ directory: string }>;
    switchAgent: OnSession<{ agent: string }>;
    switchModel: OnSession<{ model: ModelRef }>;
    prompt: OnSession<{ text: string; files?: object[]; delivery?: string }>;
    synthetic: OnSession<{ id?: string; text: string; description?: string; resume?: boolean }>;
    interrupt: OnSession<{ resume?: boolean }>;
    wait: OnSession;
  };
}
