import type { Feature, ModelError, Services, Session, SessionEvent } from "@omo/core";
import { paragraphs } from "./answer.ts";
import { resume, takeNotes } from "./conversations.ts";
import { createRunner, type HookOptions } from "./runner.ts";
import { toolEvents } from "./tool-events.ts";

const IDLE_MS = 60_000;
const ERRORS: Readonly<Record<number, string>> = {
  400: "invalid_request",
  401: "authentication_failed",
  402: "billing_error",
  403: "authentication_failed",
  404: "model_not_found",
  429: "rate_limit",
  529: "overloaded",
};

const errorName = ({ status = 0 }: ModelError): string =>
  ERRORS[status] ?? (status >= 500 ? "server_error" : "unknown");
const isChild = ({ ancestors }: Session): boolean => ancestors.length > 0;

/** Claude Code's hook events, from the port's. */
export function hooksFeature(options: HookOptions, services: Services): Feature {
  const runner = createRunner(options, services);
  const { conversations, announce, fire, tell } = runner;
  const { forget, ...tools } = toolEvents(runner, services.host, options.home);

  async function sessionStart(source: string, session: Session): Promise<string | undefined> {
    const { context, halt } = await announce("SessionStart", session, source, { source, model: session.model });
    if (halt) conversations.of(session).halted = halt;
    // At the start, the refusal of the first message says it.
    if (halt && source === "compact") tell(halt);
    return context;
  }

  function notification(type: string, message: string, session: Session): void {
    void announce("Notification", session, type, { notification_type: type, message, title: "omo" });
  }

  function onEvent(event: SessionEvent, session: Session): void {
    if (event.type === "output" || event.type === "usage") return;
    const conversation = conversations.of(session);
    clearTimeout(conversation.idleTimer);
    if (event.type === "opened") {
      conversation.transcript = event.transcript;
      conversation.started = sessionStart(event.resumed ? "resume" : "startup", session).then((context) => {
        conversation.notes.push(context);
        return undefined;
      });
    } else if (event.type === "asking") notification("permission_prompt", "omo needs your answer", session);
    else if (event.type === "compacted") {
      const { compacting: trigger = "auto" } = conversation;
      void announce("PostCompact", session, trigger, { trigger });
    } else if (event.type === "idle" && !isChild(session)) {
      const remind = (): void => notification("idle_prompt", "omo is waiting for your input", session);
      conversation.idleTimer = setTimeout(remind, IDLE_MS).unref();
    } else if (event.type === "closed") {
      const ended = isChild(session)
        ? Promise.resolve()
        : announce("SessionEnd", session, "other", { reason: "other" });
      forget(session);
      void ended.then(() => conversations.of(session) === conversation && conversations.forget(session));
    }
  }

  return {
    name: "claude-code-hooks",
    ...tools,
    onEvent,
    dispose: runner.dispose,
    beforeRequest: (session): undefined => void resume(conversations.of(session)),
    instructions(session): Promise<string | undefined> | undefined {
      if (!isChild(session)) return undefined;
      const conversation = conversations.of(session);
      conversation.started ??= announce("SubagentStart", session, session.agent, {}).then(({ context }) => context);
      return conversation.started;
    },
    async guardPrompt(prompt, session): Promise<{ deny: string } | undefined> {
      const conversation = conversations.of(session);
      clearTimeout(conversation.idleTimer);
      resume(conversation);
      await conversation.started;
      const { halted } = conversation;
      conversation.halted = undefined;
      if (halted) return { deny: halted };
      const { halt, block, context } = await fire("UserPromptSubmit", session, { fields: () => ({ prompt }) });
      const deny = halt ?? block;
      conversation.promptNote = deny ? undefined : context;
      return deny ? { deny } : undefined;
    },
    onPrompt(_text, session): { note: string } | undefined {
      const conversation = conversations.of(session);
      const note = paragraphs([takeNotes(conversation), conversation.promptNote]);
      Object.assign(conversation, { blocks: 0, wakes: 0, promptNote: undefined });
      return note ? { note } : undefined;
    },
    // SessionStart runs here and not afterwards, so that its context is in the very next request.
    async onCompact(trigger, session): Promise<{ keep: string } | undefined> {
      conversations.of(session).compacting = trigger;
      await announce("PreCompact", session, trigger, { trigger, custom_instructions: "" });
      const keep = isChild(session) ? undefined : await sessionStart("compact", session);
      return keep ? { keep } : undefined;
    },
    async onStop(ending, session): Promise<void> {
      const conversation = conversations.of(session);
      forget(session);
      conversation.stoppedByHook = conversation.halted !== undefined;
      conversation.halted = undefined;
      if (ending.why === "aborted") conversation.turn.abort();
      else if (ending.why === "error") {
        const error = errorName(ending.error);
        await announce("StopFailure", session, error, { error, error_details: ending.error.message });
      }
    },
    async carryOn(reply, session, signal): Promise<string | undefined> {
      const conversation = conversations.of(session);
      if (conversation.stoppedByHook) return undefined;
      const event = isChild(session) ? "SubagentStop" : "Stop";
      const { halt, block, context } = await fire(event, session, {
        subjects: [session.agent],
        fields: () => ({ stop_hook_active: conversation.blocks > 0, last_assistant_message: reply }),
        signal,
      });
      conversation.notes.push(context);
      if (halt) tell(halt);
      else if (block && conversation.blocks++ < runner.maxBlocks) {
        return paragraphs([`${event} hook: ${block}`, takeNotes(conversation)]);
      } else if (block)
        tell(`A ${event} hook has resumed the agent ${runner.maxBlocks} times in a row, so it stops here.`);
      conversation.blocks = 0;
      return undefined;
    },
  };
}
