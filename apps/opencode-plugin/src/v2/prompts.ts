import { errorMessage } from "@omo/core";
import { AGENT_COMMAND, type AgentSwitch, agentSwitch } from "../bridge/agent-command.ts";
import type { Site } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import type { Conversation } from "../bridge/link.ts";
import { memoryOf, remember } from "../bridge/memory.ts";
import { choiceOf, modelForTurn, refOf, sameChoice } from "../bridge/models.ts";
import type { Instance } from "./link.ts";

/** What happens to a user's message before the host queues it. */
export async function hookPrompts(site: Site, { context, turns }: Instance): Promise<void> {
  const { harness, link, conversations } = site;
  const { session: sessions } = context;

  // The user's config is applied after plugins, so its model can be read from the editor only later.
  let configuredModel = (): { providerID: string; modelID: string } | undefined => undefined;
  await context.model.transform((editor) => {
    configuredModel = editor.default.get;
  });

  async function switchAgent(sessionID: string, text: string): Promise<AgentSwitch | undefined> {
    const command = await agentSwitch(site, text);
    if (command) link.notify(command.notice, command.agent ? "info" : "warning");
    if (command?.agent) await sessions.switchAgent({ sessionID, agent: command.agent });
    return command;
  }

  async function chooseModel(conversation: Conversation): Promise<void> {
    const sessionID = conversation.session.id;
    const [record, agents, { data: usual }] = await Promise.all([
      link.describe(sessionID),
      link.agents(),
      context.model.default(),
    ]);
    Object.assign(conversation, { rules: record.rules, metadata: record.metadata });
    // The host lists its default agent first.
    update(conversation, { agent: record.agent ?? agents[0]?.name });
    const own = configuredModel();
    const choice = await modelForTurn(site, conversation, {
      sent: sameChoice(record.model, memoryOf(conversation).chosen) ? undefined : record.model,
      configured: own && `${own.providerID}/${own.modelID}`,
      fallback: usual && choiceOf(usual).model,
    });
    if (!choice || sameChoice(choice, record.model ?? (usual && choiceOf(usual)))) return;
    await sessions.switchModel({ sessionID, model: refOf(choice) });
    await remember(link, conversation, { chosen: choice });
  }

  await context.command.transform((editor) =>
    editor.add({
      ...AGENT_COMMAND,
      async execute({ sessionID, prompt }) {
        const command = await switchAgent(sessionID, `/agent ${prompt.text}`);
        if (command?.agent && command.rest) await sessions.prompt({ sessionID, text: command.rest });
      },
    }),
  );

  await sessions.hook("prompt", async ({ sessionID, prompt }) => {
    const conversation = await conversations.of(sessionID);
    if (conversation.parent) return;
    const turn = turns.of(conversation.session);
    Object.assign(turn, { retry: false, refusal: undefined });
    // `run` has no commands, and sends this one as text.
    const command = await switchAgent(sessionID, prompt.text);
    if (command?.agent) prompt.text = command.rest || `You are now the ${command.agent} agent. Say so in one line.`;
    else if (command) turn.refusal = command.notice;
    await chooseModel(conversation).catch((error) => {
      turn.refusal = errorMessage(error);
    });
    if (turn.refusal) return;
    const note = await harness.onPrompt(prompt.text, conversation.session);
    if (note) await sessions.synthetic({ sessionID, text: note, resume: false });
  });
}
