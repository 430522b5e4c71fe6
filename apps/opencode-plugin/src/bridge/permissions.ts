import { statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { type Action, type FileChange, type HostAccess, isInside, type Question } from "@omo/core";
import { hostName } from "./calls.ts";
import type { Lent, Link, Permission } from "./link.ts";

/** Outside a repository the host's worktree is the root of the disk, which does not count. */
function isOutside({ directory, worktree }: Link, path: string): boolean {
  return !isInside(path, directory) && (worktree === parse(worktree).root || !isInside(path, worktree));
}

function leaving(link: Link, path: string): Permission[] {
  if (!isOutside(link, path)) return [];
  const folder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path);
  const patterns = [join(folder, "*").replaceAll("\\", "/")];
  return [{ permission: "external_directory", patterns, always: patterns, path }];
}

/** The host's shell parser is out of reach, so the command is judged whole and at every character that may join two. */
function shellPatterns(command: string): string[] {
  const parts = command.split(/[;&|\n`(){}]/).map((part) => part.trim());
  return [...new Set([command, ...parts.filter(Boolean)])];
}

/** What the host's own tools would ask before the same action. The action's own permission comes last. */
export function permissionsFor(link: Link, action: Action, change?: FileChange): Permission[] {
  if (action.kind === "fetch") return [{ permission: "webfetch", patterns: [action.url], always: ["*"] }];
  if (action.kind === "shell") {
    const patterns = shellPatterns(action.command);
    return [...leaving(link, action.cwd), { permission: hostName(link.dialect, "bash"), patterns, always: patterns }];
  }
  const { kind, path } = action;
  const permission = { read: "read", search: "grep", edit: "edit", write: "edit" }[kind];
  const patterns = kind === "search" ? ["*"] : [link.patternOf(path, isOutside(link, path))];
  return [...leaving(link, path), { permission, patterns, always: ["*"], path, change }];
}

/**
 * omo's own question as a prompt of the host. A question about a kind of action, which can be remembered, looks like
 * the host's usual prompt. Any other is shown in full, as the name of the permission.
 */
export function promptFor(link: Link, question: Question, actions: readonly Action[], change?: FileChange): Permission {
  const action = actions.find(({ kind }) => kind === "edit" || kind === "write") ?? actions[0];
  const usual = action && (change || question.remember) ? permissionsFor(link, action, change).at(-1) : undefined;
  const always = question.remember ?? [];
  return { permission: question.ask, ...usual, patterns: always.length > 0 ? always : [question.ask], always };
}

export function accessFor(link: Link, callId: string, { signal, afterEdit, permit, permitAsking }: Lent): HostAccess {
  return {
    callId,
    signal,
    afterEdit,
    async permit(actions, { change, question }): Promise<void> {
      const requests = actions.flatMap((action) => permissionsFor(link, action, change));
      if (question) await permitAsking(requests, question, actions, change);
      else for (const request of requests) await permit(request);
    },
  };
}
