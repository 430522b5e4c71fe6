import { readFileSync, statSync } from "node:fs";
import { type Call, type Feature, sessionState, shownPath } from "@omo/core";
import type { NeedlessComment } from "./check.ts";
import { languageOf } from "./languages.ts";
import warning from "./warning.md";

export interface CommentCheckerOptions {
  /** Replaces the warning. `{{comments}}` becomes the comments, as XML. */
  customPrompt?: string;
}

const MAX_BYTES = 2 ** 20;
const MAX_REPORTED = 10;
/** A call that is refused never reports back, so what was kept for it has to go some time. */
const MAX_CALLS = 32;

const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");

/** Empty for a file that is not there. Undefined for one that is too large or cannot be read. */
function sourceOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "";
    return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

function stringsIn(input: unknown): string {
  if (typeof input === "string") return input;
  return typeof input === "object" && input !== null ? Object.values(input).map(stringsIn).join("\n") : "";
}

function xmlOf(file: string, comments: readonly NeedlessComment[]): string {
  const items = comments
    .slice(0, MAX_REPORTED)
    .map(({ line, fault, text }) => `<comment line="${line}" problem="${fault}">${escaped(text)}</comment>`);
  const more = comments.length > MAX_REPORTED ? ` more="${comments.length - MAX_REPORTED}"` : "";
  return [`<comments file="${escaped(file)}"${more}>`, ...items, "</comments>"].join("\n");
}

/** Compares each file before and after a call, so it works for any tool that edits, on any host. */
export function commentChecker({ customPrompt }: CommentCheckerOptions = {}): Feature {
  const calls = sessionState(() => new Map<string, Map<string, string>>());

  function remember({ id, input, actions }: Call, kept: Map<string, Map<string, string>>): void {
    for (const action of actions) {
      if (action.kind !== "edit" && action.kind !== "write") continue;
      const marks = languageOf(action.path)?.marks;
      const before = marks && stringsIn(input).search(marks) >= 0 ? sourceOf(action.path) : undefined;
      if (before !== undefined) kept.set(id, (kept.get(id) ?? new Map()).set(action.path, before));
    }
    if (kept.size > MAX_CALLS) kept.delete(kept.keys().next().value as string);
  }

  return {
    name: "comment-checker",
    beforeTool: (call, session): undefined => void remember(call, calls.of(session)),
    async afterTool({ id, input, result }, session): Promise<{ note: string } | undefined> {
      const files = calls.of(session).get(id);
      calls.of(session).delete(id);
      if (!files || result.failed) return undefined;
      const { needlessComments } = await import("./check.ts");
      const written = stringsIn(input);
      const found: string[] = [];
      for (const [path, before] of files) {
        if (found.length === MAX_REPORTED) break;
        // Another call may have changed the file at the same time.
        const comments = (await needlessComments(path, sourceOf(path) ?? "", before)).filter(({ text }) =>
          written.includes(text),
        );
        if (comments.length > 0) found.push(xmlOf(shownPath(path, session.cwd), comments));
      }
      if (found.length === 0) return undefined;
      return { note: (customPrompt || warning).replaceAll("{{comments}}", () => found.join("\n")).trim() };
    },
    onEvent(event, session): void {
      if (event.type === "closed") calls.forget(session);
    },
  };
}
