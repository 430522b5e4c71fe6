import { type AssistantMessage, clampThinkingLevel, contentText } from "@earendil-works/pi-ai";
import type {
  AgentSession,
  AgentSessionServices,
  ExtensionFactory,
  SessionManager,
  SessionStartEvent,
} from "@earendil-works/pi-coding-agent";
import { createAgentSession } from "@earendil-works/pi-coding-agent/core/sdk.js";
import { type Ending, errorMessage, type ModelChoice, type ModelSettings, type Session } from "@omo/core";
import type { Binding } from "./binding.ts";
import { connectCompaction } from "./compaction.ts";
import { LOCAL } from "./local-server.ts";
import { modelId } from "./models.ts";
import { thinkingLevel } from "./request-options.ts";
import { interceptRequests } from "./requests.ts";
import { loadServices } from "./services.ts";
import { DEFAULT_TIMEOUT_SECONDS, shellTool } from "./shell.ts";
import { connectSystemPrompt } from "./system-prompt.ts";
import { connectTools } from "./tools.ts";
import type { Workspace } from "./workspace.ts";

/** A pi session with omo's hooks on it: the user's own or a child's. */
export interface Conversation extends Pick<Binding, "addNote"> {
  pi: AgentSession;
  services: AgentSessionServices;
  session(): Session;
  /** Throws when the model's provider is not connected. */
  useModel(choice: ModelChoice): void;
  /** The same, for the request under way too. */
  switchModel(choice?: ModelChoice): void;
  /** How the last turn ended. */
  ending(aborted: boolean): Ending;
  /** Runs the turn that `start` begins. */
  turn(start: () => Promise<void>, signal: AbortSignal): Promise<Ending>;
  close(): Promise<void>;
}

export interface ConversationOptions {
  history: SessionManager;
  /** Who is acting, and where. */
  identity(): Omit<Session, "model">;
  extension?: ExtensionFactory;
  sessionStartEvent?: SessionStartEvent;
  /** Has the last word on the settings of each request. */
  adjust?(settings: ModelSettings): ModelSettings;
}

export async function openConversation(workspace: Workspace, options: ConversationOptions): Promise<Conversation> {
  const { harness, consent, models, spent } = workspace;
  const { history, identity, sessionStartEvent, adjust = (settings): ModelSettings => settings } = options;

  function session(): Session {
    // pi fills in a placeholder while there is no model.
    return { ...identity(), model: pi.model && pi.model.provider !== "unknown" ? modelId(pi.model) : undefined };
  }

  const binding: Binding = {
    harness,
    consent,
    session,
    addNote(text): void {
      history.appendCustomMessageEntry("omo-note", text, false);
      pi.refreshContext();
    },
    spend({ provider, model, usage: reported }): void {
      const { input, cacheRead, cacheWrite, output, cost } = reported;
      const usage = { input: input + cacheRead + cacheWrite, output, cost: cost.total || undefined };
      for (const key of ["input", "output", "cost"] as const) spent[key] += usage[key] ?? 0;
      harness.emit({ type: "usage", usage }, session());
      // So that the footer and /session count what the children cost.
      const owner = workspace.current?.pi;
      if (owner && owner.sessionId === identity().ancestors[0]?.id) {
        owner.sessionManager.appendUsage("task", provider, model, reported);
      }
    },
  };
  const services = await loadServices(workspace, identity(), (api) => {
    connectTools(api, binding);
    connectSystemPrompt(api, binding);
    connectCompaction(api, binding);
    api.on("session_shutdown", ({ reason }) => {
      if (reason !== "reload" && workspace.running.get(pi.sessionId) === pi) workspace.running.delete(pi.sessionId);
    });
    return options.extension?.(api);
  });
  const customTools = [shellTool(identity().cwd, harness.shellEnv, services.settingsManager)];
  const { session: pi } = await createAgentSession({
    ...services,
    sessionManager: history,
    sessionStartEvent,
    customTools,
  });
  workspace.running.set(pi.sessionId, pi);
  const requests = interceptRequests(pi, binding, adjust);
  pi.agent.missingToolError = ({ name }): string =>
    `The ${session().agent} agent cannot use ${name}. Its tools are: ${pi.getActiveToolNames().join(", ")}.`;

  let answer: AssistantMessage | undefined;
  pi.subscribe((event) => {
    if (event.type === "message_end" && event.message.role === "assistant") answer = event.message;
    else if (event.type === "agent_settled") requests.newTurn();
    else if (event.type === "tool_execution_end") harness.emit({ type: "tool-end", id: event.toolCallId }, session());
    else if (event.type === "tool_execution_start") {
      const seconds = event.toolName === "bash" ? Number(event.args?.timeout ?? DEFAULT_TIMEOUT_SECONDS) : 0;
      const timeoutMs = seconds > 0 ? seconds * 1000 : undefined;
      harness.emit({ type: "tool-start", id: event.toolCallId, tool: event.toolName, timeoutMs }, session());
    }
  });

  function useModel({ model: id, variant }: ModelChoice): void {
    const model = models.find(id);
    const { settingsManager: settings } = services;
    const usual = model.provider === LOCAL ? "off" : (settings.getDefaultThinkingLevel() ?? "medium");
    const level = thinkingLevel(variant) ?? settings.getModelThinkingLevel(model.provider, model.id) ?? usual;
    // Not through `setModel`, which stands for a pick by the user.
    pi.agent.state.model = model;
    pi.agent.state.thinkingLevel = clampThinkingLevel(model, level);
  }

  function ending(aborted: boolean): Ending {
    if (aborted || answer?.stopReason === "aborted") return { why: "aborted" };
    if (answer?.stopReason === "error") return { why: "error", error: requests.errorOf(answer) };
    return { why: "done", reply: answer ? contentText(answer.content) : "" };
  }

  return {
    pi,
    services,
    session,
    useModel,
    addNote: binding.addNote,
    ending,
    switchModel(choice): void {
      if (choice) useModel(choice);
      requests.restart();
    },
    async turn(start, signal): Promise<Ending> {
      const abortIfAsked = (): void => void (signal.aborted && pi.abort());
      signal.addEventListener("abort", abortIfAsked);
      // pi ignores an abort that comes before its run has begun.
      const unsubscribe = pi.subscribe((event) => event.type === "agent_start" && abortIfAsked());
      answer = undefined;
      try {
        await start();
        return ending(signal.aborted);
      } catch (error) {
        return signal.aborted ? { why: "aborted" } : { why: "error", error: { message: errorMessage(error) } };
      } finally {
        signal.removeEventListener("abort", abortIfAsked);
        unsubscribe();
      }
    },
    async close(): Promise<void> {
      await pi.abort();
      await pi.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
      pi.dispose();
    },
  };
}
