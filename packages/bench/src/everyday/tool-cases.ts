import {
  call,
  delegate,
  edit,
  grep,
  type ModelRequest,
  type RealHost,
  type Reply,
  read,
  shell,
  write,
} from "@omo/testkit";
import { delegatingCall } from "../tasks/delegating-call.ts";
import type { Size } from "./workplace.ts";

export interface Scene {
  host: RealHost;
  isOmo: boolean;
  size: Size;
  /** Of the web page. */
  url: string;
  round: number;
  /** The request that the call answers. */
  request: ModelRequest;
}

export interface ToolCase {
  label: string;
  /** A step that is not timed. */
  before?(scene: Scene): Reply | undefined;
  /** None where the contender has no such tool. */
  reply(scene: Scene): Reply | undefined;
  /** What a right result holds. */
  holds: RegExp | ((scene: Scene) => boolean);
}

export const CHILD_ANSWER = "Nothing to report.";
const FILES = {
  small: { path: "src/internal/util/pipe.ts", line: "export function pipe(): typeof identity;" },
  large: { path: "types/dom.d.ts", line: "interface HTMLCanvasElement extends HTMLElement {" },
};
const SYMBOL = { filePath: "src/internal/util/isFunction.ts", line: 5, character: 16 };
const PATTERN = { pattern: "isFunction($A)", lang: "typescript" };

const revised = (size: Size, round: number): string => `${FILES[size].line}${round > 0 ? ` // v${round}` : ""}`;
const written = ({ size, host }: Scene): string => host.project.read(FILES[size].path).slice(0, 100_000);
const lastOf = (pattern: RegExp, { request }: Scene): string | undefined =>
  request.results.join("\n").match(pattern)?.at(-1);

/** omo keeps its rare tools behind the gateway. */
function named(name: string, input: object, { request: { toolNames, system }, isOmo }: Scene): Reply | undefined {
  if (toolNames.includes(name)) return call(name, input);
  const isRare = isOmo && new RegExp(`use_tool names:.* ${name}\\b`).test(system);
  return isRare ? call("use_tool", { name, arguments: input }) : undefined;
}

function tool(name: string, input: (scene: Scene) => object, holds: ToolCase["holds"]): ToolCase {
  return { label: name, reply: (scene) => named(name, input(scene), scene), holds };
}

const ours = ({ reply, ...rest }: ToolCase): ToolCase => ({
  ...rest,
  reply: (scene) => (scene.isOmo ? reply(scene) : undefined),
});

const todos = (round: number, status: string): object => ({
  todos: Array.from({ length: 10 }, (_, n) => ({ content: `Item ${n}.${round}`, status, priority: "low" })),
});

/** The oldest in what `session_list` last gave. */
const session = (scene: Scene): object => ({
  session_id: lastOf(/\bses_\w+|\b[\da-f]{8}-[\da-f-]{27}\b/g, scene),
});

/** The tools that a bare host has come first, so that all meet them at the same point of a conversation. */
export const TOOL_CASES: readonly ToolCase[] = [
  { label: "shell: true", reply: () => shell("true && echo ended"), holds: /ended/ },
  { label: "shell: git status", reply: () => shell("git status"), holds: /On branch main/ },
  { label: "shell: grep -r", reply: () => shell("grep -rl isArrayLike ."), holds: /isArrayLike\.ts/ },
  { label: "read", reply: ({ size }) => read(FILES[size].path, { limit: 200 }), holds: /identity|Microsoft/ },
  {
    label: "edit",
    reply: ({ size, round }) => edit(FILES[size].path, revised(size, round), revised(size, round + 1)),
    holds: ({ host, size, round }) => host.project.read(FILES[size].path).includes(revised(size, round + 1)),
  },
  {
    label: "write",
    reply: (scene) => write(`copy${scene.round}.txt`, written(scene)),
    holds: (scene) => scene.host.project.read(`copy${scene.round}.txt`).trim() === written(scene).trim(),
  },
  {
    label: "grep",
    reply: ({ request }) => (request.toolNames.includes("grep") ? grep("isArrayLike") : undefined),
    holds: /isArrayLike/,
  },
  tool("glob", () => ({ pattern: "**/is*.ts" }), /is\w+(\.d)?\.ts/),
  tool("webfetch", ({ url, round }) => ({ url: `${url}?${round}`, format: "markdown" }), /conventions/),
  tool(
    "skill",
    ({ request, round }) => {
      const key = request.tools.find(({ name }) => name === "skill")?.parameters.properties.id ? "id" : "name";
      return { [key]: `routine-${round % 2}` };
    },
    /Read the guide|already/,
  ),
  ours({
    label: "A stop with open todos",
    before: (scene) => named("todowrite", todos(scene.round, "pending"), scene),
    reply: () => ({ text: "Done." }),
    holds: /open on your todo list/,
  }),
  tool("todowrite", ({ round }) => todos(round, "completed"), /Item 9|10/),
  ours({ ...tool("skill", () => ({ search: "billing alerts" }), /routine-/), label: "skill: search" }),
  tool("ast_grep_search", () => PATTERN, /isFunction\(/),
  tool("ast_grep_replace", () => ({ ...PATTERN, rewrite: "isCallable($A)", dryRun: true }), /isCallable|\.ts/),
  tool("lsp_goto_definition", () => SYMBOL, /isFunction/),
  tool("lsp_find_references", () => SYMBOL, /isPromise/),
  tool("lsp_symbols", () => ({ filePath: SYMBOL.filePath, scope: "workspace", query: "isFunction" }), /isFunction/),
  tool("lsp_diagnostics", () => ({ filePath: SYMBOL.filePath }), /No (problems|diagnostics)/),
  tool("lsp_prepare_rename", () => SYMBOL, /renam/i),
  tool(
    "lsp_rename",
    ({ round }) => ({ ...SYMBOL, newName: `isFunction${round}` }),
    ({ host, round }) => host.project.read("src/internal/util/isPromise.ts").includes(`isFunction${round}(`),
  ),
  tool("session_list", () => ({}), /ses_|-7[\da-f]{3}-/),
  tool("session_read", session, /Hello/),
  tool("session_info", session, /Messages/),
  tool("session_search", () => ({ query: "absent from all" }), /No matches|absent from all/),
  ours({
    label: "interactive_bash",
    // Codex's sandbox forbids tmux's socket.
    reply: (scene) =>
      scene.host.name === "codex"
        ? undefined
        : named("interactive_bash", { tmux_command: "new-session sh; ls" }, scene),
    holds: /1 windows/,
  }),
  ours({
    label: "An MCP tool",
    reply: ({ size }) =>
      call("use_tool", { name: "mirror_echo", arguments: { text: "Again.\n", times: size === "small" ? 1 : 100_000 } }),
    holds: /Again/,
  }),
  ours(tool("look_at", () => ({ file_path: "dot.png", goal: "Describe it. [[child]]" }), /Nothing to report/)),
  ours({ label: "delegate_task", reply: ({ host }) => delegatingCall(host.name, "omo"), holds: /Nothing to report/ }),
  ours({
    label: "delegate_task: isolate",
    reply: () => delegate("child", { category: "quick", isolate: true }),
    holds: /Nothing to report/,
  }),
  ours(tool("background_output", (scene) => ({ task_id: lastOf(/\bbg_\w+/g, scene) }), /Nothing to report/)),
  ours(tool("background_cancel", () => ({ all: true }), /no .*task|nothing/i)),
];
