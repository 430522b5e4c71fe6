import { type Host, paragraphs, type Todo } from "@omo/core";
import type { ConfiguredHarness } from "@omo/harness";
import type { Approvals } from "./approvals.ts";
import type { HookEvent } from "./hook-table.ts";
import { hostCall } from "./host-call.ts";
import type { Json } from "./json-rpc.ts";
import { briefing, inheritAgent, modelNotice, switchAgent } from "./primary-agent.ts";
import { createSteps } from "./steps.ts";
import { createStops } from "./stops.ts";
import { sendLater, type Thread, takeUnsent } from "./threads.ts";
import { readPrompt } from "./typed-prompt.ts";

type Handler = (input: Json, thread: Thread, signal: AbortSignal) => Promise<Json>;

const EXPANSION = "The user's message runs a command. This is what it asks for:";

function context({ hook_event_name: hookEventName }: Json, ...texts: (string | undefined)[]): Json {
  const additionalContext = paragraphs(texts);
  return additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};
}

const block = (reason: string): Json => ({ decision: "block", reason });
const decide = (decision: Json): Json => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } });
const deny = (reason: string): Json => decide({ permissionDecision: "deny", permissionDecisionReason: reason });

/** Codex's hooks in terms of the port's. Each returns what a hook would print. */
export function createHookHandlers(
  harness: ConfiguredHarness,
  { notify, failRun }: Pick<Host, "notify" | "failRun">,
  approvals: Approvals,
): Record<HookEvent, Handler> {
  const steps = createSteps(harness);
  const stops = createStops(harness);

  async function userPrompt(input: Json, thread: Thread, signal: AbortSignal): Promise<Json> {
    const { text, plan } = await readPrompt(input.prompt, thread.session, { harness, signal });
    if (plan?.agent) switchAgent(thread, plan.agent);
    if (plan && "notice" in plan) {
      if (plan.failed) failRun?.(thread.session);
      return block(plan.notice);
    }
    steps.forget(thread);
    const { agent } = thread.session;
    const isNew = thread.briefed !== agent;
    if (isNew && plan?.agent) notify(`Switched to ${agent}.`);
    const aboutModel = modelNotice(plan?.model ?? (isNew ? harness.team.find(agent)?.model?.model : undefined), thread);
    if (aboutModel) notify(aboutModel);
    // A hook cannot replace the message, only follow it.
    const expansion = plan && !text.includes(plan.text) ? `${EXPANSION}\n\n${plan.text}` : undefined;
    const instructions = await briefing(thread, harness);
    const note = await harness.onPrompt(text, thread.session);
    return context(input, instructions, expansion, takeUnsent(thread), note);
  }

  async function stop(input: Json, thread: Thread, cancelled: AbortSignal): Promise<Json> {
    const resume = await stops.hold(thread, input.last_assistant_message ?? "", cancelled);
    return resume === undefined ? {} : block(resume);
  }

  return {
    async SessionStart(input, thread): Promise<Json> {
      if (input.source === "compact") {
        thread.briefed = undefined;
        return context(input, thread.kind === "user" ? await briefing(thread, harness) : undefined, takeUnsent(thread));
      }
      if (thread.kind !== "user") return {};
      // The instructions wait for the first prompt, which may name another agent.
      inheritAgent(thread, harness.team);
      const { agent, briefed } = thread.transcript.read();
      thread.briefed = briefed ? agent : undefined;
      harness.emit(
        { type: "opened", resumed: input.source === "resume", transcript: thread.transcript.path },
        thread.session,
      );
      return {};
    },
    async UserPromptSubmit(input, thread, signal): Promise<Json> {
      const fault = thread.fault?.(thread.sandbox);
      if (fault) return block(fault);
      return thread.kind === "user" ? userPrompt(input, thread, signal) : {};
    },
    async PreModelRequest({ kind, attempt_number: attempt }, thread): Promise<Json> {
      if (kind !== "sampling" || attempt > 1) return {};
      if (!thread.stepCounted) await harness.beforeRequest(thread.session);
      thread.stepCounted = false;
      return {};
    },
    async PostModelRequest({ kind, error, token_usage: tokens }, thread): Promise<Json> {
      const { session } = thread;
      if (kind === "sampling" && !error) await steps.replied(thread);
      if (tokens) {
        harness.emit({ type: "output" }, session);
        harness.emit({ type: "usage", usage: { input: tokens.input_tokens, output: tokens.output_tokens } }, session);
      }
      const status = Number(/\bstatus:? (\d{3})\b/.exec(error)?.[1]) || undefined;
      if (error) await harness.onModelError({ message: error, status }, session);
      return {};
    },
    async PreToolUse(input, thread, signal): Promise<Json> {
      const { session, kind } = thread;
      const fault = thread.fault?.(thread.sandbox);
      if (fault) return deny(fault);
      await steps.beforeTool(thread);
      const asked = hostCall(input);
      if (!asked) return {};
      const updatedInput = await harness.rewriteCall(asked, session);
      const call = (updatedInput && hostCall({ ...input, tool_input: updatedInput })) ?? asked;
      const verdict = await harness.beforeTool(call, session);
      const refusal = verdict && ("deny" in verdict ? verdict.deny : await approvals.refusal(verdict, thread, signal));
      if (refusal) return deny(refusal);
      // A child's app server reports its calls, the failed ones too.
      if (kind !== "child") harness.emit({ type: "tool-start", id: call.id, tool: call.tool }, session);
      // Codex takes new arguments only with `allow`, and still applies its own sandbox and approvals to them.
      return updatedInput ? decide({ permissionDecision: "allow", updatedInput }) : {};
    },
    async PostToolUse(input, thread): Promise<Json> {
      const { session, kind } = thread;
      const call = hostCall(input);
      if (!call) return context(input, takeUnsent(thread));
      if (kind !== "child") harness.emit({ type: "tool-end", id: call.id }, session);
      if (call.tool === "todowrite") {
        const todos = input.tool_input.plan.map(({ step, status }: Json): Todo => ({ content: step, status }));
        harness.emit({ type: "todos", todos }, session);
      }
      const response = input.tool_response;
      const result = { text: typeof response === "string" ? response : JSON.stringify(response) };
      const { text, note } = await harness.afterTool({ ...call, result }, session);
      return {
        ...(text === undefined ? {} : { continue: false, stopReason: text }),
        ...context(input, takeUnsent(thread), note),
      };
    },
    async PreCompact({ trigger }, thread): Promise<Json> {
      sendLater(thread, await harness.onCompact(trigger === "manual" ? "manual" : "auto", thread.session));
      return {};
    },
    async PostCompact(_input, { session }): Promise<Json> {
      harness.emit({ type: "compacted" }, session);
      return {};
    },
    Stop: stop,
    SubagentStop: stop,
    async Interrupt(_input, thread): Promise<Json> {
      await stops.interrupt(thread);
      return {};
    },
  };
}
