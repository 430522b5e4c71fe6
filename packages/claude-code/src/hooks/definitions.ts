import { didYouMean, isRecord, type Problem } from "@omo/config";
import { errorMessage } from "@omo/core";
import * as z from "zod";
import { fieldsOf } from "../json-files.ts";

const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "Notification",
  "SubagentStart",
  "SubagentStop",
  "Stop",
  "StopFailure",
  "PreCompact",
  "PostCompact",
  "SessionEnd",
] as const;

export type HookEvent = (typeof EVENTS)[number];

interface Common {
  /** In seconds. */
  timeout?: number;
  /** A permission rule, such as `Bash(git *)`, that a call must also match. */
  if?: string;
}

export interface CommandHandler extends Common {
  type: "command";
  command: string;
  /** When set, `command` is a program and no shell is involved. */
  args?: string[];
  async?: boolean;
  asyncRewake?: boolean;
}

export interface HttpHandler extends Common {
  type: "http";
  url: string;
  headers?: Record<string, string>;
  allowedEnvVars?: string[];
}

export interface McpHandler extends Common {
  type: "mcp_tool";
  server: string;
  tool: string;
  /** Its texts may hold `${tool_input.file_path}` and other paths into the hook's input. */
  input?: Record<string, unknown>;
}

/** A model decides: at once for a `prompt`, and with tools for an `agent`. */
export interface ModelHandler extends Common {
  type: "prompt" | "agent";
  prompt: string;
  model?: string;
  /** A prompt's refusal of a tool call goes to the model, instead of ending its turn. */
  continueOnBlock?: boolean;
}

export interface Hook {
  event: HookEvent;
  /** Missing when it matches everything. */
  matcher?: RegExp;
  handler: CommandHandler | HttpHandler | McpHandler | ModelHandler;
  file: string;
  /** Set when it runs for this agent alone. */
  agent?: string;
  /** Added to its environment. */
  variables: Readonly<Record<string, string>>;
}

type Report = (kind: Problem["kind"], key: string, message?: string) => [];

const SHAPE = 'Expected a list such as [{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "…" }] }].';
const WITHOUT_MATCHER: readonly HookEvent[] = ["UserPromptSubmit", "Stop"];
/** A model can only say yes or no, which means nothing for the other events. */
const BLOCKABLE: readonly HookEvent[] = [
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "SubagentStop",
  "Stop",
];

export const asksModel = (handler: { type: unknown }): handler is ModelHandler =>
  handler.type === "prompt" || handler.type === "agent";

function handlerSchema(): z.ZodType<Hook["handler"]> {
  // A timeout that makes no sense must not cost the user a guard.
  const common = { timeout: z.coerce.number().positive().optional().catch(undefined), if: z.string().optional() };
  return z.discriminatedUnion("type", [
    z.object({
      ...common,
      type: z.literal("command"),
      command: z.string().min(1),
      args: z.array(z.string()).optional(),
      async: z.boolean().optional(),
      asyncRewake: z.boolean().optional(),
    }),
    z.object({
      ...common,
      type: z.literal("http"),
      url: z.url({ protocol: /^https?$/ }),
      headers: z.record(z.string(), z.string()).optional(),
      allowedEnvVars: z.array(z.string()).optional(),
    }),
    z.object({
      ...common,
      type: z.literal("mcp_tool"),
      server: z.string().min(1),
      tool: z.string().min(1),
      input: z.record(z.string(), z.unknown()).optional(),
    }),
    z.object({
      ...common,
      type: z.enum(["prompt", "agent"]),
      prompt: z.string().min(1),
      model: z.string().optional(),
      continueOnBlock: z.boolean().optional(),
    }),
  ]);
}

/** Plain names match whole, so `Edit` is not `NotebookEdit`. Anything else is a regular expression. */
function compile(matcher: unknown): RegExp | undefined {
  if (matcher != null && typeof matcher !== "string") throw new Error("Expected text");
  const text = matcher?.trim();
  if (!text || text === "*") return undefined;
  return new RegExp(/^[\w\s|,-]+$/.test(text) ? `^(?:${text.split(/\s*[|,]\s*/).join("|")})$` : text);
}

function parseGroup(
  event: HookEvent,
  group: unknown,
  schema: z.ZodType<Hook["handler"]>,
  report: Report,
): Pick<Hook, "matcher" | "handler">[] {
  const { matcher: written, hooks } = fieldsOf(group);
  if (!Array.isArray(hooks)) return report("invalid", "", `${SHAPE} This entry does not run.`);
  let matcher: RegExp | undefined;
  try {
    matcher = WITHOUT_MATCHER.includes(event) ? undefined : compile(written);
  } catch (error) {
    return report("invalid", ".matcher", `${errorMessage(error)}. Its hooks do not run.`);
  }
  return hooks.flatMap((entry) => {
    const { type = "command", shell = "bash" } = fieldsOf(entry);
    if (asksModel({ type }) && !BLOCKABLE.includes(event)) return report("unsupported", ` of type ${type}`);
    if (shell !== "bash") return report("unsupported", ` for ${shell}`);
    const { data: handler, error } = schema.safeParse({ ...fieldsOf(entry), type });
    const [issue] = error?.issues ?? [];
    if (handler) return { matcher, handler };
    return report("invalid", `.${issue?.path.join(".")}`, `${issue?.message}. This hook does not run.`);
  });
}

/** Reads the `hooks` of a settings file. A bad entry is a problem, and hides no other. */
export function parseHooks(
  table: unknown,
  from: Pick<Hook, "file" | "variables" | "agent">,
  problems: Problem[],
): Hook[] {
  const { file } = from;
  if (table == null) return [];
  if (!isRecord(table)) problems.push({ kind: "invalid", file, key: "hooks", message: "Expected an object." });
  const schema = handlerSchema();
  return Object.entries(fieldsOf(table)).flatMap(([name, groups]) => {
    const report: Report = (kind, key, message = "Not supported, so it does not run.") => {
      problems.push({ kind, file, key: `hooks.${name}${key}`, message });
      return [];
    };
    const event = EVENTS.find((known) => known.toLowerCase() === name.toLowerCase());
    if (Array.isArray(groups) && groups.length === 0) return [];
    const hint = event ? "" : didYouMean(name, EVENTS);
    if (!event) return hint ? report("unknown", "", `omo has no such event.${hint}`) : report("unsupported", "");
    if (!Array.isArray(groups)) return report("invalid", "", `${SHAPE} These do not run.`);
    return groups
      .flatMap((group) => parseGroup(event, group, schema, report))
      .map((hook) => ({ ...hook, ...from, event }));
  });
}

export function describeHook({ event, handler }: Hook): string {
  if (handler.type === "command") return [`${event}:`, handler.command, ...(handler.args ?? [])].join(" ");
  if (handler.type === "mcp_tool")
    return `${event}: ${handler.server} ${handler.tool} ${JSON.stringify(handler.input ?? {})}`;
  if (asksModel(handler)) return `${event}: ${handler.type} ${JSON.stringify(handler.prompt)}`;
  return [`${event}: POST`, handler.url, ...(handler.allowedEnvVars ?? []).map((name) => `with $${name}`)].join(" ");
}
