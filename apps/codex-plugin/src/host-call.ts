import { resolve } from "node:path";
import { type Call, patchActions } from "@omo/core";
import type { Json } from "./json-rpc.ts";
import { SERVER_NAME } from "./places.ts";

const COMMON_NAMES: Record<string, string> = {
  spawn_agent: "task",
  collaborationspawn_agent: "task",
  update_plan: "todowrite",
  request_user_input: "question",
};

/** A tool hook's input as a call of the port. Undefined for omo's own tools, which are guarded when they run. */
export function hostCall({ tool_name: name, tool_input: input, tool_use_id: id, cwd }: Json): Call | undefined {
  if (name.startsWith(`mcp__${SERVER_NAME}__`)) return undefined;
  if (name === "Bash") return { id, tool: "bash", input, actions: [{ kind: "shell", command: input.command, cwd }] };
  if (name === "apply_patch") {
    return { id, tool: "patch", like: "edit", input, actions: patchActions(input.command, cwd) };
  }
  if (name === "view_image") {
    return { id, tool: name, like: "read", input, actions: [{ kind: "read", path: resolve(cwd, input.path) }] };
  }
  return { id, tool: COMMON_NAMES[name] ?? name, input, actions: [] };
}
