import { homedir } from "node:os";
import { resolve } from "node:path";
import type {
  Call,
  Exchange,
  Feature,
  Files,
  Quote,
  Services,
  Session,
  Tool,
  ToolContext,
  ToolResult,
  Verdict,
} from "@omo/core";
import { createDesk, type Target } from "./desk.ts";
import { localFiles } from "./files.ts";
import type { SnapshotOptions } from "./options.ts";
import { page } from "./page.ts";
import { replaceQuotes, tagQuotes } from "./quotes.ts";
import { MAX_REPLY_BYTES } from "./reply.ts";
import { onDisk } from "./storage.ts";
import { argumentsOf, editTool, readTool } from "./tools.ts";

export interface HashlineOptions extends SnapshotOptions {
  /** Tag the host's reads and searches. Otherwise anchors come from `hashline_read`. True by default. */
  tagReads?: boolean;
  /** Reads again what the host has just shown, to hash it. The local disk by default. */
  files?: Files;
}

const EDIT = { tool: editTool.name, like: "edit" };
const UNTAGGED =
  "Lines without an anchor differ from the file on disk. Read it again, or give hashline_edit their line numbers to be shown their anchors.";

const pathOf = (name: string, session: Session): string => resolve(session.cwd, name.replace(/^~(?=[/\\])/, homedir));

function targetOf(name: string, session: Session, files: Files): Target {
  return { reader: session.id, name, path: pathOf(name, session), storage: onDisk(files) };
}

/** Every line of every string in a tool's arguments, whatever the host calls the one that holds new text. */
function linesIn(input: unknown): string[] {
  if (typeof input === "string") return input.split("\n");
  return typeof input === "object" && input !== null ? Object.values(input).flatMap(linesIn) : [];
}

/** `hashline_edit` in place of the host's edit tools, and anchors for it in what the session reads. */
export function hashline(
  { host, offers }: Pick<Services, "host" | "offers">,
  { tagReads = true, files = localFiles, ...options }: HashlineOptions = {},
): Feature {
  const desk = createDesk(options);
  /** By session: the files that its agent was allowed to read, so that the user is not asked twice. */
  const readable = new Map<string, Set<string>>();
  const grantOf = (session: Session, path: string): string => `${session.agent}\0${path}`;

  function grant(session: Session, path: string): void {
    readable.set(session.id, (readable.get(session.id) ?? new Set<string>()).add(grantOf(session, path)));
  }

  async function mayRead(path: string, { session, permit }: ToolContext): Promise<boolean> {
    if (readable.get(session.id)?.has(grantOf(session, path))) return true;
    try {
      await permit([{ kind: "read", path }]);
      grant(session, path);
      return true;
    } catch {
      return false;
    }
  }

  async function edit(input: unknown, context: ToolContext): Promise<ToolResult> {
    const { path: name, edits } = argumentsOf(editTool, input);
    const target = targetOf(name, context.session, context.files);
    const { path } = target;
    const { afterEdit } = context;
    let refused: { error: unknown } | undefined;
    const result = await desk.edit(target, edits, {
      signal: context.signal,
      approve: ({ diff, creates }) =>
        context.permit([{ kind: creates ? "write" : "edit", path }], { path, diff }).catch((error) => {
          refused = { error };
          throw error;
        }),
      afterWrite: afterEdit && (() => afterEdit(path)),
      mayShow: () => mayRead(path, context),
    });
    if (refused) throw refused.error;
    if (!result.ok) return { text: result.text, failed: true };
    return { text: result.text, change: result.diff ? { path, diff: result.diff } : undefined };
  }

  async function read(input: unknown, { session, files: sandboxed }: ToolContext): Promise<ToolResult> {
    const { path: name, offset, limit } = argumentsOf(readTool, input);
    const target = targetOf(name, session, sandboxed);
    const window = { offset, limit, maxBytes: MAX_REPLY_BYTES };
    const { text } = await desk.show(target, (content) => page(content, window, desk.format));
    grant(session, target.path);
    return { text };
  }

  async function tag({ result, actions }: Exchange, session: Session): Promise<{ text?: string; note?: string }> {
    const quotes = result.quotes ?? [];
    const byPath = new Map<string, Quote[]>();
    for (const quote of quotes) byPath.get(quote.path)?.push(quote) ?? byPath.set(quote.path, [quote]);
    const texts = new Map<Quote, string>();
    let differs = false;
    for (const [path, group] of byPath) {
      // A file that cannot be edited by anchors, or is gone, stays as the host showed it.
      const tagged = await desk
        .show(targetOf(path, session, files), (content) => tagQuotes(content, group, desk.format))
        .catch(() => undefined);
      for (const [quote, text] of tagged?.texts ?? []) texts.set(quote, text);
      differs ||= tagged?.differs === true;
    }
    for (const action of actions) if (action.kind === "read") grant(session, action.path);
    return {
      text: texts.size > 0 ? replaceQuotes(result.text, quotes, texts) : undefined,
      note: differs ? UNTAGGED : undefined,
    };
  }

  /** A model that has read tagged lines may hand them back through `write` or a patch. */
  async function guardWrite({ input, actions }: Call, session: Session): Promise<Verdict | undefined> {
    for (const action of actions) {
      if (action.kind !== "write" && action.kind !== "edit") continue;
      const tag = await desk.strayTag(targetOf(action.path, session, files), linesIn(input));
      if (!tag) continue;
      return {
        deny: `Nothing written: the text carries the anchor "${tag}". Send the text alone, or use hashline_edit with "literal": true if the file should hold that.`,
      };
    }
    return undefined;
  }

  const tools: Tool[] = [
    {
      ...editTool,
      like: "edit",
      replaces: ["edit", "patch"],
      actions: (input, session) => [{ kind: "edit", path: pathOf(argumentsOf(editTool, input).path, session) }],
      run: edit,
    },
  ];
  if (!tagReads || !host.tools.includes("read")) {
    tools.push({
      ...readTool,
      like: "read",
      readOnly: true,
      actions: (input, session) => [{ kind: "read", path: pathOf(argumentsOf(readTool, input).path, session) }],
      run: read,
    });
  }

  return {
    name: "hashline",
    tools,
    // An agent that cannot edit has no use for anchors.
    hidesTool: ({ tool }, session) => tool === readTool.name && !offers(EDIT, session),
    beforeTool: (call, session) => (call.tool === editTool.name ? undefined : guardWrite(call, session)),
    afterTool(exchange, session): ReturnType<typeof tag> | undefined {
      const { quotes, failed } = exchange.result;
      return tagReads && !failed && quotes?.length && offers(EDIT, session) ? tag(exchange, session) : undefined;
    },
    onEvent(event, session): void {
      if (event.type !== "closed") return;
      desk.forget(session.id);
      readable.delete(session.id);
    },
  };
}
