import { relative } from "node:path";
import type { Action, Call, FileChange, Question, Tool } from "@omo/core";
import { hostRules, type Site } from "../bridge/bridge.ts";
import { hostCall, textArgument } from "../bridge/calls.ts";
import type { Conversation, Permission, Source } from "../bridge/link.ts";
import { permissionsFor, promptFor } from "../bridge/permissions.ts";
import { effectOf, strictest } from "../bridge/rules.ts";
import { guardHostCall, omoTool, reviseHostResult, runOmoTool } from "../bridge/tools.ts";
import type { Hooks, Message, ToolDefinition, ToolOutput, ToolPart } from "./api.ts";
import { askInput, type Instance } from "./link.ts";
import { currentServices, formatAndCheck, type Services } from "./services.ts";

/** The diff that a host edit proposes, for a prompt that comes before the host has read the file. */
function proposedChange({ tool, input, actions: [action] }: Call): FileChange | undefined {
  if ((tool !== "edit" && tool !== "write") || !action || !("path" in action)) return undefined;
  const marked = (key: string, mark: string): string[] =>
    (textArgument(input, key)?.split("\n") ?? []).map((line) => mark + line);
  const [removed, added] = [marked("oldString", "-"), marked(tool === "edit" ? "newString" : "content", "+")];
  const header = [`--- ${action.path}`, `+++ ${action.path}`, `@@ -1,${removed.length} +1,${added.length} @@`];
  return { path: action.path, diff: [...header, ...removed, ...added, ""].join("\n") };
}

const partUrl = ({ sessionID, messageID, id }: ToolPart): string =>
  `/session/${sessionID}/message/${messageID}/part/${id}`;

/** The host draws a diff only for a tool named `edit`, so a finished edit is stored under that name. */
export async function showAsEdit({ client, mode }: Instance, part: ToolPart): Promise<void> {
  const { input, metadata } = part.state;
  if (mode === "run" || part.tool === "edit" || typeof metadata?.omoEdited !== "string") return;
  const omoCall = { tool: part.tool, input };
  const state = { ...part.state, input: { filePath: metadata.omoEdited }, metadata: { ...metadata, omoCall } };
  await client("PATCH", partUrl(part), { ...part, tool: "edit", state });
}

/** Gives the model its own calls back, and the features the failures for which the host calls no hook. */
export async function restoreHistory(
  site: Site,
  { client, turns }: Instance,
  conversation: Conversation,
  messages: Message[],
): Promise<void> {
  const { session } = conversation;
  const { failed } = turns.of(session);
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.type !== "tool") continue;
    const original = part.state.metadata?.omoCall as { tool: string; input: object } | undefined;
    if (original) [part.tool, part.state.input] = [original.tool, original.input];
    if (!failed.delete(part.id)) continue;
    const call = hostCall(site.link.dialect, part.callID, part.tool, part.state.input, session.cwd);
    const error = await reviseHostResult(site, conversation, call, { text: part.state.error ?? "", failed: true });
    if (error === undefined) continue;
    part.state.error = error;
    await client("PATCH", partUrl(part), part);
  }
}

function textOf({ output, content = [] }: ToolOutput): string {
  return output ?? content.flatMap(({ text }) => text ?? []).join("\n\n");
}

export function toolHooks(site: Site, instance: Instance): Hooks {
  const { harness, link, conversations } = site;

  /** Puts omo's question to the user, unless the host's rules are about to ask or refuse themselves. */
  async function ask(
    conversation: Conversation,
    { question, actions, change }: { question: Question; actions: readonly Action[]; change?: FileChange },
    { services, source, signal }: { services: Services; source: Partial<Source>; signal: AbortSignal },
  ): Promise<void> {
    const rules = await hostRules(link, conversation);
    // Of a command, only the host knows which parts it will judge.
    const foreseen = actions.flatMap((action): Permission[] =>
      action.kind === "shell" ? [] : permissionsFor(link, action),
    );
    const effect = strictest(foreseen.map(({ permission, patterns }) => effectOf(rules, permission, patterns)));
    if (effect === "ask" && question.remember) return;
    const prompt = askInput(promptFor(link, question, actions, change));
    const tool = source.messageID ? source : undefined;
    await services("Permission", "ask", [{ ...prompt, sessionID: conversation.session.id, tool, ruleset: [] }], signal);
  }

  function define(tool: Tool): ToolDefinition {
    return {
      description: tool.description,
      args: {},
      async execute(
        args,
        { sessionID, messageID, callID, abort, ask: hostAsk },
      ): ReturnType<ToolDefinition["execute"]> {
        const services = currentServices();
        const conversation = await conversations.of(sessionID);
        // The host also fires its signal when a step ends well.
        const interrupt = new AbortController();
        const forward = (): void => interrupt.abort();
        if (abort.aborted) forward();
        abort.addEventListener("abort", forward);
        const { signal } = interrupt;
        const permit = (request: Permission): Promise<void> => hostAsk(askInput(request));
        const { text, change } = await runOmoTool(site, conversation, tool, args, {
          callId: callID,
          signal,
          permit,
          async permitAsking(requests, question, actions, change) {
            for (const request of requests) await permit(request);
            await ask(conversation, { question, actions, change }, { services, source: { messageID, callID }, signal });
          },
          afterEdit: (path) => formatAndCheck(services, path).catch(() => undefined),
        }).finally(() => abort.removeEventListener("abort", forward));
        return change
          ? {
              title: relative(link.worktree, change.path),
              output: text,
              metadata: { diff: change.diff, diagnostics: {}, omoEdited: change.path },
            }
          : { title: textArgument(args, "description") ?? "", output: text, metadata: {} };
      },
    };
  }

  return {
    tool: Object.fromEntries(harness.tools.map((tool) => [tool.name, define(tool)])),
    async "tool.definition"({ toolID }, output): Promise<void> {
      const tool = omoTool(site, toolID);
      if (tool) output.jsonSchema = tool.parameters;
    },
    async "tool.execute.before"({ tool, sessionID, callID }, { args }): Promise<void> {
      const services = currentServices();
      instance.services = services;
      // `invalid` is how the host answers a malformed call.
      if (tool === "invalid" || omoTool(site, tool)) return;
      const conversation = await conversations.of(sessionID);
      const call = hostCall(link.dialect, callID, tool, args, conversation.session.cwd);
      const question = await guardHostCall(site, conversation, call);
      if (!question) return;
      const turn = instance.turns.of(conversation.session);
      const source = { messageID: turn.message?.id, callID };
      const detail = { question, actions: call.actions, change: proposedChange(call) };
      await ask(conversation, detail, { services, source, signal: turn.ended.signal });
    },
    async "tool.execute.after"({ tool, sessionID, callID, args }, result): Promise<void> {
      if (!result || tool === "invalid" || omoTool(site, tool)) return;
      const conversation = await conversations.of(sessionID);
      const call = hostCall(link.dialect, callID, tool, args, conversation.session.cwd);
      const text = await reviseHostResult(site, conversation, call, { text: textOf(result) });
      if (text === undefined) return;
      if (result.output !== undefined) result.output = text;
      else result.content = [{ type: "text", text }, ...(result.content ?? []).filter(({ type }) => type !== "text")];
    },
  };
}
