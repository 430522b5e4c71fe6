import { contentText, type Message, type ToolCall, type ToolResultMessage } from "@earendil-works/pi-ai";
import {
  type Call,
  messagesWithoutThinking,
  type Outgoing,
  type PastExchange,
  pastCall,
  type Replacement,
  type RequestPlan,
} from "@omo/core";
import type { Binding } from "./binding.ts";
import { callOf, showsWholeFile } from "./pi-tools.ts";

interface Pair {
  call: ToolCall;
  result: ToolResultMessage;
}

export function withoutThinking(messages: Message[], drop: RequestPlan["dropThinking"]): Message[] {
  const count = messagesWithoutThinking(drop, messages);
  return messages.map((message, index) =>
    message.role === "assistant" && index < count
      ? { ...message, content: message.content.filter(({ type }) => type !== "thinking") }
      : message,
  );
}

function describeCall({ id, name, arguments: input }: ToolCall, { harness, session }: Binding): Call {
  const own = harness.tools.find((tool) => tool.name === name);
  return own
    ? pastCall(own, { id, input }, session())
    : callOf({ toolCallId: id, toolName: name, input }, session().cwd);
}

function readHistory(messages: Message[], describe: (call: ToolCall) => Call): Outgoing & { pairs: Map<string, Pair> } {
  const pairs = new Map<string, Pair>();
  const exchanges: PastExchange[] = [];
  let calls: ToolCall[] = [];
  let steps = 0;
  let text = 0;
  for (const message of messages) {
    if (message.role === "assistant") {
      calls = message.content.filter((part) => part.type === "toolCall");
      steps++;
    }
    if (message.role === "assistant" || message.role === "user") text += contentText(message.content).length;
    if (message.role !== "toolResult") continue;
    const call = calls.find(({ id }) => id === message.toolCallId);
    if (!call) continue;
    // Some local servers number the calls of each reply afresh.
    const id = pairs.has(call.id) ? `${call.id}-${message.timestamp}` : call.id;
    pairs.set(id, { call, result: message });
    const result = { text: contentText(message.content), failed: message.isError };
    const whole = showsWholeFile(call, result.text);
    const hasMedia = message.content.some(({ type }) => type !== "text");
    // Named, since spreading them takes longer than all the rest.
    const { tool, like, input, actions } = describe(call);
    exchanges.push({ tool, like, input, actions, id, result, whole, hasMedia, step: steps - 1, textBefore: text });
    text = 0;
  }
  return { exchanges, steps, textAfter: text, pairs };
}

function replaced(messages: Message[], pairs: Map<string, Pair>, replacements: readonly Replacement[]): Message[] {
  const inputs = new Map<unknown, ToolCall>();
  const results = new Map<Message, Message>();
  for (const { id, input, text } of replacements) {
    const { call, result } = pairs.get(id) ?? {};
    if (call && input) inputs.set(call, { ...call, arguments: input as ToolCall["arguments"] });
    if (result && text !== undefined) results.set(result, { ...result, content: [{ type: "text", text }] });
  }
  return messages.map((message) =>
    message.role === "assistant"
      ? { ...message, content: message.content.map((part) => inputs.get(part) ?? part) }
      : (results.get(message) ?? message),
  );
}

/** Returns the function that prunes one request of a session. Stored history stays whole. */
export function pruning(binding: Binding): (messages: Message[]) => Promise<Message[]> {
  const { harness, session } = binding;
  // Resolving a path touches the disk, so each call is described once.
  const known = new WeakMap<ToolCall, Call>();
  function describe(call: ToolCall): Call {
    const described = known.get(call) ?? describeCall(call, binding);
    known.set(call, described);
    return described;
  }

  return async (messages) => {
    if (!harness.prune) return messages;
    const { pairs, ...outgoing } = readHistory(messages, describe);
    return replaced(messages, pairs, await harness.prune(outgoing, session()));
  };
}
