import { relative } from "node:path";
import type { Tool, ToolResult } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import { hostCall, textArgument } from "../bridge/calls.ts";
import { currentServices } from "../bridge/services.ts";
import { guardHostCall, omoTool, reviseHostResult, runOmoTool, shellEnv } from "../bridge/tools.ts";
import type { Hooks, ToolDefinition, ToolOutput } from "./api.ts";
import { DELEGATE, drawnWhile } from "./drawing.ts";
import type { Instance } from "./link.ts";
import { createAsker, proposedChange } from "./permissions.ts";

function textOf({ output, content = [] }: ToolOutput): string {
  return output ?? content.flatMap(({ text }) => text ?? []).join("\n\n");
}

export function toolHooks(site: Site, instance: Instance): Hooks {
  const { harness, link, conversations } = site;
  /** `invalid` is how the host answers a malformed call. */
  const isHostTool = (name: string): boolean => name !== "invalid" && !omoTool(site, name);

  function define(tool: Tool): ToolDefinition {
    return {
      description: tool.description,
      args: {},
      async execute(args, { sessionID, messageID, callID, abort, ask }): ReturnType<ToolDefinition["execute"]> {
        const { services } = instance;
        const conversation = await conversations.of(sessionID);
        // The host also fires its signal when a step ends well.
        const interrupt = new AbortController();
        const forward = (): void => interrupt.abort();
        if (abort.aborted) forward();
        abort.addEventListener("abort", forward);
        const via = { services, signal: interrupt.signal, source: { messageID, callID }, hostAsk: ask };
        const call = { id: callID, tool, input: args };
        const run = (): Promise<ToolResult> =>
          runOmoTool(site, conversation, call, createAsker(link, conversation, via)).finally(() =>
            abort.removeEventListener("abort", forward),
          );
        const title = textArgument(args, "description") ?? "";
        if (tool.name === DELEGATE && instance.mode !== "run") {
          const { text } = await drawnWhile(
            instance.client,
            instance.turns.of(conversation.session).delegations,
            call,
            run,
          );
          // The result's metadata replaces the call's.
          return { title, output: text, metadata: { omoCall: { tool: tool.name, input: args } } };
        }
        const { text, change } = await run();
        if (!change) return { title, output: text, metadata: {} };
        const metadata = { diff: change.diff, diagnostics: {}, omoEdited: change.path };
        return { title: relative(link.worktree, change.path), output: text, metadata };
      },
    };
  }

  return {
    tool: Object.fromEntries(harness.tools.map((tool) => [tool.name, define(tool)])),
    async "shell.env"({ sessionID }, { env }): Promise<void> {
      // Without a session, it is a terminal of the user's.
      if (sessionID) Object.assign(env, await shellEnv(site));
    },
    async "tool.execute.before"({ tool, sessionID, callID }, { args }): Promise<void> {
      const services = currentServices();
      instance.services = services;
      if (!isHostTool(tool)) return;
      const conversation = await conversations.of(sessionID);
      const { call, question } = await guardHostCall(site, conversation, { id: callID, name: tool, input: args });
      if (call.input !== args) {
        // The host keeps its own reference to the arguments.
        const rewritten = { ...(call.input as object) };
        for (const key of Object.keys(args)) delete args[key];
        Object.assign(args, rewritten);
      }
      if (!question) return;
      const { message, ended } = instance.turns.of(conversation.session);
      const via = { services, signal: ended.signal, source: message && { messageID: message.id, callID } };
      await createAsker(link, conversation, via).ask(question, call.actions, proposedChange(call));
    },
    async "tool.execute.after"({ tool, sessionID, callID, args }, result): Promise<void> {
      if (!result || !isHostTool(tool)) return;
      const conversation = await conversations.of(sessionID);
      const call = hostCall(link.dialect, callID, tool, args, conversation.session.cwd);
      const text = await reviseHostResult(site, conversation, call, { text: textOf(result) });
      if (text === undefined) return;
      if (result.output !== undefined) result.output = text;
      else result.content = [{ type: "text", text }, ...(result.content ?? []).filter(({ type }) => type !== "text")];
    },
  };
}
