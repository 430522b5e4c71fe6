import { mkdirSync } from "node:fs";
import { isRecord } from "@omo/config";
import { type Ran, runProcess, shellArgv } from "@omo/core/process";
import type { Fields } from "../json-files.ts";
import type { CommandHandler, HttpHandler } from "./definitions.ts";

interface Call {
  input: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  graceSeconds: number;
}

function runCommand({ command, args }: CommandHandler, call: Call): Promise<Ran> {
  const fill = (text: string): string => text.replace(/\$\{(CLAUDE_\w+)}/g, (whole, name) => call.env[name] ?? whole);
  return runProcess(args ? [command, ...args].map(fill) : shellArgv(command), { ...call, keepChildren: true });
}

async function post({ url, headers = {}, allowedEnvVars = [] }: HttpHandler, call: Call): Promise<Ran> {
  const fill = (text: string): string =>
    text.replace(/\$\{(\w+)}|\$(\w+)/g, (_, braced, bare) =>
      allowedEnvVars.includes(braced ?? bare) ? (call.env[braced ?? bare] ?? "") : "",
    );
  const sent = new Headers({ "content-type": "application/json" });
  for (const [name, value] of Object.entries(headers)) {
    // The error for a bad value would quote it.
    if (/[\r\n\0]/.test(fill(value).trim())) throw new Error(`the header ${name} has a line break`);
    sent.set(name, fill(value));
  }
  const { input: body, signal } = call;
  const response = await fetch(url, { method: "POST", headers: sent, body, signal, redirect: "error" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return { code: 0, stdout: await response.text(), stderr: "" };
}

/** Fills each `${a.b}` in an MCP tool's arguments from the hook's input. One that stands alone keeps its type. */
export function fillPaths(value: unknown, input: Fields): unknown {
  if (Array.isArray(value)) return value.map((item) => fillPaths(item, input));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, fillPaths(field, input)]));
  if (typeof value !== "string") return value;
  const at = (path: string): unknown =>
    path.split(".").reduce((holder: unknown, key) => Object(holder)[key], input) ?? "";
  const alone = /^\$\{([\w.]+)}$/.exec(value)?.[1];
  if (alone) return at(alone);
  return value.replace(/\$\{([\w.]+)}/g, (_, path) =>
    typeof at(path) === "string" ? `${at(path)}` : JSON.stringify(at(path)),
  );
}

/** Rejects when the hook cannot start, or its server fails. */
export async function callHook(
  handler: CommandHandler | HttpHandler,
  variables: Readonly<Record<string, string>>,
  call: Call,
): Promise<Ran> {
  if (variables.CLAUDE_PLUGIN_DATA) mkdirSync(variables.CLAUDE_PLUGIN_DATA, { recursive: true });
  const own = { ...call, env: { ...call.env, ...variables } };
  return handler.type === "http" ? post(handler, own) : runCommand(handler, own);
}
