import { errorMessage } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import type { Conversation } from "../bridge/link.ts";
import { type Instance, steer } from "./link.ts";

interface Generation {
  metadata?: { sessionId?: string };
  tools?: object;
  text: string;
  toolCalls: unknown[];
  finishReason: string;
}

interface Integration {
  onStart(event: Generation): void;
  onFinish(event: Generation): Promise<void>;
}

/**
 * Keeps an unattended turn open until its background work is done. No hook of the host's runs between a reply's last
 * token and the end of the turn, but the AI SDK awaits its registered listeners just there. Returns the undo.
 */
export function holdTurns({ harness, link, conversations }: Site, instance: Instance): () => void {
  const { client, turns } = instance;
  const steps = new WeakSet<object>();

  async function hold(conversation: Conversation, reply: string): Promise<void> {
    const { session } = conversation;
    const turn = turns.of(session);
    if (turn.step.signal.aborted) return;
    const { signal } = turn.ended;
    turn.reported = true;
    const message = await harness.onStop({ why: "done", reply: reply.trim() }, session, { hold: true, signal });
    if (message === undefined) return;
    await steer(client, conversation, message, turn.model);
    turn.reported = false;
  }

  const integration: Integration = {
    onStart({ metadata, tools = {} }): void {
      const conversation = conversations.known(metadata?.sessionId ?? "");
      if (!metadata || !conversation || conversation.parent || link.attends(conversation)) return;
      // Titles and summaries have no tools.
      if (Object.keys(tools).length > 0 || turns.of(conversation.session).plan?.finalStep) steps.add(metadata);
    },
    async onFinish({ metadata, text, toolCalls, finishReason }): Promise<void> {
      const conversation = metadata && steps.has(metadata) && conversations.known(metadata.sessionId ?? "");
      if (!conversation || toolCalls.length > 0 || !["stop", "length"].includes(finishReason)) return;
      await hold(conversation, text).catch((error) => link.notify(errorMessage(error), "warning"));
    },
  };
  const registry = globalThis as { AI_SDK_TELEMETRY_INTEGRATIONS?: Integration[] };
  registry.AI_SDK_TELEMETRY_INTEGRATIONS = [...(registry.AI_SDK_TELEMETRY_INTEGRATIONS ?? []), integration];
  return () => {
    registry.AI_SDK_TELEMETRY_INTEGRATIONS = registry.AI_SDK_TELEMETRY_INTEGRATIONS?.filter(
      (one) => one !== integration,
    );
  };
}
