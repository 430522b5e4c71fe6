import type { IncomingHttpHeaders } from "node:http";
import type { ModelSettings } from "@omo/core";

export type WireFormat = "chat" | "responses" | "anthropic";

// biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever a host sent
export type Json = any;

export interface OfferedTool {
  name: string;
  description: string;
  parameters?: Json;
  /** The Responses API groups tools, as Codex does for each MCP server. */
  namespace?: string;
}

export interface Message {
  /** Developer messages count as `system`. */
  role: "system" | "user" | "assistant" | "tool";
  text: string;
}

/** What a wire format makes of a request's body. */
export interface Prompt {
  messages: Message[];
  tools: OfferedTool[];
  settings: ModelSettings;
  /** The tool declarations as they were sent. */
  rawTools: Json[];
  /** The system prompt and the history as they were sent. */
  rawHistory: Json[];
}

/** One request, the same in every wire format. */
export interface ModelRequest extends Prompt {
  /** `main`, or the tag in the conversation's first prompt. */
  conversation: string;
  format: WireFormat;
  model: string;
  /** Every system and developer message. */
  system: string;
  toolNames: string[];
  /** Every tool result so far. */
  results: string[];
  /** All that came after the model's last reply: tool results, notes and prompts. */
  latest: string;
  body: Json;
  headers: IncomingHttpHeaders;
  /** On the clock of `performance.now()`. */
  receivedAt: number;
  answeredAt?: number;
  /** Resolves when the connection is over; true when the host hung up first. */
  dropped: Promise<boolean>;
}

const joined = (messages: Message[]): string => messages.map(({ text }) => text).join("\n\n");

export function summarise({
  messages,
  tools,
}: Prompt): Pick<ModelRequest, "conversation" | "system" | "toolNames" | "results" | "latest"> {
  const firstReply = messages.findIndex(({ role }) => role === "assistant");
  const opening = messages.slice(0, firstReply < 0 ? undefined : firstReply).filter(({ role }) => role === "user");
  const system = joined(messages.filter(({ role }) => role === "system"));
  const namesSession =
    (tools.length === 0 && /\btitle\b|You name conversations/i.test(system.slice(0, 200))) ||
    opening.some(({ text }) => text.startsWith("Generate a concise, single-line task title"));
  return {
    conversation: namesSession ? "title" : (/\[\[([\w-]+(?::[\w-]+)?)]]/.exec(joined(opening))?.[1] ?? "main"),
    system,
    toolNames: tools.map(({ name }) => name),
    results: messages.filter(({ role }) => role === "tool").map(({ text }) => text),
    latest: joined(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)),
  };
}

/** The text of a message's content, which every format gives as a string or as parts. */
export function textOf(content: Json): string {
  return Array.isArray(content) ? content.flatMap((part) => part.text ?? []).join("\n") : (content ?? "");
}

export function withoutUnset<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined && item !== null)) as Value;
}
