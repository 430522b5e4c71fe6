import type { ModelSettings } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import { choiceOf, defined, type ModelRef, providerOptions } from "../bridge/models.ts";
import { toolFilter } from "../bridge/tools.ts";
import { type Instance, modelsOf } from "./link.ts";

/** Shapes each request, and decides what follows a failed one or the last of a turn. */
export async function hookSteps(site: Site, instance: Instance): Promise<void> {
  const { harness, link, conversations } = site;
  const { context, audience, turns } = instance;

  async function optionsFor(settings: ModelSettings, model: ModelRef): Promise<object> {
    const { temperature, top_p: topP, maxTokens, variant } = settings;
    const info = (await modelsOf(instance)).find(
      ({ providerID, id }) => providerID === model.providerID && id === model.id,
    );
    const preset = choiceOf(model).variant ? undefined : info?.variants.find(({ id }) => id === variant)?.settings;
    return { ...preset, ...defined({ temperature, topP, maxTokens }), ...providerOptions(settings, info?.package) };
  }

  await context.session.hook("context", async ({ sessionID, agent, model, system, messages, tools, options }) => {
    const conversation = await conversations.of(sessionID);
    const session = update(conversation, { agent, model: choiceOf(model).model });
    const turn = turns.of(session);
    if (turn.refusal) throw new Error(turn.refusal);
    const { settings, finalStep } = await harness.beforeRequest(session, { retry: turn.retry });
    Object.assign(turn, { retry: false, reported: undefined });
    Object.assign(options, await optionsFor(settings, model));
    const instructions = await harness.instructions(session);
    if (instructions) system.push({ type: "text", text: instructions });
    const offers = await toolFilter(site, conversation);
    for (const name of Object.keys(tools)) if (finalStep || !offers(name)) delete tools[name];
    if (finalStep) messages.push({ role: "user", content: [{ type: "text", text: finalStep }] });
  });

  await context.session.hook("retry", async (event) => {
    const { session, parent } = await conversations.of(event.sessionID);
    const turn = turns.of(session);
    const { message, status } = event.error;
    const failure: typeof turn.failure = {};
    Object.assign(turn, { failure, reported: message });
    await harness.onModelError({ message, status }, session);
    if (failure.switched) event.decision = { retry: true, delay: 0 };
    Object.assign(turn, { failure: undefined, retry: event.decision.retry });
    if (!parent) await audience.flush(session.id);
  });

  await context.session.hook("experimental.idle", async ({ sessionID }) => {
    const conversation = await conversations.of(sessionID);
    if (conversation.parent) return;
    // Events may lag behind hooks, so the reply is read from the history.
    const last = (await context.session.context({ sessionID })).findLast(({ type }) => type === "assistant");
    const texts = (last?.content ?? []).flatMap(({ type, text }) => (type === "text" ? [text] : []));
    await audience.flush(sessionID);
    const hold = !audience.attends(sessionID);
    const message = await harness.onStop({ why: "done", reply: texts.join("\n").trim() }, conversation.session, {
      hold,
    });
    if (message !== undefined) await link.wake(conversation, message);
    await audience.flush(sessionID);
  });
}
