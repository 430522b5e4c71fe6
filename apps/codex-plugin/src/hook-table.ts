import type { Json } from "./json-rpc.ts";
import { SERVER_NAME } from "./places.ts";

export const HOOK_TOOL = "hook";
/** A delegation, a question or a held stop lasts as long as its work, and omo has its own stale timeout. */
const LONG_WAIT_SECONDS = 86_400;

const TOOL_FIELDS = ["tool_name", "tool_input", "tool_use_id"];
const stop = {
  fields: ["last_assistant_message"],
  timeout: LONG_WAIT_SECONDS,
  statusMessage: "omo: waiting for tasks and checks",
};
const context = { additionalContextLimit: 10_000 };

/** Only the fields named here reach the server, and naming one that an event lacks fails the hook. */
const HOOKS = {
  SessionStart: { fields: ["source"], ...context },
  UserPromptSubmit: { fields: ["prompt"], ...context },
  PreModelRequest: { fields: ["kind", "attempt_number"] },
  PostModelRequest: { fields: ["kind", "error", "token_usage"] },
  PreToolUse: { fields: TOOL_FIELDS, onFailure: "block", timeout: LONG_WAIT_SECONDS },
  PostToolUse: { fields: [...TOOL_FIELDS, "tool_response"], ...context },
  PreCompact: { fields: ["trigger"] },
  PostCompact: { fields: [] },
  Stop: stop,
  SubagentStop: stop,
  Interrupt: { fields: [] },
};

export type HookEvent = keyof typeof HOOKS;
/** Those of the plugin. Only a child, whose model may change, needs a hook before each request. */
export const HOOK_EVENTS = (Object.keys(HOOKS) as HookEvent[]).filter((event) => event !== "PreModelRequest");

/** Codex's `hooks` table, in which every hook is a call of our MCP server. */
export function hookTable(events: readonly HookEvent[], extra: Json = {}): Record<string, Json[]> {
  const entries = events.map((event) => {
    const { fields, ...settings } = HOOKS[event];
    const names = ["hook_event_name", "session_id", "cwd", "model", "transcript_path", ...fields];
    const input = Object.fromEntries(names.map((name) => [name, `\${${name}}`]));
    const hook = { type: "mcp_tool", server: SERVER_NAME, tool: HOOK_TOOL, input, ...settings, ...extra[event] };
    return [event, [{ hooks: [hook] }]];
  });
  return Object.fromEntries(entries);
}

/** How Codex runs our server. Its tools are shown directly in both tool styles. */
export const SERVER_SETTINGS = {
  omit_tools_from: ["deferred", "code_mode"],
  // Otherwise Codex waits a second, and then sends the first request without our tools.
  required: true,
  startup_timeout_sec: 60,
  supports_parallel_tool_calls: true,
  tool_timeout_sec: LONG_WAIT_SECONDS,
};
