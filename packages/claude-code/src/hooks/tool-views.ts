import type { Action, Call } from "@omo/core";
import { type Fields, fieldsOf } from "../json-files.ts";
import { editViews } from "./edit-views.ts";

/** A call, or its part for one file, as Claude Code would have made it. */
export interface View {
  /** The names under which a matcher may know it, the usual one first. */
  names: readonly string[];
  actions: readonly Action[];
  /** In Claude Code's argument names. */
  input(): Fields | Promise<Fields>;
  /** The call's own arguments with these changes. Undefined when they have no place in them. */
  rewrite(changes: Fields): Fields | undefined;
}

const CLAUDE_NAMES: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    bash: ["Bash"],
    read: ["Read"],
    write: ["Write"],
    edit: ["Edit"],
    grep: ["Grep"],
    glob: ["Glob"],
    list: ["LS"],
    lsp: ["LSP"],
    webfetch: ["WebFetch"],
    websearch: ["WebSearch"],
    task: ["Agent", "Task"],
    skill: ["Skill"],
    todowrite: ["TodoWrite"],
    question: ["AskUserQuestion"],
  }),
);

const FILE_KEYS = { filePath: "file_path", path: "file_path" };

/** By common tool, the arguments that hosts name differently. */
const CLAUDE_KEYS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  read: FILE_KEYS,
  write: FILE_KEYS,
  edit: { ...FILE_KEYS, oldString: "old_string", newString: "new_string", replaceAll: "replace_all" },
  grep: { include: "glob" },
  skill: { name: "skill", id: "skill" },
  task: { agent: "subagent_type", category: "subagent_type" },
};

function renamedView(call: Call, common: string, names: readonly string[]): View {
  const own = fieldsOf(call.input);
  const claudeKeys = new Map(Object.entries(CLAUDE_KEYS[common] ?? {}));
  const claudeKey = (key: string): string => claudeKeys.get(key) ?? key;
  const ownKey = (key: string): string =>
    Object.keys(own).find((each) => claudeKey(each) === key) ??
    [...claudeKeys.keys()].find((each) => claudeKey(each) === key) ??
    key;
  const rename = (fields: Fields, to: (key: string) => string): Fields =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [to(key), value]));
  const [action] = call.actions;
  const absolute = claudeKeys.has("path") && action && "path" in action ? { file_path: action.path } : {};
  return {
    names,
    actions: call.actions,
    input: () => ({ ...rename(own, claudeKey), ...absolute }),
    rewrite: (changes) => ({ ...own, ...rename(changes, ownKey) }),
  };
}

/** Hosts call an MCP tool `server_tool`, with odd characters replaced. */
function mcpNames(tool: string, servers: readonly string[]): string[] {
  const matches = servers.map((name) => name.replace(/[^\w-]/g, "_")).filter((name) => tool.startsWith(`${name}_`));
  const [server] = matches.sort((a, b) => b.length - a.length);
  return server ? [`mcp__${server}__${tool.slice(server.length + 1)}`] : [];
}

/** One view for each file that a call changes, or one for the whole call. */
export async function viewsOf(call: Call, mcpServers: () => Promise<readonly string[]>): Promise<View[]> {
  const { tool, like, input } = call;
  const common = CLAUDE_NAMES.has(tool) ? tool : (like ?? tool);
  const changes = call.actions.some(({ kind }) => kind === "edit" || kind === "write");
  const isPlain = tool === "write" || (tool === "edit" && !("edits" in fieldsOf(input)));
  if (changes && !isPlain) return editViews(call);
  // A rename or a replace first only looks. As an `Edit`, even a dry run would set a formatter on the folder it searched.
  if (like === "edit" && !changes && call.actions.length > 0) return [renamedView(call, tool, [tool])];
  const served = call.like?.startsWith("mcp__") ? [call.like] : undefined;
  const names = served ?? CLAUDE_NAMES.get(common) ?? mcpNames(tool, await mcpServers());
  return [renamedView(call, common, [...names, tool])];
}
