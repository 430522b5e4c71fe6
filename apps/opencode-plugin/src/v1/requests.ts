import { errorMessage, type ModelError } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import { currentServices } from "../bridge/services.ts";
import type { Hooks } from "./api.ts";
import type { Instance } from "./link.ts";

// OpenCode 1 tells a plugin of a failed request without its status, and can drop one only by ending the turn, at which
// `run` exits. So omo watches its steps at the AI SDK's model object, and ends one that it drops as an empty reply.

interface Chunk {
  type: string;
  error?: unknown;
}

interface LanguageModel {
  doStream(call: {
    headers?: Record<string, string>;
    abortSignal?: AbortSignal;
  }): Promise<{ stream: ReadableStream<Chunk> }>;
}

/** Names the session of a step. It is taken off before the request goes out. */
const MARK = "x-omo-step";
const EMPTY_REPLY = { type: "finish", finishReason: { unified: "stop" }, usage: { inputTokens: {}, outputTokens: {} } };

function modelError(error: unknown): ModelError {
  const { message = errorMessage(error), statusCode } = Object(error);
  return { message, status: statusCode };
}

/** The same chunks, unless `recovers` turns a failure into the end of the reply. */
function guarded(stream: ReadableStream<Chunk>, recovers: (error: unknown) => Promise<boolean>): ReadableStream<Chunk> {
  const reader = stream.getReader();
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const finish = (): void => {
        controller.enqueue(EMPTY_REPLY);
        controller.close();
      };
      try {
        const { done, value } = await reader.read();
        if (done) controller.close();
        else if (value.type === "error" && (await recovers(value.error))) finish();
        else controller.enqueue(value);
      } catch (error) {
        if (!(await recovers(error))) throw error;
        finish();
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

export function requestHooks({ harness, link, conversations }: Site, { turns }: Instance): Hooks {
  const watched = new WeakSet<LanguageModel>();

  function watch(model: LanguageModel): void {
    const send = model.doStream.bind(model);
    watched.add(model);
    model.doStream = async ({ headers: { [MARK]: id = "", ...headers } = {}, ...call }) => {
      const conversation = conversations.known(id);
      if (!conversation) return send({ ...call, headers });
      const dropped = turns.of({ id }).step.signal;
      const abortSignal = AbortSignal.any([dropped, call.abortSignal ?? dropped]);
      async function recovers(error: unknown): Promise<boolean> {
        if (conversation && !abortSignal.aborted) await harness.onModelError(modelError(error), conversation.session);
        return dropped.aborted;
      }
      try {
        const reply = await send({ ...call, headers, abortSignal });
        return { ...reply, stream: guarded(reply.stream, recovers) };
      } catch (error) {
        if (!(await recovers(error))) throw error;
        return { stream: guarded(new ReadableStream({ start: (empty) => empty.error(error) }), recovers) };
      }
    };
  }

  let warned = false;
  return {
    async "chat.headers"({ sessionID, agent, model }, { headers }): Promise<void> {
      const services = currentServices();
      if (conversations.known(sessionID)?.session.agent !== agent) return;
      try {
        const language = await services<LanguageModel>("Provider", "getLanguage", [model]);
        if (!watched.has(language)) watch(language);
        headers[MARK] = sessionID;
      } catch (error) {
        if (!warned) link.notify(`Model fallback is off: ${errorMessage(error)}`, "warning");
        warned = true;
      }
    },
  };
}
