import { type CommandInfo, errorMessage, type PromptPlan } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import type { Conversation } from "../bridge/link.ts";
import { memoryOf, remember } from "../bridge/memory.ts";
import { choiceOf, modelForTurn, refOf, sameChoice } from "../bridge/models.ts";
import { planPrompt, SWITCHED_OFF, unquoted } from "../bridge/prompts.ts";
import { omoTool } from "../bridge/tools.ts";
import type { SessionHooks } from "./api.ts";
import type { Instance } from "./link.ts";

/** Marks a stored message that no request may hold. */
export const WITHHELD = "omoWithheld";

/** A note is stored before its message, where an undo leaves it. Its id is that of the message, with this added. */
export const NOTE_SUFFIX = "_omo";

/** `run --file` appends text files to the message, where they would count as a command's flags, keywords or mentions. */
function splitAttached(text: string): [written: string, attached: string] {
  const start = text.endsWith("</file>") ? text.indexOf('\n\n<file name="') : -1;
  return start < 0 ? [text, ""] : [text.slice(0, start), text.slice(start)];
}

/** What happens to a user's message before the host queues it. */
export async function hookPrompts(
  site: Site,
  { context, audience, turns }: Instance,
  signal: AbortSignal,
): Promise<void> {
  const { harness, link, conversations } = site;
  const { session: sessions } = context;

  // The user's config is applied after plugins, so its model can be read from the editor only later.
  let configuredModel = (): { providerID: string; modelID: string } | undefined => undefined;
  await context.model.transform((editor) => {
    configuredModel = editor.default.get;
  });

  async function plan(conversation: Conversation, typed: string, asCommand: boolean): Promise<PromptPlan | undefined> {
    const sessionID = conversation.session.id;
    const [{ agent, rules, metadata }, agents] = await Promise.all([link.describe(sessionID), link.agents()]);
    Object.assign(conversation, { rules, metadata });
    // The host lists its default agent first.
    update(conversation, { agent: agent ?? agents[0]?.name });
    const planned = await planPrompt(site, conversation, typed, { asCommand });
    if (planned?.agent) await sessions.switchAgent({ sessionID, agent: planned.agent });
    return planned;
  }

  async function chooseModel(conversation: Conversation, once?: string): Promise<void> {
    const sessionID = conversation.session.id;
    const [{ model }, { data }] = await Promise.all([link.describe(sessionID), context.model.default()]);
    const usual = data && choiceOf(data);
    const own = configuredModel();
    const choice = await modelForTurn(site, conversation, {
      sent: sameChoice(model, memoryOf(conversation).chosen) ? undefined : model,
      once,
      configured: own && `${own.providerID}/${own.modelID}`,
      fallback: usual?.model,
    });
    if (!choice || sameChoice(choice, model ?? usual)) return;
    await sessions.switchModel({ sessionID, model: refOf(choice) });
    await remember(link, conversation, { chosen: choice });
  }

  /** A failure here reaches `run` without its message, so there the message is emptied and its step is stopped. */
  function withhold(event: SessionHooks["prompt"], refusal: Extract<PromptPlan, { notice: string }>): void {
    if (audience.attends(event.sessionID)) {
      link.notify(refusal.notice, refusal.failed ? "warning" : "info");
      throw new Error(refusal.notice);
    }
    Object.assign(event, { prompt: { text: "(not sent)" }, metadata: { [WITHHELD]: true } });
    turns.of({ id: event.sessionID }).refusal = refusal;
  }

  /** Of the skills that the user picked, those that omo has neither loaded for their `@id` nor refuses. */
  async function leftToHost({ session }: Conversation, picked: { id: string }[], note = ""): Promise<{ id: string }[]> {
    if (!omoTool(site, "skill")) return picked;
    const left = [];
    for (const skill of picked.filter(({ id }) => !note.includes(`<skill name="${id}">`))) {
      const call = { id: `@${skill.id}`, tool: "skill", input: { name: skill.id }, actions: [], automatic: true };
      const verdict = await harness.beforeTool(call, session);
      if (verdict && "deny" in verdict) link.notify(`@${skill.id} was not loaded: ${verdict.deny}`, "warning");
      else left.push(skill);
    }
    return left;
  }

  await sessions.hook("prompt", async (event) => {
    const { sessionID, prompt } = event;
    const conversation = await conversations.of(sessionID);
    if (conversation.parent) return;
    const turn = turns.of(conversation.session);
    const [written, attached] = splitAttached(prompt.text);
    const typed = unquoted(written);
    const { command } = turn;
    Object.assign(turn, { retry: false, failed: false, unheard: false, refusal: undefined, command: undefined });
    const planned = command?.typed === prompt.text ? command.plan : await plan(conversation, typed, false);
    if (planned && "notice" in planned) return withhold(event, planned);
    try {
      await chooseModel(conversation, planned?.model);
    } catch (error) {
      return withhold(event, { notice: errorMessage(error), failed: true });
    }
    // Stored as the model gets it, since the host copies recent messages into a summary without a hook.
    if (planned) prompt.text = planned.text + attached;
    const note = await harness.onPrompt(typed, conversation.session);
    prompt.skills &&= await leftToHost(conversation, prompt.skills, note);
    // A queued message may come many steps after its note.
    const tied = event.delivery === "queue" ? {} : { id: event.messageID + NOTE_SUFFIX };
    if (note) await sessions.synthetic({ ...tied, sessionID, text: note, resume: false });
  });

  async function runCommand(name: string, { sessionID, prompt, delivery }: SessionHooks["prompt"]): Promise<void> {
    const conversation = await conversations.of(sessionID);
    const typed = `/${name} ${prompt.text}`.trim();
    const planned = await plan(conversation, typed, true);
    if (planned && "notice" in planned) return link.notify(planned.notice, planned.failed ? "warning" : "info");
    turns.of(conversation.session).command = { typed, plan: planned };
    await sessions.prompt({ sessionID, text: typed, delivery, ...(prompt.files && { files: prompt.files }) });
  }

  const register = (commands: readonly Pick<CommandInfo, "name" | "description">[]): Promise<unknown> =>
    context.command.transform((editor) => {
      for (const { name, description } of commands) {
        editor.add({ name, description, execute: (input) => runCommand(name, input) });
      }
    });

  /** A plugin cannot remove a command of the host's, but one that it adds after all plugins have started replaces it. */
  async function switchOff(disabled: readonly string[]): Promise<void> {
    for await (const _ of context.event.subscribe({ types: ["plugin.updated"], signal })) {
      const hosts = (await context.command.list()).data.filter(({ name }) => disabled.includes(name));
      await register(hosts.map(({ name }) => ({ name, description: SWITCHED_OFF })));
    }
  }

  await register(await harness.commands());
  const disabled = harness.loaded.config.disabled_commands;
  if (disabled.length === 0) return;
  switchOff(disabled).catch((error) => signal.aborted || link.notify(errorMessage(error), "warning"));
}
