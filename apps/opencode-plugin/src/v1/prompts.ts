import { errorMessage } from "@omo/core";
import { agentSwitch } from "../bridge/agent-command.ts";
import type { Site } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import type { Conversation } from "../bridge/link.ts";
import { memoryOf, remember } from "../bridge/memory.ts";
import { modelForTurn } from "../bridge/models.ts";
import type { Hooks, Part, TextPart } from "./api.ts";
import { confinement, fromMessageModel, type Instance, toMessageModel } from "./link.ts";

type Prompt = Parameters<Required<Hooks>["chat.message"]>;

const HOST_MENTION_HINT = "call the task tool with subagent:";

const isTyped = (part: Part): part is TextPart => part.type === "text" && !part.synthetic;

/** What happens to a message before the host stores it. */
export function promptHooks(site: Site, instance: Instance): Hooks {
  const { harness, link, conversations } = site;
  const { client, config, mode, notices, turns } = instance;

  /** The TUI keeps its own idea of the agent, and can only be told to step to the next. */
  async function showAgent(from: string, to: string): Promise<void> {
    const names = (await link.agents()).filter(({ selectable }) => selectable).map(({ name }) => name);
    const [start, end] = [names.indexOf(from), names.indexOf(to)];
    if (mode === "run" || start < 0 || end < 0) return;
    for (let steps = (end - start + names.length) % names.length; steps > 0; steps--) {
      await client("POST", "/tui/execute-command", { command: "agent_cycle" });
    }
  }

  async function applyAgentCommand(conversation: Conversation, [input, { message, parts }]: Prompt): Promise<void> {
    const typed = parts.find(isTyped);
    const command = typed && (await agentSwitch(site, typed.text));
    if (!command) return;
    link.notify(command.notice, command.agent ? "info" : "warning");
    if (command.agent) {
      await remember(link, conversation, { switched: { from: input.agent, to: command.agent } });
      await showAgent(message.agent, command.agent);
    }
    // A hook can keep a message from the model only by failing.
    if (!command.agent || (!command.rest && mode !== "run")) throw new Error(command.notice);
    typed.text = command.rest || `You are now the ${command.agent} agent. Say so in one line.`;
  }

  async function chooseAgent(conversation: Conversation, prompt: Prompt): Promise<void> {
    const [input, { message }] = prompt;
    await applyAgentCommand(conversation, prompt);
    const { switched } = memoryOf(conversation);
    const holds = input.agent === undefined || input.agent === switched?.from;
    if (switched && holds) message.agent = switched.to;
    else if (switched) await remember(link, conversation, { switched: undefined });
    update(conversation, { agent: message.agent });
  }

  async function chooseModel(conversation: Conversation, [input, { message }]: Prompt): Promise<void> {
    const current = fromMessageModel(message.model);
    // After `/agent`, the client's model is still that of the agent it names.
    const isSent = input.model && (input.agent === undefined || input.agent === message.agent);
    const sent = isSent ? current : undefined;
    const choice = await modelForTurn(site, conversation, { sent, configured: config.model, fallback: current.model });
    if (!choice) return;
    const variant = input.variant ?? choice.variant ?? (choice.model === current.model ? current.variant : undefined);
    message.model = toMessageModel({ ...choice, variant });
  }

  async function addNote({ session }: Conversation, [, { message, parts }]: Prompt): Promise<void> {
    const texts = parts.filter(isTyped).map(({ text }) => text);
    const note = await harness.onPrompt(texts.join("\n"), session);
    if (!harness.offers({ tool: "task" }, session)) {
      const isHint = (part: Part): boolean =>
        part.type === "text" && !isTyped(part as Part) && part.text.includes(HOST_MENTION_HINT);
      parts.splice(0, parts.length, ...parts.filter((part) => !isHint(part)));
    }
    // Parts are ordered by id.
    const id = `${parts.at(-1)?.id}omo`;
    if (note)
      parts.push({ id, sessionID: session.id, messageID: message.id, type: "text", text: note, synthetic: true });
  }

  return {
    async "chat.message"(...prompt): Promise<void> {
      const [{ sessionID }, { message, parts }] = prompt;
      notices.open();
      const conversation = await conversations.of(sessionID);
      const { parent, rules, run } = conversation;
      if (parent && !run) {
        update(conversation, { agent: message.agent });
        const permission = await confinement(link, parent, message.agent, rules);
        await client("PATCH", `/session/${sessionID}`, { permission });
      }
      if (parent || parts.every((part) => part.type === "text" && part.synthetic)) return;
      await chooseAgent(conversation, prompt);
      await chooseModel(conversation, prompt).catch((error) => {
        link.notify(errorMessage(error), "warning");
        throw error;
      });
      await addNote(conversation, prompt);
      Object.assign(turns.of(conversation.session), { open: true, reported: false, retry: false });
    },
  };
}
