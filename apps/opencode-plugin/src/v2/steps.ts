import { type ModelSettings, messagesWithoutThinking, type RequestPlan, withoutUndefined } from "@omo/core";
import { hostRules, type Site } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import { prune } from "../bridge/history.ts";
import { type Conversation, hostAgent } from "../bridge/link.ts";
import { memoryOf, remember } from "../bridge/memory.ts";
import { choiceOf, type ModelRef, providerOptions } from "../bridge/models.ts";
import { promptOver, withoutSkillList } from "../bridge/prompts.ts";
import { isOffered } from "../bridge/tools.ts";
import type { RequestMessage, SessionHooks } from "./api.ts";
import { piecesOf, unwrapFailures } from "./history.ts";
import { GAVE_UP, type Instance } from "./link.ts";
import { NOTE_SUFFIX, WITHHELD } from "./prompts.ts";

const userMessage = (text: string): RequestMessage => ({ role: "user", content: [{ type: "text", text }] });

function restoreHistory(
  conversation: Conversation,
  stored: RequestMessage[],
  dropThinking: RequestPlan["dropThinking"],
): RequestMessage[] {
  for (const one of stored.slice(0, messagesWithoutThinking(dropThinking, stored))) {
    one.content = one.content.filter(({ type }) => type !== "reasoning");
  }
  const isStrayNote = ({ id }: RequestMessage, index: number): boolean =>
    !!id?.endsWith(NOTE_SUFFIX) && index < stored.length - 1 && !ids.has(id.slice(0, -NOTE_SUFFIX.length));
  const ids = new Set(stored.map(({ id }) => id));
  const messages = stored.filter(
    (one, index) => !one.metadata?.[WITHHELD] && one.content.length > 0 && !isStrayNote(one, index),
  );
  const { kept } = memoryOf(conversation);
  if (kept) messages.splice(messages[0]?.role === "user" ? 1 : 0, 0, userMessage(kept));
  return messages;
}

/** Shapes each request, and decides what follows a failed one or the last of a turn. */
export async function hookSteps(site: Site, instance: Instance): Promise<void> {
  const { harness, link, conversations } = site;
  const { context, audience, turns } = instance;

  async function optionsFor(settings: ModelSettings, model: ModelRef): Promise<object> {
    const { temperature, top_p: topP, maxTokens, variant } = settings;
    const info = (await instance.catalogue.models()).find(
      ({ providerID, id }) => providerID === model.providerID && id === model.id,
    );
    const preset = variant === model.variant ? undefined : info?.variants.find(({ id }) => id === variant)?.settings;
    return {
      ...preset,
      ...withoutUndefined({ temperature, topP, maxTokens }),
      ...providerOptions(settings, info?.package),
    };
  }

  /** Ends a turn before its request. `run` exits with 1 on a failure, and with 0 on an interrupt. */
  async function refuse(sessionID: string, { notice, failed }: { notice: string; failed?: boolean }): Promise<never> {
    if (!failed) link.notify(notice);
    await audience.flush(sessionID);
    if (!failed) await context.session.interrupt({ sessionID });
    throw new Error(notice);
  }

  /** A child or a fork gets a copy of what was kept without the summary, and an undo can take the summary away. */
  async function dropStrayKept(conversation: Conversation): Promise<void> {
    const turn = turns.of(conversation.session);
    if (turn.summarised || !memoryOf(conversation).kept) return;
    const history = await context.session.context({ sessionID: conversation.session.id });
    turn.summarised = history.some(({ type }) => type === "compaction");
    if (!turn.summarised) await remember(link, conversation, { kept: undefined });
  }

  async function shape(
    event: SessionHooks["context"],
    conversation: Conversation,
    { finalStep, dropThinking }: Partial<RequestPlan>,
  ): Promise<void> {
    const { system, tools } = event;
    const instructions = await harness.instructions(conversation.session);
    const { agent } = conversation.session;
    const hosts = (await hostAgent(link, agent))?.prompt;
    const ours = promptOver(hosts, agent, site);
    if (hosts && ours && system[0]) system[0].text = system[0].text.replace(hosts, () => ours);
    for (const part of system) part.text = withoutSkillList(site, part.text);
    if (instructions) system.push({ type: "text", text: instructions });
    for (const name of Object.keys(tools)) if (finalStep || !isOffered(site, conversation, name)) delete tools[name];
    event.messages = restoreHistory(conversation, event.messages, dropThinking);
    unwrapFailures(event.messages);
    await prune(site, conversation.session, piecesOf(event.messages));
  }

  // Shaped like the steps before it, it fits the window as they did and finds them in the provider's cache.
  await context.session.hook("compaction", async (event) => shape(event, await conversations.of(event.sessionID), {}));

  await context.session.hook("context", async (event) => {
    const { sessionID, agent, model, options } = event;
    const conversation = await conversations.of(sessionID);
    const session = update(conversation, { agent, model: choiceOf(model).model });
    const turn = turns.of(session);
    if (turn.refusal) await refuse(sessionID, turn.refusal);
    await turn.keeping;
    await dropStrayKept(conversation);
    conversation.allRules = await hostRules(link, conversation);
    const plan = await harness.beforeRequest(session, { retry: turn.retry });
    const { settings, finalStep } = plan;
    Object.assign(turn, { retry: false, reported: undefined, unanswered: true });
    Object.assign(options, await optionsFor(settings, model));
    await shape(event, conversation, plan);
    if (finalStep) event.messages.push(userMessage(finalStep));
  });

  // An overflow never gets here. `http.response` would show it, but with that hook the host can hang after an interrupt.
  await context.session.hook("retry", async (event) => {
    const { session, parent } = await conversations.of(event.sessionID);
    const turn = turns.of(session);
    const { message, status } = event.error;
    const failure: typeof turn.failure = {};
    Object.assign(turn, { failure, reported: message, unanswered: false });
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
    const failed = hold && message === undefined && turns.of(conversation.session).failed;
    if (failed) throw new Error(GAVE_UP);
  });
}
