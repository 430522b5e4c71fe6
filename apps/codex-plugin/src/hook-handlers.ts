import type { Harness, Todo } from "@omo/core";
import type { HookEvent } from "./hook-table.ts";
import { unasked } from "./host-access.ts";
import { hostCall } from "./host-call.ts";
import type { Json } from "./json-rpc.ts";
import { agentAskedFor, briefing, inheritAgent, switchAgent } from "./primary-agent.ts";
import type { Thread } from "./threads.ts";

type Handler = (input: Json, thread: Thread, signal: AbortSignal) => Promise<Json>;

function context({ hook_event_name: hookEventName }: Json, ...texts: (string | undefined)[]): Json {
  const additionalContext = texts.filter(Boolean).join("\n\n");
  return additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};
}

const block = (reason: string): Json => ({ decision: "block", reason });
const deny = (reason: string): Json => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
});

/** Codex's hooks in terms of the port's. Each returns what a hook would print. */
export function createHookHandlers(harness: Harness, onIdle: () => Promise<void>): Record<HookEvent, Handler> {
  /** The agent whose instructions are in each thread's history. */
  const briefed = new WeakMap<Thread, string | undefined>();
  const holds = new WeakMap<Thread, AbortController>();

  async function brief(thread: Thread): Promise<string | undefined> {
    const earlier = briefed.get(thread);
    if (earlier === thread.session.agent) return undefined;
    briefed.set(thread, thread.session.agent);
    return briefing(thread, harness, earlier !== undefined);
  }

  return {
    async SessionStart(input, thread): Promise<Json> {
      if (thread.kind !== "user") return {};
      if (input.source === "compact") {
        briefed.delete(thread);
        return context(input, await brief(thread));
      }
      // The instructions wait for the first prompt, which may name another agent.
      await inheritAgent(thread, harness.team);
      briefed.set(thread, (await thread.transcript.read()).agent);
      return {};
    },
    async UserPromptSubmit(input, thread): Promise<Json> {
      const fault = thread.fault?.(thread.sandbox);
      if (fault) return block(fault);
      if (thread.kind !== "user") return {};
      const asked = agentAskedFor(input.prompt, harness.team);
      if (asked && "refusal" in asked) return block(asked.refusal);
      if (asked) switchAgent(thread, asked.agent.name);
      const output = context(input, await brief(thread), await harness.onPrompt(input.prompt, thread.session));
      return asked ? { ...output, systemMessage: `Agent: ${asked.agent.name}` } : output;
    },
    async PreModelRequest({ kind, attempt_number: attempt }, thread): Promise<Json> {
      if (kind !== "sampling" || attempt > 1) return {};
      if (!thread.stepCounted) thread.finalStep = (await harness.beforeRequest(thread.session)).finalStep;
      thread.stepCounted = false;
      return {};
    },
    async PostModelRequest({ error, token_usage: tokens }, { session }): Promise<Json> {
      if (tokens) {
        harness.emit({ type: "output" }, session);
        harness.emit({ type: "usage", usage: { input: tokens.input_tokens, output: tokens.output_tokens } }, session);
      }
      if (error) await harness.onModelError({ message: error.message ?? String(error) }, session);
      return {};
    },
    async PreToolUse(input, thread): Promise<Json> {
      const refusal = thread.fault?.(thread.sandbox) ?? thread.finalStep;
      if (refusal) return deny(refusal);
      const call = hostCall(input);
      const verdict = call && (await harness.beforeTool(call, thread.session));
      if (verdict) return deny("deny" in verdict ? verdict.deny : unasked(verdict));
      // A child's app server reports its calls, the failed ones too.
      if (call && thread.kind !== "child") {
        harness.emit({ type: "tool-start", id: call.id, tool: call.tool }, thread.session);
      }
      return {};
    },
    async PostToolUse(input, { session, kind }): Promise<Json> {
      const call = hostCall(input);
      if (!call) return {};
      if (kind !== "child") harness.emit({ type: "tool-end", id: call.id }, session);
      if (call.tool === "todowrite") {
        const todos = input.tool_input.plan.map(({ step, status }: Json): Todo => ({ content: step, status }));
        harness.emit({ type: "todos", todos }, session);
      }
      const response = input.tool_response;
      const result = { text: typeof response === "string" ? response : JSON.stringify(response) };
      const { text, note } = await harness.afterTool({ ...call, result }, session);
      return { ...(text === undefined ? {} : { continue: false, stopReason: text }), ...context(input, note) };
    },
    async Stop(input, thread, cancelled): Promise<Json> {
      const hold = new AbortController();
      holds.set(thread, hold);
      const signal = AbortSignal.any([cancelled, hold.signal]);
      const ending = { why: "done", reply: input.last_assistant_message ?? "" } as const;
      const resume = await harness.onStop(ending, thread.session, { hold: true, signal });
      holds.delete(thread);
      if (resume !== undefined) return block(resume);
      await onIdle();
      return {};
    },
    async Interrupt(_input, thread): Promise<Json> {
      const hold = holds.get(thread);
      // The end of a hold counts as the interrupt.
      if (hold) hold.abort();
      else await harness.onStop({ why: "aborted" }, thread.session);
      return {};
    },
  };
}
