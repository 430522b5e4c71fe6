import { didYouMean, type Problem } from "@omo/config";
import { errorMessage } from "@omo/core";
import * as z from "zod";
import { fieldsOf, isFields } from "../json-files.ts";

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

export interface Hook {
  event: HookEvent;
  /** Missing when it matches everything. */
  matcher?: RegExp;
  handler: CommandHandler | HttpHandler;
  file: string;
  /** Set when it runs for this agent alone. */
  agent?: string;
  /** Added to its environment. */
  variables: Readonly<Record<string, string>>;
}

type Report = (kind: Problem["kind"], key: string, message?: string) => [];

const SHAPE = 'Expected a list such as [{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "…" }] }].';
const WITHOUT_MATCHER: readonly HookEvent[] = ["UserPromptSubmit", "Stop"];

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
    if (["prompt", "agent", "mcp_tool"].includes(`${type}`)) return report("unsupported", ` of type ${type}`);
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
  if (!isFields(table)) problems.push({ kind: "invalid", file, key: "hooks", message: "Expected an object." });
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
  return [`${event}: POST`, handler.url, ...(handler.allowedEnvVars ?? []).map((name) => `with $${name}`)].join(" ");
}
