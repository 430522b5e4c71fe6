import { type ModelSettings, messagesWithoutThinking, withoutUndefined } from "@omo/core";
import { hostRules, type Site } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import { prune } from "../bridge/history.ts";
import { providerOptions } from "../bridge/models.ts";
import { withoutSkillList } from "../bridge/prompts.ts";
import { isOffered } from "../bridge/tools.ts";
import type { Hooks, Message, UserMessage } from "./api.ts";
import { piecesOf, restoreHistory } from "./history.ts";
import type { Instance } from "./link.ts";
import { fromMessageModel } from "./shapes.ts";

/** Only the system prompt of an agent's step describes the environment; that of a title or summary does not. */
const ENVIRONMENT = "<env>";

function closingMessage(user: UserMessage, text: string): Message {
  const id = `${user.id}omo`;
  return { info: { ...user, id }, parts: [{ id, sessionID: user.sessionID, messageID: id, type: "text", text }] };
}

/** Shapes each request. The host calls these hooks in the order given. */
export function stepHooks(site: Site, instance: Instance): Hooks {
  const { harness, conversations } = site;
  const { client, turns } = instance;
  return {
    async "experimental.session.compacting"({ sessionID }): Promise<void> {
      const { session } = await conversations.of(sessionID);
      const turn = turns.of(session);
      turn.compacting = true;
      turn.keep = await harness.onCompact(turn.trigger ?? "auto", session);
    },
    async "experimental.text.complete"({ sessionID }, output): Promise<void> {
      const turn = turns.of({ id: sessionID });
      if (turn.keep) output.text += `\n\n${turn.keep}`;
      turn.keep = undefined;
    },
    async "experimental.chat.messages.transform"(_, { messages }): Promise<void> {
      const user = messages.map(({ info }) => info).findLast((info) => info.role === "user");
      if (!user) return;
      const conversation = await conversations.of(user.sessionID);
      const turn = turns.of(conversation.session);
      await restoreHistory(site, instance, conversation, messages);
      const { compacting } = turn;
      turn.compacting = false;
      if (compacting) return;
      // An abort that came before the host began the turn found nothing to stop.
      if (conversation.run?.signal.aborted) void client("POST", `/session/${user.sessionID}/abort`).catch(String);
      const model = fromMessageModel(user.model);
      const session = update(conversation, { agent: user.agent, model: model.model });
      conversation.allRules = await hostRules(site.link, conversation);
      const plan = await harness.beforeRequest(session, { retry: turn.retry });
      Object.assign(turn, { model, plan, open: true, reported: false, retry: false, refused: false, error: undefined });
      Object.assign(turn, { keep: undefined, step: new AbortController() });
      turn.texts.clear();
      const infos = messages.map(({ info }) => info);
      for (const one of messages.slice(0, messagesWithoutThinking(plan.dropThinking, infos))) {
        one.parts = one.parts.filter(({ type }) => type !== "reasoning");
      }
      await prune(site, session, piecesOf(messages));
      if (plan.finalStep) messages.push(closingMessage(user, plan.finalStep));
    },
    async "experimental.chat.system.transform"({ sessionID = "" }, { system }): Promise<void> {
      const conversation = conversations.known(sessionID);
      if (!conversation || !system[0]?.includes(ENVIRONMENT)) return;
      const instructions = await harness.instructions(conversation.session);
      system[0] = withoutSkillList(site, system[0]) + (instructions ? `\n\n${instructions}` : "");
    },
    async "chat.params"({ sessionID, agent, model, message }, output): Promise<void> {
      const conversation = conversations.known(sessionID);
      const plan = conversation && turns.of(conversation.session).plan;
      if (!plan || agent !== conversation.session.agent) return;
      const { settings, finalStep } = plan;
      const { temperature, top_p: topP, maxTokens: maxOutputTokens, variant } = settings;
      Object.assign(output, withoutUndefined({ temperature, topP, maxOutputTokens }));
      const preset = variant && variant !== message.model.variant ? model.variants?.[variant] : undefined;
      Object.assign(output.options, preset, providerOptions(settings, model.api.npm));
      // The host's Anthropic client adds the thinking budget to the limit, which is meant to include it.
      const { thinking } = output.options as ModelSettings;
      const budget = model.api.npm.includes("anthropic") && thinking?.type === "enabled" && thinking.budgetTokens;
      if (budget && maxOutputTokens && maxOutputTokens > budget) output.maxOutputTokens = maxOutputTokens - budget;
      // The host looks up each tool here, which spares listing those of MCP servers and other plugins.
      message.tools = new Proxy(message.tools ?? {}, {
        get: (tools, name) =>
          typeof name === "string" && (finalStep || !isOffered(site, conversation, name))
            ? false
            : Reflect.get(tools, name),
      });
    },
  };
}
