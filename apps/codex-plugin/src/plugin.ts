import type { Session, Tool } from "@omo/core";
import { createHarness } from "@omo/harness";
import { createApprovals } from "./approvals.ts";
import { changeNotice } from "./change-notice.ts";
import type { Children } from "./children/children.ts";
import { createExecRun } from "./exec-run.ts";
import { createHookHandlers } from "./hook-handlers.ts";
import { HOOK_TOOL, type HookEvent } from "./hook-table.ts";
import { createHost } from "./host.ts";
import { hostAccess } from "./host-access.ts";
import type { Json } from "./json-rpc.ts";
import type { McpCall, McpServer, McpTools } from "./mcp.ts";
import { ownRelease, withCommand } from "./own-command.ts";
import { selectable } from "./primary-agent.ts";
import { createSandboxedFiles } from "./sandbox/files.ts";
import { required, sandboxOf } from "./sandbox/state.ts";
import { removeOldRecords } from "./thread-record.ts";
import { createThreads } from "./threads.ts";

export interface Plugin extends McpTools {
  dispose(): Promise<void>;
}

const hookTool = { name: HOOK_TOOL, inputSchema: { type: "object" }, _meta: { ui: { visibility: [] } } };
/** The hooks whose `systemMessage` Codex shows. */
const CARRIES_NOTICES = ["UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];
const NO_HOOKS =
  "Codex is not running omo's hooks, so omo's agents, guards and background results are off. Run `omo doctor`.";

/** Codex does not ask before calling a tool with these hints. Its sandbox and approval policy apply inside the call. */
const describe = ({ name, description, parameters, readOnly }: Tool): Json => ({
  name,
  description,
  inputSchema: parameters,
  annotations: { readOnlyHint: readOnly === true, destructiveHint: false, openWorldHint: false },
});

/** One harness for a conversation and all of its children. `log` is all that `codex exec` shows its user. */
export async function createPlugin(cwd: string, { log, choose }: McpServer): Promise<Plugin> {
  const notices: string[] = [];
  const files = createSandboxedFiles();
  const threads = createThreads(cwd, () => harness);
  const run = createExecRun(() =>
    threads.all().some(({ kind, transcript }) => kind === "user" && transcript.read().isInteractive),
  );
  const attended = (): boolean => !run.isOn();
  const approvals = createApprovals({ choose, threads, attended, emit: (...event) => harness.emit(...event) });
  const parts = { threads, files, approvals, run };
  let loaded: Promise<Children> | undefined;
  let hooked = false;

  function children(): Promise<Children> {
    const tools: McpTools = {
      list: async () => [hookTool, ...harness.tools.map(describe)],
      call: (request) => call(request, true),
    };
    loaded ??= import("./children/children.ts").then(({ createChildren }) => createChildren(harness, parts, tools));
    return loaded;
  }

  const host = createHost(parts, {
    notify(message): void {
      notices.push(message);
      log(message);
    },
    spawn: async (parent, request) => (await children()).spawn(parent, request),
  });
  const harness = await createHarness({
    host,
    edition: "codex",
    cwd,
    release: ownRelease(),
  });
  const handlers = createHookHandlers(harness, host, approvals);

  /** Codex does not wait for us when it exits, so an unattended run does this at the end of its turn too. */
  async function endHelpers(): Promise<void> {
    await Promise.all([host.rest(), loaded?.then((each) => each.rest())]);
  }

  async function runHook({ input, meta, signal }: McpCall, relayed: boolean): Promise<Json> {
    hooked = true;
    const event: HookEvent = input.hook_event_name;
    const thread = threads.of({
      relayed,
      threadId: meta.threadId,
      rootId: input.session_id,
      sandbox: sandboxOf(meta),
      model: input.model,
      transcriptPath: input.transcript_path ?? undefined,
    });
    const output = await handlers[event](input, thread, signal);
    if (thread.kind !== "user") return output;
    if (event === "UserPromptSubmit" && output.reason) log(output.reason);
    const endsTurn = event === "Stop" ? !output.reason : event === "UserPromptSubmit" && output.reason;
    if (endsTurn) await (attended() ? host.rest() : endHelpers().then(() => run.end(signal)));
    if (!CARRIES_NOTICES.includes(event) || signal.aborted || notices.length === 0) return output;
    return {
      ...output,
      systemMessage: notices
        .splice(0)
        .map((line) => (/^omo\b/.test(line) ? line : `omo: ${line}`))
        .join("\n"),
    };
  }

  async function call(request: McpCall, relayed = false): ReturnType<McpTools["call"]> {
    const { name, input, meta, signal } = request;
    if (name === HOOK_TOOL) {
      // Only a call by the model has an id, and the model must not be able to pose as the user.
      if (meta.callId) throw new Error("this tool is for Codex's hooks.");
      return { text: JSON.stringify(await runHook(request, relayed)) };
    }
    if (!hooked) log(withCommand(NO_HOOKS));
    hooked = true;
    const sandbox = required(sandboxOf(meta));
    const model = meta["x-codex-turn-metadata"]?.model;
    const thread = threads.of({ threadId: meta.threadId, rootId: meta.sessionId, sandbox, model, relayed });
    const { session, kind } = thread;
    const id = meta.callId;
    if (kind !== "child") harness.emit({ type: "tool-start", id, tool: name }, session);
    const result = await harness.runTool(name, input, session, hostAccess(thread, parts, { callId: id, signal }));
    if (kind !== "child") harness.emit({ type: "tool-end", id }, session);
    if (kind === "user" && result.change) notices.push(changeNotice(result.change, session.cwd));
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
      // The process of a subagent of Codex's knows of the user's thread, but has had no call from it.
      const own = threads.all().filter(({ kind, sandbox }) => kind !== "child" && sandbox);
      for (const { session } of own) harness.emit({ type: "closed" }, session);
      await harness.dispose();
      await Promise.all([endHelpers(), removeOldRecords()]);
    },
  };
}
