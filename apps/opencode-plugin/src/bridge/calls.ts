import { homedir } from "node:os";
import { resolve } from "node:path";
import { type Action, type Call, patchActions } from "@omo/core";
import type { Dialect } from "./link.ts";

export const hostName = (dialect: Dialect, common: string): string => dialect.names[common] ?? common;

export function commonName(dialect: Dialect, name: string): string {
  return Object.keys(dialect.names).find((common) => dialect.names[common] === name) ?? name;
}

/** OpenCode 1 does not validate arguments before its hooks, so any may be missing or of another type. */
export function textArgument(input: unknown, key: string): string | undefined {
  const value = (input as Record<string, unknown> | undefined)?.[key];
  return typeof value === "string" ? value : undefined;
}

/** What the TUI shows for a call of omo's `skill` tool, which also searches and lists. */
export const skillShown = (input: unknown): string =>
  textArgument(input, "name") || textArgument(input, "id") || textArgument(input, "search") || "*";

function actionsOf(tool: string, input: unknown, cwd: string, dialect: Dialect): Action[] {
  const pathAt = (key: string): string => {
    const path = textArgument(input, key) ?? ".";
    return resolve(cwd, dialect.expandsHome ? path.replace(/^~(?=$|[\\/])/, homedir) : path);
  };
  switch (tool) {
    case "read":
    case "edit":
    case "write":
      return [{ kind: tool, path: pathAt(dialect.pathKey) }];
    case "lsp":
      return [{ kind: "read", path: pathAt(dialect.pathKey) }];
    case "grep":
    case "glob":
    case "list":
      return [{ kind: "search", path: pathAt("path") }];
    case "patch":
      return patchActions(textArgument(input, "patchText") ?? "", cwd);
    case "bash":
      return [{ kind: "shell", command: textArgument(input, "command") ?? "", cwd: pathAt("workdir") }];
    case "webfetch":
      return [{ kind: "fetch", url: textArgument(input, "url") ?? "" }];
    default:
      return [];
  }
}

/** A call of one of the host's own tools, as guards see it. */
export function hostCall(dialect: Dialect, id: string, name: string, input: unknown, cwd: string): Call {
  const tool = commonName(dialect, name);
  return { id, tool, input, actions: actionsOf(tool, input, cwd, dialect) };
}

/** The host's limit for a shell command that sets none. */
const SHELL_TIMEOUT_MS = 120_000;

export function timeoutOf({ tool, input }: Call): number | undefined {
  if (tool !== "bash") return undefined;
  const timeout = (input as { timeout?: unknown } | undefined)?.timeout;
  return typeof timeout === "number" ? timeout || undefined : SHELL_TIMEOUT_MS;
}
