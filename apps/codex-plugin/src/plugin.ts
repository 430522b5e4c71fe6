import { type Host, type ModelInfo, type Session, splitModel, type Tool } from "@omo/core";
import { createHarness } from "@omo/harness";
import type { Children } from "./children/children.ts";
import { createHookHandlers } from "./hook-handlers.ts";
import { HOOK_TOOL, type HookEvent } from "./hook-table.ts";
import { hostAccess } from "./host-access.ts";
import { HOST_TRAITS } from "./host-traits.ts";
import type { Json } from "./json-rpc.ts";
import type { McpCall, McpTools } from "./mcp.ts";
import { selectable } from "./primary-agent.ts";
import { createSandboxedFiles } from "./sandbox/files.ts";
import { required, sandboxOf } from "./sandbox/state.ts";
import { createThreads } from "./threads.ts";

const hookTool = { name: HOOK_TOOL, inputSchema: { type: "object" }, _meta: { ui: { visibility: [] } } };
/** The hooks whose `systemMessage` Codex shows. */
const CARRIES_NOTICES = ["UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];

/** Codex does not ask before calling a tool with these hints. Its sandbox and approval policy apply inside the call. */
const describe = ({ name, description, parameters, readOnly }: Tool): Json => ({
  name,
  description,
  inputSchema: parameters,
  annotations: { readOnlyHint: readOnly === true, destructiveHint: false, openWorldHint: false },
});

/** One harness for a folder's threads and all of their descendants. */
export async function createPlugin(cwd: string): Promise<McpTools & { dispose(): Promise<void> }> {
  const notices: string[] = [];
  const files = createSandboxedFiles();
  const threads = createThreads(cwd, () => harness);
  let loaded: Promise<Children> | undefined;

  function children(): Promise<Children> {
    const tools = { list: async () => [hookTool, ...harness.tools.map(describe)], call };
    loaded ??= import("./children/children.ts").then(({ createChildren }) => createChildren(harness, threads, tools));
    return loaded;
  }

  async function models(): Promise<ModelInfo[]> {
    const running = threads.all().flatMap(({ session: { model }, sandbox }) => (model ? [{ model, sandbox }] : []));
    // Codex's catalogue describes OpenAI. Of another provider we only know the models in use.
    const onOpenAi = running.find(({ model, sandbox }) => sandbox && splitModel(model).provider === "openai");
    const listed = onOpenAi ? await (await children()).catalogue(required(onOpenAi.sandbox)) : [];
    const others = new Set(running.map(({ model }) => model).filter((id) => !listed.some((info) => info.id === id)));
    return [...listed, ...[...others].map((id) => ({ id }))];
  }

  const host: Host = {
    ...HOST_TRAITS,
    notify: (message): void => void notices.push(message),
    models,
    spawn: async (parent, request) => (await children()).spawn(parent, request),
  };
  const harness = await createHarness({ host, edition: "codex", cwd });
  const handlers = createHookHandlers(harness, files.rest);

  async function runHook({ input, meta, signal }: McpCall): Promise<Json> {
    const event: HookEvent = input.hook_event_name;
    const thread = await threads.of({
      threadId: meta.threadId,
      rootId: input.session_id,
      sandbox: sandboxOf(meta),
      model: input.model,
      transcriptPath: input.transcript_path ?? undefined,
    });
    const output = await handlers[event](input, thread, signal);
    if (thread.kind !== "user" || !CARRIES_NOTICES.includes(event) || signal.aborted) return output;
    const lines = [...notices.splice(0), output.systemMessage].filter(Boolean);
    return lines.length > 0 ? { ...output, systemMessage: lines.map((line) => `omo: ${line}`).join("\n") } : output;
  }

  async function call(request: McpCall): ReturnType<McpTools["call"]> {
    const { name, input, meta, signal } = request;
    if (name === HOOK_TOOL) {
      // Only a call by the model has an id, and the model must not be able to pose as the user.
      if (meta.callId) throw new Error("this tool is for Codex's hooks.");
      return { text: JSON.stringify(await runHook(request)) };
    }
    const sandbox = required(sandboxOf(meta));
    const model = meta["x-codex-turn-metadata"]?.model;
    const thread = await threads.of({ threadId: meta.threadId, rootId: meta.sessionId, sandbox, model });
    const { session, kind } = thread;
    const id = meta.callId;
    if (kind !== "child") harness.emit({ type: "tool-start", id, tool: name }, session);
    const access = hostAccess(thread, { callId: id, signal, files: files.of(() => required(thread.sandbox)) });
    const result = await harness.runTool(name, input, session, access);
    if (kind !== "child") harness.emit({ type: "tool-end", id }, session);
    return result;
  }

  return {
    call,
    /** Codex asks once, before any agent is chosen, so the list has what any primary agent gets. */
    async list(): Promise<Json[]> {
      const sessions = selectable(harness.team).map(
        ({ name }): Session => ({ id: name, agent: name, cwd, root: harness.root, ancestors: [] }),
      );
      const offered = harness.tools.filter(({ name, like }) =>
        sessions.some((session) => harness.offers({ tool: name, like }, session)),
      );
      return [hookTool, ...offered.map(describe)];
    },
    async dispose(): Promise<void> {
      await harness.dispose();
      await Promise.all([files.rest(), loaded?.then((each) => each.dispose())]);
    },
  };
}
