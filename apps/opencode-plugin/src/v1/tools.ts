import { relative } from "node:path";
import type { Tool } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import { hostCall, textArgument } from "../bridge/calls.ts";
import { guardHostCall, omoTool, reviseHostResult, runOmoTool } from "../bridge/tools.ts";
import type { Hooks, ToolDefinition, ToolOutput } from "./api.ts";
import type { Instance } from "./link.ts";
import { createAsker, proposedChange } from "./permissions.ts";
import { currentServices } from "./services.ts";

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
        const { text, change } = await runOmoTool(
          site,
          conversation,
          call,
          createAsker(link, conversation, via),
        ).finally(() => abort.removeEventListener("abort", forward));
        if (!change) return { title: textArgument(args, "description") ?? "", output: text, metadata: {} };
        const metadata = { diff: change.diff, diagnostics: {}, omoEdited: change.path };
        return { title: relative(link.worktree, change.path), output: text, metadata };
      },
    };
  }

  return {
    tool: Object.fromEntries(harness.tools.map((tool) => [tool.name, define(tool)])),
    async "tool.definition"({ toolID }, output): Promise<void> {
      const tool = omoTool(site, toolID);
      if (tool) output.jsonSchema = tool.parameters;
    },
    async "shell.env"({ sessionID }, { env }): Promise<void> {
      // Without a session, it is a terminal of the user's.
      if (sessionID) Object.assign(env, harness.shellEnv);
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
