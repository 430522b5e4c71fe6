// The part of OpenCode 1's plugin API that omo uses, as 1.19 behaves. Its published types lag behind the binary.
import type { Effect, Todo } from "@omo/core";
import type { Tokens } from "../bridge/models.ts";
import type { SessionFields } from "../bridge/records.ts";

export interface Request {
  method: "GET" | "POST" | "PATCH";
  url: string;
  body?: object;
  query?: object;
  headers?: Record<string, string>;
}

export interface PluginInput {
  directory: string;
  worktree: string;
  /** The generated client lacks newer routes, so every call goes through its transport. */
  client: { _client: { request(request: Request): Promise<{ data?: unknown; error?: unknown }> } };
}

export interface HostRule {
  permission: string;
  pattern: string;
  action: Effect;
}

export interface SessionInfo extends SessionFields {
  permission?: HostRule[];
  directory: string;
}

export interface MessageModel {
  providerID: string;
  modelID: string;
  variant?: string;
}

export interface AgentInfo {
  name: string;
  mode: string;
  hidden?: boolean;
  permission: HostRule[];
  model?: MessageModel;
  variant?: string;
}

export interface ModelInfo {
  id: string;
  providerID: string;
  api: { npm: string };
  limit: { context: number; output: number };
  capabilities: { temperature: boolean; reasoning: boolean };
  variants?: Record<string, object>;
}

export interface SkillInfo {
  name: string;
  description?: string;
  location: string;
  content: string;
}

export interface CommandInfo {
  name: string;
  source?: string;
}

export interface HostError {
  name: string;
  data?: { message?: string; statusCode?: number };
}

export interface UserMessage {
  role: "user";
  id: string;
  sessionID: string;
  agent: string;
  model: MessageModel;
  time: { created: number };
  tools?: Record<string, boolean>;
}

export interface AssistantMessage {
  role: "assistant";
  id: string;
  sessionID: string;
  time: { created: number };
  finish?: string;
  error?: HostError;
}

interface PartBase {
  id: string;
  sessionID: string;
  messageID: string;
}

export interface TextPart extends PartBase {
  type: "text";
  text: string;
  /** Hidden from the user. */
  synthetic?: boolean;
  /** Hidden from the model. */
  ignored?: boolean;
}

export interface ToolPart extends PartBase {
  type: "tool";
  tool: string;
  callID: string;
  state: {
    status: string;
    input: object;
    output?: string;
    error?: string;
    attachments?: unknown[];
    time?: { compacted?: number };
    metadata?: Record<string, unknown>;
  };
}

export interface StepFinishPart extends PartBase {
  type: "step-finish";
  reason: string;
  cost: number;
  tokens: Tokens;
}

export type Part =
  | TextPart
  | ToolPart
  | StepFinishPart
  | (PartBase & ({ type: "reasoning"; text: string } | { type: "compaction"; auto: boolean } | { type: "step-start" }));

export interface Message<Info = UserMessage | AssistantMessage> {
  info: Info;
  parts: Part[];
}

interface Events {
  "session.status": { status: { type: "idle" | "busy" | "retry" } };
  "session.error": { error?: HostError };
  "session.updated": { info: SessionInfo };
  "session.deleted": object;
  "session.compacted": object;
  "message.removed": object;
  "message.updated": { info: UserMessage | AssistantMessage };
  "message.part.updated": { part: Part };
  "message.part.delta": { partID: string; delta: string };
  "permission.asked": { id: string; permission: string; patterns: string[] };
  "permission.replied": { reply: string };
  "question.asked": object;
  "question.replied": object;
  "question.rejected": object;
  "todo.updated": { todos: Todo[] };
}

export type Event = {
  [Type in keyof Events]: { type: Type; properties: Events[Type] & { sessionID?: string } };
}[keyof Events];

export interface AgentConfig {
  permission?: Record<string, unknown>;
  [field: string]: unknown;
}

export interface Config {
  model?: string;
  default_agent?: string;
  permission?: Record<string, unknown>;
  agent?: Record<string, AgentConfig>;
  command?: Record<string, { template: string; description?: string }>;
  plugin?: unknown[];
  mcp?: Record<string, { enabled?: boolean }>;
  provider?: Record<string, { models?: Record<string, { temperature?: boolean; reasoning?: boolean }> }>;
}

export interface AskInput {
  permission: string;
  patterns: readonly string[];
  always: readonly string[];
  metadata: object;
}

export interface ToolContext {
  sessionID: string;
  messageID: string;
  callID: string;
  abort: AbortSignal;
  ask(input: AskInput): Promise<void>;
}

export interface ToolDefinition {
  description: string;
  args: object;
  execute(args: unknown, context: ToolContext): Promise<{ title: string; output: string; metadata: object }>;
}

interface ToolCall {
  tool: string;
  sessionID: string;
  callID: string;
}

/** The result of an MCP tool has `content` in place of `output`. */
export interface ToolOutput {
  output?: string;
  content?: { type: string; text?: string }[];
}

export interface Hooks {
  tool?: Record<string, ToolDefinition>;
  config?(config: Config): Promise<void>;
  event?(input: { event: Event }): Promise<void>;
  dispose?(): Promise<void>;
  "chat.message"?(
    input: { sessionID: string; agent?: string; model?: MessageModel; variant?: string },
    output: { message: UserMessage; parts: Part[] },
  ): Promise<void>;
  "chat.params"?(
    input: { sessionID: string; agent: string; model: ModelInfo; message: UserMessage },
    output: { temperature?: number; topP?: number; maxOutputTokens?: number; options: object },
  ): Promise<void>;
  "chat.headers"?(
    input: { sessionID: string; agent: string; model: ModelInfo },
    output: { headers: Record<string, string> },
  ): Promise<void>;
  "command.execute.before"?(
    input: { command: string; sessionID: string; arguments: string },
    output: { parts: Part[] },
  ): Promise<void>;
  "shell.env"?(input: { sessionID?: string }, output: { env: object }): Promise<void>;
  "experimental.text.complete"?(input: { sessionID: string }, output: { text: string }): Promise<void>;
  "tool.definition"?(input: { toolID: string }, output: { jsonSchema?: object }): Promise<void>;
  "tool.execute.before"?(input: ToolCall, output: { args: Record<string, unknown> }): Promise<void>;
  "tool.execute.after"?(input: ToolCall & { args: unknown }, output: ToolOutput | undefined): Promise<void>;
  "experimental.chat.messages.transform"?(input: object, output: { messages: Message[] }): Promise<void>;
  "experimental.chat.system.transform"?(input: { sessionID?: string }, output: { system: string[] }): Promise<void>;
  "experimental.session.compacting"?(input: { sessionID: string }): Promise<void>;
}
