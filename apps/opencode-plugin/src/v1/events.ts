import { errorMessage } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import type { Conversation } from "../bridge/link.ts";
import { usageOf } from "../bridge/models.ts";
import { omoTool, toolEnded } from "../bridge/tools.ts";
import type { Event, Hooks, Part, ToolPart } from "./api.ts";
import { callMade, draw } from "./drawing.ts";
import type { Instance } from "./link.ts";
import { hasFlag } from "./mode.ts";
import { fromHostRules } from "./shapes.ts";
import { endingOfTurn, type Turn } from "./turn.ts";

/** Turns the host's events into omo's, and reports the end of each turn of a user's session once. */
export function eventHooks(site: Site, instance: Instance): Hooks {
  const { harness, link, conversations } = site;
  const { client, turns } = instance;

  async function onIdle(conversation: Conversation, turn: Turn): Promise<void> {
    const { open, busy, reported, last } = turn;
    // An aborted turn goes idle twice, and the next message may come in between.
    if (open && !busy) return;
    const ending = open ? endingOfTurn(turn) : { why: "aborted" as const };
    turn.ended.abort();
    Object.assign(turn, { open: false, busy: false, plan: undefined, ended: new AbortController() });
    // A session that is already idle says so again when the user interrupts its background work.
    if (conversation.parent || !(open || (!busy && last === "done"))) return;
    turn.last = ending.why;
    if (reported && open) return;
    const message = await harness.onStop(ending, conversation.session);
    if (message !== undefined) await link.wake(conversation, message);
  }

  function onPart(conversation: Conversation, turn: Turn, part: Part): void {
    const { session } = conversation;
    if (part.type === "compaction") turn.trigger = part.auto ? "auto" : "manual";
    // A step that omo dropped reported nothing real.
    if (part.messageID !== turn.message?.id || turn.step.signal.aborted) return;
    if (part.type === "text") turn.texts.set(part.id, part.text);
    if (part.type === "step-finish") harness.emit({ type: "usage", usage: usageOf(part.tokens, part.cost) }, session);
    else if (part.type !== "tool" || part.state.status === "pending") harness.emit({ type: "output" }, session);
    else if (part.state.status === "error") onFailedCall(conversation, turn, part);
  }

  function onFailedCall(conversation: Conversation, turn: Turn, part: ToolPart): void {
    if (conversation.calls.has(part.callID) && !omoTool(site, callMade(part).tool)) turn.failed.add(part.id);
    toolEnded(site, conversation, part.callID);
  }

  /** `run` hears only of its own folder, so nobody would ever answer an isolated child. */
  async function answerUnheard(
    conversation: Conversation,
    { id, permission, patterns }: { id: string; permission: string; patterns: string[] },
  ): Promise<void> {
    if (!site.home || link.attends(conversation)) return;
    if (hasFlag("--auto", "--yolo", "--dangerously-skip-permissions"))
      return client("POST", `/permission/${id}/reply`, { reply: "once" });
    link.notify(
      `Refused ${permission} (${patterns.join(", ")}) to an isolated task, as nobody is there to ask.`,
      "warning",
    );
    await client("POST", `/permission/${id}/reply`, { reply: "reject" });
  }

  async function onEvent(conversation: Conversation, { type, properties }: Event): Promise<void> {
    const { session } = conversation;
    const turn = turns.of(session);
    switch (type) {
      case "message.part.delta":
        return harness.emit(
          { type: "output", text: turn.texts.has(properties.partID) ? properties.delta : undefined },
          session,
        );
      case "message.part.updated":
        onPart(conversation, turn, properties.part);
        return instance.mode === "run" ? undefined : draw(client, turn.delegations, properties.part);
      case "message.updated":
        if (properties.info.role === "assistant") turn.message = properties.info;
        return;
      case "session.status":
        if (properties.status.type === "idle") return onIdle(conversation, turn);
        turn.busy = true;
        return;
      case "session.error":
        turn.error = properties.error;
        return;
      case "session.compacted":
        return harness.emit({ type: "compacted" }, session);
      case "message.removed":
        return harness.emit({ type: "rewound" }, session);
      case "permission.asked":
        harness.emit({ type: "asking" }, session);
        return answerUnheard(conversation, properties);
      case "question.asked":
        return harness.emit({ type: "asking" }, session);
      case "permission.replied":
      case "question.rejected":
      case "question.replied":
        turn.refused ||=
          type === "question.rejected" || (type === "permission.replied" && properties.reply === "reject");
        return harness.emit({ type: "answered" }, session);
      case "todo.updated":
        return harness.emit(
          { type: "todos", todos: properties.todos.map(({ content, status }) => ({ content, status })) },
          session,
        );
      case "session.updated":
        conversation.rules = fromHostRules(properties.info.permission);
        return;
      case "session.deleted":
        conversations.forget(session.id);
        return harness.emit({ type: "closed" }, session);
    }
  }

  return {
    async event({ event }): Promise<void> {
      const conversation = conversations.known(event.properties?.sessionID ?? "");
      if (conversation)
        await onEvent(conversation, event).catch((error) => link.notify(errorMessage(error), "warning"));
    },
  };
}
