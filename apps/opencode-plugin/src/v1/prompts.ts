import { errorMessage, type PromptPlan } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import type { Conversation } from "../bridge/link.ts";
import { memoryOf, remember } from "../bridge/memory.ts";
import { modelForTurn } from "../bridge/models.ts";
import { planPrompt, unquoted } from "../bridge/prompts.ts";
import { currentServices } from "../bridge/services.ts";
import { omoTool } from "../bridge/tools.ts";
import { COMMAND_TEMPLATE } from "./agents.ts";
import type { CommandInfo, Hooks, Part, TextPart } from "./api.ts";
import { confinement, type Instance } from "./link.ts";
import { fromMessageModel, toMessageModel } from "./shapes.ts";

type Prompt = Parameters<Required<Hooks>["chat.message"]>;

const isTyped = (part: Part): part is TextPart => part.type === "text" && !part.synthetic;
/** What the host adds for `@name`. */
const isTaskHint = (part: Part): boolean =>
  part.type === "text" && !!part.synthetic && part.text.includes("call the task tool with subagent:");

/** What happens to a message before the host stores it. */
export function promptHooks(site: Site, instance: Instance): Hooks {
  const { harness, link, conversations } = site;
  const { client, config, mode, notices, turns } = instance;

  /** The client keeps its own idea of the agent, and a TUI can only be told to step to the next. */
  async function switchAgent(conversation: Conversation, from: string | undefined, to: string): Promise<void> {
    const names = (await link.agents()).filter(({ selectable }) => selectable).map(({ name }) => name);
    const [start, end] = [names.indexOf(from ?? ""), names.indexOf(to)];
    const canStep = mode !== "run" && start >= 0 && end >= 0;
    // Once a TUI has followed, it names the old agent only when the user has gone back to it.
    await remember(link, conversation, { switched: { from: canStep && mode === "tui" ? undefined : from, to } });
    if (!canStep) return;
    for (let steps = (end - start + names.length) % names.length; steps > 0; steps--) {
      await client("POST", "/tui/execute-command", { command: "agent_cycle" });
    }
  }

  async function restoreAgent(conversation: Conversation, [input, { message }]: Prompt): Promise<void> {
    const { switched } = memoryOf(conversation);
    const holds = switched && (input.agent === undefined || input.agent === switched.from);
    if (!holds) await remember(link, conversation, { switched: undefined });
    update(conversation, { agent: holds ? switched.to : message.agent });
  }

  async function chooseModel(conversation: Conversation, [input, { message }]: Prompt, once?: string): Promise<void> {
    const current = fromMessageModel(message.model);
    // After `/agent`, the client's model is still that of the agent it names.
    const sent =
      (input.model || input.variant) && (input.agent === undefined || input.agent === message.agent)
        ? current
        : undefined;
    const models = { sent, once, configured: config.model, fallback: current.model };
    const choice = (await modelForTurn(site, conversation, models)) ?? current;
    const variant = input.variant ?? choice.variant ?? (choice.model === current.model ? current.variant : undefined);
    message.model = toMessageModel({ ...choice, variant });
  }

  /** A hook can keep a message from the model only by failing, which `run` would report as a fault of the server. */
  async function withhold({ notice, failed }: Extract<PromptPlan, { notice: string }>): Promise<never> {
    link.notify(notice, failed ? "warning" : "info");
    if (mode !== "run") throw new Error(notice);
    await site.dispose();
    process.exit(failed ? 1 : 0);
  }

  async function isOmos(command: string): Promise<boolean> {
    const configured = config.command?.[command];
    if (configured || !omoTool(site, "skill")) return configured?.template === COMMAND_TEMPLATE;
    const commands = await client<CommandInfo[]>("GET", "/command");
    return commands.some(({ name, source }) => name === command && source === "skill");
  }

  async function receive(conversation: Conversation, prompt: Prompt): Promise<void> {
    const [input, { message, parts }] = prompt;
    const turn = turns.of(conversation.session);
    const texts = parts.filter(isTyped);
    const typed = unquoted(texts.map(({ text }) => text).join("\n"));
    const asCommand = turn.command === typed;
    turn.command = undefined;
    await restoreAgent(conversation, prompt);
    const plan = await planPrompt(site, conversation, typed, { asCommand, signal: turn.ended.signal });
    if (plan?.agent) await switchAgent(conversation, input.agent, plan.agent);
    if (plan && "notice" in plan) return withhold(plan);
    message.agent = conversation.session.agent;
    await chooseModel(conversation, prompt, plan?.model).catch((error) =>
      withhold({ notice: errorMessage(error), failed: true }),
    );
    const note = await harness.onPrompt(typed, conversation.session);
    const hintsAreWrong = !harness.offers({ tool: "task" }, conversation.session);
    const kept = parts.filter((part) => !(hintsAreWrong && isTaskHint(part)));
    // The user goes on seeing what they typed, and the model sees only what it stands for.
    if (plan) for (const part of texts) part.ignored = true;
    // Parts are ordered by id.
    const added = [plan?.text, note].flatMap((text, index): TextPart[] => {
      const ids = { id: `${parts.at(-1)?.id}omo${index}`, sessionID: message.sessionID, messageID: message.id };
      return text ? [{ ...ids, type: "text", text, synthetic: true }] : [];
    });
    parts.splice(0, parts.length, ...kept, ...added);
    Object.assign(turn, { open: true, reported: false, retry: false });
  }

  return {
    async "command.execute.before"({ command, sessionID, arguments: args }, { parts }): Promise<void> {
      const typed = parts.find(isTyped);
      if (!typed || !(await isOmos(command))) return;
      typed.text = `/${command} ${args}`.trim();
      turns.of({ id: sessionID }).command = typed.text;
    },
    async "chat.message"(...prompt): Promise<void> {
      const [{ sessionID }, { message, parts }] = prompt;
      instance.services = currentServices();
      notices.open();
      const conversation = await conversations.of(sessionID);
      const { parent, rules, run } = conversation;
      if (parent && !run) {
        update(conversation, { agent: message.agent });
        const permission = await confinement(link, parent, message.agent, rules);
        await client("PATCH", `/session/${sessionID}`, { permission });
      }
      if (!parent && !parts.every((part) => part.type === "text" && (part.synthetic || part.ignored)))
        await receive(conversation, prompt);
    },
  };
}
