import {
  type AssistantMessage,
  type AssistantMessageEvent,
  type AssistantMessageEventStream,
  createAssistantMessageEventStream,
  type SimpleStreamOptions,
  type TranscriptContext,
} from "@earendil-works/pi-ai";
import { type AgentSession, markRuntimeStreamFunction } from "@earendil-works/pi-coding-agent/core/agent-session.js";
import { errorMessage, type ModelError, type ModelSettings } from "@omo/core";
import type { Binding } from "./binding.ts";
import { pruning, withoutThinking } from "./outgoing.ts";
import { withSettings } from "./request-options.ts";

export interface Requests {
  /** Drops the request under way, or the one that just failed, and sends it again to the session's current model. */
  restart(): void;
  /** The next request belongs to a new step, even if the last one failed. */
  newTurn(): void;
  errorOf(message: AssistantMessage): ModelError;
}

type Last = Extract<AssistantMessageEvent, { type: "done" | "error" }>;

function withoutTools({ messages, ...context }: TranscriptContext, lastWord: string): TranscriptContext {
  const bare = messages.map((message) =>
    message.role === "system" ? { ...message, toolsAdded: undefined, toolsRemoved: undefined } : message,
  );
  return { ...context, messages: [...bare, { role: "user", content: lastWord, timestamp: Date.now() }] };
}

/** A model that calls tools in its final step would otherwise be asked again for ever. */
function dropCalls(message: AssistantMessage): void {
  message.content = message.content.filter((part) => part.type !== "toolCall");
  if (message.stopReason === "toolUse") message.stopReason = "stop";
}

/** Stands between a session and its provider, where each step is planned and each failure is heard. */
export function interceptRequests(
  pi: AgentSession,
  binding: Binding,
  adjust: (settings: ModelSettings) => ModelSettings,
): Requests {
  const { harness, session } = binding;
  const send = pi.agent.streamFunction;
  const prune = pruning(binding);
  let attempt: AbortController | undefined;
  /** The step's last request did not succeed, so the next one is no new step. */
  let retry = false;
  let status: number | undefined;

  function errorOf({ errorMessage: message = "The request failed." }: AssistantMessage): ModelError {
    const quoted = Number(/(?:^|\()([45]\d\d)\b/.exec(message)?.[1]) || undefined;
    return { message, status: status !== undefined && status >= 400 ? status : quoted };
  }

  async function sendOnce(
    context: TranscriptContext,
    options: SimpleStreamOptions,
    forward: (event: AssistantMessageEvent) => void,
  ): Promise<Last> {
    const { settings, finalStep, dropThinking } = await harness.beforeRequest(session(), { retry });
    const { model, thinkingLevel } = pi.agent.state;
    status = undefined;
    const base: SimpleStreamOptions = {
      ...options,
      reasoning: thinkingLevel === "off" ? undefined : thinkingLevel,
      onResponse(response, answering): Promise<void> | void {
        status = response.status;
        return options.onResponse?.(response, answering);
      },
    };
    const pruned = await prune(context.messages);
    const edited = { ...context, messages: dropThinking ? withoutThinking(pruned, dropThinking) : pruned };
    const sent = finalStep ? withoutTools(edited, finalStep) : edited;
    for await (const event of await send(model, sent, withSettings(model, base, adjust(settings)))) {
      if (event.type === "done" && finalStep) dropCalls(event.message);
      if (event.type === "done" || event.type === "error") return event;
      forward(event);
    }
    throw new Error("The provider's stream ended without a result.");
  }

  async function step(
    context: TranscriptContext,
    options: SimpleStreamOptions,
    out: AssistantMessageEventStream,
  ): Promise<void> {
    let started = false;
    const forward = (event: AssistantMessageEvent): void => {
      if ("delta" in event) {
        harness.emit({ type: "output", text: event.type === "text_delta" ? event.delta : undefined }, session());
      }
      if (event.type !== "start" || !started) out.push(event);
      started = true;
    };
    for (;;) {
      attempt = new AbortController();
      const signal = AbortSignal.any([attempt.signal, ...(options.signal ? [options.signal] : [])]);
      const last = await sendOnce(context, { ...options, signal }, forward);
      const message = last.type === "done" ? last.message : last.error;
      binding.spend(message);
      retry = last.type === "error";
      if (retry && !signal.aborted) await harness.onModelError(errorOf(message), session());
      if (last.type === "done" || !attempt.signal.aborted || options.signal?.aborted) return out.push(last);
    }
  }

  function crashed(error: unknown): Last {
    const { api, provider, id: model } = pi.agent.state.model;
    const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    const usage = { ...none, totalTokens: 0, cost: { ...none, total: 0 } };
    const outcome = { stopReason: "error", errorMessage: errorMessage(error), timestamp: Date.now() } as const;
    const message: AssistantMessage = { role: "assistant", content: [], api, provider, model, usage, ...outcome };
    return { type: "error", reason: "error", error: message };
  }

  pi.agent.streamFunction = (model, context, options): ReturnType<typeof send> => {
    // Summaries go out under ids of their own.
    if (options?.sessionId !== pi.sessionId) return send(model, context, options);
    const out = createAssistantMessageEventStream();
    step(context, options, out).catch((error) => out.push(crashed(error)));
    return out;
  };
  markRuntimeStreamFunction(pi.agent.streamFunction, pi.modelRuntime);

  return {
    errorOf,
    newTurn(): void {
      retry = false;
    },
    restart: (): void => attempt?.abort(),
  };
}
