import { type Ending, errorMessage } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import type { Conversation } from "../bridge/link.ts";
import { remember } from "../bridge/memory.ts";
import { usageOf } from "../bridge/models.ts";
import { toolEnded } from "../bridge/tools.ts";
import type { Event, HostError } from "./api.ts";
import type { Instance } from "./link.ts";

type Handlers = {
  [Type in Event["type"]]?: (conversation: Conversation, data: Extract<Event, { type: Type }>["data"]) => unknown;
};

const OVERFLOW = { message: "The request exceeds the context window." };

/** Turns the host's events into omo's, and reports how turns end. */
export function followEvents(site: Site, instance: Instance, signal: AbortSignal): void {
  const { harness, link, conversations } = site;
  const { context, permissions, turns, catalogue } = instance;
  const emits =
    (type: "output" | "asking" | "answered") =>
    ({ session }: Conversation): void =>
      harness.emit({ type }, session);

  async function end(conversation: Conversation, ending: Ending): Promise<void> {
    turns.of(conversation.session).unanswered = false;
    for (const id of conversation.calls) toolEnded(site, conversation, id);
    if (conversation.parent) conversation.run?.end?.(ending);
    // The idle hook has reported a turn that ended well.
    else if (ending.why !== "done") await harness.onStop(ending, conversation.session);
  }

  async function failed(conversation: Conversation, { message, status }: HostError): Promise<void> {
    const turn = turns.of(conversation.session);
    // The host skips its retry hook once its attempts are spent.
    if (turn.reported !== message && !turn.refusal && !turn.failed)
      await harness.onModelError({ message, status }, conversation.session);
    if (!turn.retry || conversation.parent) await end(conversation, { why: "error", error: { message, status } });
  }

  const handlers: Handlers = {
    "session.step.started": ({ session }) => turns.of(session).reply.splice(0),
    "session.text.delta": ({ session }, { delta }) => harness.emit({ type: "output", text: delta }, session),
    "session.text.ended": ({ session }, { text }) => turns.of(session).reply.push(text),
    "session.reasoning.delta": emits("output"),
    "session.tool.input.started": emits("output"),
    "session.tool.input.delta": emits("output"),
    "session.tool.failed"(conversation, { id }): void {
      permissions.callEnded(conversation, id);
      toolEnded(site, conversation, id);
    },
    "session.step.ended"({ session }, { cost, tokens }): void {
      turns.of(session).unanswered = false;
      harness.emit({ type: "usage", usage: usageOf(tokens, cost) }, session);
    },
    "session.execution.succeeded": (conversation) =>
      end(conversation, { why: "done", reply: turns.of(conversation.session).reply.join("\n").trim() }),
    "session.execution.failed": (conversation, { error }) => failed(conversation, error),
    async "session.execution.interrupted"(conversation, { reason }): Promise<void> {
      // That is not the user's interrupt, and disposing ends the tasks.
      if (reason === "shutdown") return;
      const turn = turns.of(conversation.session);
      if (!turn.cut) return end(conversation, { why: "aborted" });
      turn.cut = false;
    },
    async "session.compaction.started"(conversation, { reason }): Promise<void> {
      const { session, parent } = conversation;
      const turn = turns.of(session);
      turn.keep = harness.onCompact(reason, session);
      // The host's only sign of an overflow. A retry must interrupt the summary, which `run` would count as a failure.
      const overflowed = reason === "auto" && turn.unanswered;
      if (overflowed && (parent || link.attends(conversation))) await harness.onModelError(OVERFLOW, session);
    },
    "session.revert.committed"({ session }): void {
      turns.of(session).summarised = false;
      harness.emit({ type: "rewound" }, session);
    },
    "session.compaction.ended"(conversation): void {
      const turn = turns.of(conversation.session);
      turn.keeping = turn.keep?.then((kept) => remember(link, conversation, { kept })).catch(warn);
      harness.emit({ type: "compacted" }, conversation.session);
    },
    "permission.asked"(conversation, request): void {
      permissions.asked(request);
      emits("asking")(conversation);
    },
    "permission.replied"(conversation, { requestID, reply }): void {
      permissions.replied(requestID, reply);
      emits("answered")(conversation);
    },
    "form.created": emits("asking"),
    "form.replied": emits("answered"),
    "form.cancelled": emits("answered"),
    "session.deleted"({ session, run }): void {
      run?.end?.({ why: "aborted" });
      conversations.forget(session.id);
      harness.emit({ type: "closed" }, session);
    },
  };

  async function dispatch(event: Event): Promise<void> {
    if (event.type === "agent.updated") catalogue.agents.drop();
    if (event.type === "model.updated") catalogue.models.drop();
    const id = event.type === "form.created" ? event.data.form.sessionID : event.data.sessionID;
    const conversation = conversations.known(id ?? "");
    // Every folder hears every event.
    if (conversation?.session.cwd === link.directory) await handlers[event.type]?.(conversation, event.data as never);
  }

  const warn = (error: unknown): void => void (signal.aborted || link.notify(errorMessage(error), "warning"));
  const types = [...Object.keys(handlers), "agent.updated", "model.updated"] as Event["type"][];
  (async () => {
    for await (const event of context.event.subscribe({ types, signal })) dispatch(event).catch(warn);
  })().catch(warn);
}
