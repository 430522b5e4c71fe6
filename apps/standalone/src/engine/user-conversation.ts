import { contentText } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Agent, type ModelChoice, type ModelSettings, type PromptPlan, parseCommand, type Todo } from "@omo/core";
import { type Conversation, type ConversationOptions, openConversation } from "./conversation.ts";
import { modelId, savedModel } from "./models.ts";
import type { ToolDetails } from "./tools.ts";
import { typedMessages } from "./typed-messages.ts";
import { refuseUnknownCommand } from "./unknown-command.ts";
import type { Workspace } from "./workspace.ts";

const CHOICES_ENTRY = "omo-choices";
/** A message that the user sees but did not write. */
export const NOTICE_MESSAGE = "omo-notice";

/** What the user has chosen for a session. Stored in its history, so that it holds on resuming. */
interface Choices {
  agent: string;
  picked?: ModelChoice;
}

export interface UserConversation extends Conversation {
  agent(): Agent;
  /** Throws, naming the choices, when no such agent can lead a session. */
  switchAgent(name: string): void;
  pick(model: ModelChoice): void;
  /** Settles the model for the next turn. Rejects when there is none, or the configured one cannot be reached. */
  chooseModel(forTurn?: string): Promise<void>;
  /** Puts what the user typed through omo's guards and commands. */
  plan(typed: string, signal: AbortSignal): Promise<PromptPlan>;
  /** Moves to the plan's agent and, for a new turn, to its model. Rejects as `chooseModel` does. */
  adopt(typed: string, plan: PromptPlan): Promise<void>;
  /** What the user typed, given the message that it became. */
  asTyped(sent: string): string;
  /** Starts a turn with a message that is not the user's. */
  carryOn(message: string): Promise<void>;
  todos(): readonly Todo[];
}

export interface UserConversationOptions extends Omit<ConversationOptions, "identity" | "adjust"> {
  /** For a session that has none yet. */
  defaultAgent?: string;
}

/** The list as the last successful `todowrite` left it. */
function storedTodos(branch: readonly SessionEntry[]): readonly Todo[] {
  for (const entry of branch.toReversed()) {
    const message = entry.type === "message" ? entry.message : undefined;
    if (message?.role !== "toolResult" || message.toolName !== "todowrite" || message.isError) continue;
    return (message.details as ToolDetails | undefined)?.todos ?? [];
  }
  return [];
}

export async function openUserConversation(
  workspace: Workspace,
  { defaultAgent, ...options }: UserConversationOptions,
): Promise<UserConversation> {
  const { harness, models, user, cwd } = workspace;
  const { team, root } = harness;
  const { history } = options;
  const entry = history.getBranch().findLast((each) => each.type === "custom" && each.customType === CHOICES_ENTRY);
  const stored = entry?.type === "custom" ? (entry.data as Choices) : undefined;
  const kept = stored && team.find(stored.agent);
  let agent = kept ?? team.lead(defaultAgent ?? team.defaultAgent);
  let picked = stored?.picked;
  if (stored && !kept) user.notify(`This session's agent, ${stored.agent}, is gone; using ${agent.name}.`, "warning");

  const { asTyped, record } = typedMessages(history);
  const save = (): void =>
    void history.appendCustomEntry(CHOICES_ENTRY, { agent: agent.name, picked } satisfies Choices);

  function pick(choice: ModelChoice): void {
    conversation.useModel(choice);
    picked = choice;
    save();
  }

  const conversation = await openConversation(workspace, {
    ...options,
    identity: () => ({ id: history.getSessionId(), agent: agent.name, cwd, root, ancestors: [] }),
    // A level of thinking that the user picked beats the agent's.
    adjust: (settings): ModelSettings =>
      picked?.variant
        ? { ...settings, thinking: undefined, reasoningEffort: undefined, variant: picked.variant }
        : settings,
    extension(api): Promise<void> | void {
      api.on("model_select", ({ model }) => pick({ model: modelId(model) }));
      api.on("session_tree", () => {
        // The agent and the model stay, though the branch jumped to may have had others.
        save();
        harness.emit({ type: "rewound" }, session());
        harness.emit({ type: "todos", todos: todos() }, session());
      });
      return options.extension?.(api);
    },
  });
  const { pi, session, services } = conversation;
  workspace.current = conversation;
  if (!stored) save();

  pi.subscribe((event) => {
    const { model } = session();
    if (event.type !== "thinking_level_changed" || !model) return;
    picked = { model, variant: event.level === "off" ? "none" : event.level };
    save();
  });
  // On delivery rather than on input, since the user can take a queued message back.
  pi.agent.subscribe(async (event) => {
    if (event.type !== "message_end" || event.message.role !== "user") return;
    const note = await harness.onPrompt(asTyped(contentText(event.message.content)), session());
    if (note !== undefined) conversation.addNote(note);
  });

  if (!workspace.opened.has(pi.sessionId)) {
    harness.emit({ type: "opened", resumed: stored !== undefined, transcript: history.getSessionFile() }, session());
  }
  workspace.opened.set(pi.sessionId, session);

  const todos = (): readonly Todo[] => storedTodos(history.getBranch());
  if (todos().length > 0) harness.emit({ type: "todos", todos: todos() }, session());

  function switchAgent(name: string): void {
    agent = team.lead(name);
    save();
  }

  async function chooseModel(forTurn?: string): Promise<void> {
    const hostConfigured = savedModel(services.settingsManager);
    const { model } = session();
    const wishes = { picked: forTurn ? models.parse(forTurn) : picked, hostConfigured };
    const choice = (await team.chooseModel(session(), wishes)) ?? (model && { model });
    if (!choice) throw new Error(models.advice());
    conversation.useModel(choice);
  }

  return {
    ...conversation,
    pick,
    todos,
    asTyped,
    switchAgent,
    chooseModel,
    agent: () => agent,
    async plan(text, signal): Promise<PromptPlan> {
      // Any other `/word` is one of pi's templates, or the start of a path.
      const name = parseCommand(text)?.name;
      const asCommand =
        name !== undefined &&
        (harness.loaded.config.disabled_commands.includes(name) ||
          (await harness.commands()).some((command) => command.name === name));
      const plan = await harness.beforePrompt(text, session(), { asCommand, signal });
      return plan ?? refuseUnknownCommand(text, pi, user.attended) ?? { text };
    },
    async adopt(typed, plan): Promise<void> {
      if (plan.agent) switchAgent(plan.agent);
      if (!("text" in plan)) return;
      record(typed, plan.text);
      if (!pi.isStreaming) await chooseModel(plan.model);
    },
    carryOn: (content) =>
      pi.sendCustomMessage(
        { customType: NOTICE_MESSAGE, content, display: true },
        { triggerTurn: true, deliverAs: "followUp" },
      ),
  };
}
