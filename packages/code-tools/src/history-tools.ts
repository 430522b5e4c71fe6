import {
  type Archive,
  defineTool,
  GATEWAY,
  isInside,
  type StoredMessage,
  type StoredSession,
  type Todo,
  type Tool,
  type ToolContext,
  type ToolResult,
} from "@omo/core";
import * as z from "zod";
import type { Machine } from "./programs.ts";
import { counted } from "./rewrite.ts";
import { pathIn } from "./tool-options.ts";

type Conversation = NonNullable<Awaited<ReturnType<Archive["read"]>>>;

const MAX_CHARACTERS = 30_000;
const MAX_TEXT = 4000;
const MAX_TOOL_TEXT = 500;
const AROUND = 80;
const READ_AT_ONCE = 8;
const DAY_MS = 86_400_000;

const when = (time: number): string => (Number.isFinite(time) ? `${new Date(time).toISOString().slice(0, 16)}Z` : "?");
const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}… [${text.length - length} more characters]` : text;
const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const headingOf = ({ id, updated, title, parentId }: StoredSession): string =>
  `${id} ${when(updated)} ${oneLine(title).slice(0, 100)}${parentId ? ` (child of ${parentId})` : ""}`;
const inputOf = ({ input }: StoredMessage): string => (input === undefined ? "" : JSON.stringify(input));

/** A search would otherwise find itself, and the results of earlier ones. */
const isLookUp = ({ tool = "", input }: StoredMessage): boolean =>
  /^session_/.test(tool.endsWith(GATEWAY) ? Object(input).name : tool);

function shown(message: StoredMessage, whole: boolean): string {
  const { role, tool, text } = message;
  const room = whole ? MAX_CHARACTERS : tool ? MAX_TOOL_TEXT : MAX_TEXT;
  return `${tool ? `${tool} ${cut(inputOf(message), room)}`.trim() : role}\n${cut(text, room)}`;
}

function excerptsOf(messages: readonly StoredMessage[], pattern: RegExp): string[] {
  return messages.flatMap((message, index) => {
    const match = isLookUp(message) ? null : (pattern.exec(message.text) ?? pattern.exec(inputOf(message)));
    if (!match) return [];
    const excerpt = match.input.slice(Math.max(match.index - AROUND, 0), match.index + match[0].length + AROUND);
    return `  [${index + 1}] ${message.tool ?? message.role}: ${oneLine(excerpt)}`;
  });
}

function todosOf(messages: readonly StoredMessage[]): Todo[] {
  const todos = Object(messages.findLast(({ tool }) => tool?.endsWith("todowrite"))?.input).todos;
  return Array.isArray(todos) ? todos : [];
}

const date = z
  .string()
  .refine((text) => !Number.isNaN(Date.parse(text)), "Expected a date such as 2026-01-31")
  .describe("ISO date or time; a date is in UTC")
  .optional();
const limit = z.int().min(1).max(500);

export function historyTools(archive: Archive, machine: Machine): Tool[] {
  /** Another project's history holds that project's files, so it takes the right to look there. */
  async function enter(directory: string, { session, permit }: ToolContext): Promise<void> {
    if (![machine.root, session.root].some((root) => isInside(directory, root)))
      await permit([{ kind: "search", path: directory }]);
  }

  async function list(directory: string, context: ToolContext): Promise<StoredSession[]> {
    await enter(directory, context);
    return (await archive.list(directory)).toSorted((a, b) => b.updated - a.updated);
  }

  async function read(id: string, context: ToolContext): Promise<Conversation> {
    const found = await archive.read(id);
    if (!found) throw new Error(`There is no session ${id}. session_list gives the ids.`);
    await enter(found.session.directory, context);
    return found;
  }

  async function* conversations(id: string | undefined, context: ToolContext): AsyncGenerator<Conversation> {
    if (id) return yield await read(id, context);
    const sessions = await list(machine.root, context);
    for (let start = 0; start < sessions.length; start += READ_AT_ONCE) {
      context.signal.throwIfAborted();
      const batch = sessions
        .slice(start, start + READ_AT_ONCE)
        .map((session) => archive.read(session.id, session.directory));
      yield* (await Promise.all(batch)).flatMap((found) => found ?? []);
    }
  }

  return [
    defineTool({
      name: "session_list",
      readOnly: true,
      description: "List this project's conversations, the latest first.",
      input: z.object({
        limit: limit.default(20),
        from_date: date,
        to_date: date,
        project_path: z.string().optional(),
      }),
      async run({ limit, from_date, to_date, project_path }, context): Promise<ToolResult> {
        const from = from_date ? Date.parse(from_date) : -Infinity;
        const to = to_date ? Date.parse(to_date) + (to_date.includes(":") ? 0 : DAY_MS - 1) : Infinity;
        const directory = project_path ? pathIn(context.session, project_path, machine) : machine.root;
        const sessions = (await list(directory, context)).filter(
          ({ parentId, created, updated }) => !parentId && updated >= from && created <= to,
        );
        const lines = sessions
          .slice(0, limit)
          .map((session) => `${headingOf(session)}${session.id === context.session.id ? " (this one)" : ""}`);
        if (sessions.length > limit) lines.push(`Showing ${limit} of ${sessions.length}.`);
        return { text: lines.join("\n") || "No sessions found." };
      },
    }),
    defineTool({
      name: "session_read",
      readOnly: true,
      description: "Read a conversation. Long messages are cut, unless limit is 1.",
      input: z.object({
        session_id: z.string().min(1),
        include_todos: z.boolean().optional(),
        limit: z.int().min(1).optional(),
        offset: z.int().min(1).default(1).describe("The number of the first message"),
      }),
      async run({ session_id, include_todos, limit = Infinity, offset }, context): Promise<ToolResult> {
        const { session, messages } = await read(session_id, context);
        const parts = [`${headingOf(session)}, ${counted(messages.length, "message")}`];
        let next = offset;
        let length = 0;
        for (const message of messages.slice(offset - 1, offset - 1 + limit)) {
          const part = `[${next}] ${shown(message, limit === 1)}`;
          length += part.length;
          if (length > MAX_CHARACTERS && next > offset) break;
          parts.push(part);
          next++;
        }
        if (next <= messages.length) parts.push(`Continue with offset ${next}.`);
        const todos = todosOf(messages).map(({ status, content }) => `- [${status}] ${content}`);
        if (include_todos) parts.push(todos.length > 0 ? `Todos:\n${todos.join("\n")}` : "No todos.");
        return { text: parts.join("\n\n") };
      },
    }),
    defineTool({
      name: "session_search",
      readOnly: true,
      description: "Find literal text in this project's conversations, the latest first.",
      input: z.object({
        query: z.string().min(1),
        session_id: z.string().optional(),
        case_sensitive: z.boolean().optional(),
        limit: limit.default(20),
      }),
      async run({ query, session_id, case_sensitive, limit }, context): Promise<ToolResult> {
        const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), case_sensitive ? "" : "i");
        const lines: string[] = [];
        let found = 0;
        for await (const { session, messages } of conversations(session_id, context)) {
          const excerpts = excerptsOf(messages, pattern);
          if (excerpts.length > 0 && found < limit) lines.push(headingOf(session), ...excerpts.slice(0, limit - found));
          found += excerpts.length;
          if (found >= limit) return { text: `${lines.join("\n")}\nStopped at ${limit}.` };
        }
        return { text: lines.join("\n") || "No matches." };
      },
    }),
    defineTool({
      name: "session_info",
      readOnly: true,
      description: "Sum up a conversation: its dates, size, tools, todos and children.",
      input: z.object({ session_id: z.string().min(1) }),
      async run({ session_id }, context): Promise<ToolResult> {
        const { session, messages } = await read(session_id, context);
        const tally = (names: readonly string[]): string =>
          [...new Set(names)].map((name) => `${name} ${names.filter((each) => each === name).length}`).join(", ");
        const facts = {
          Folder: session.directory,
          Created: when(session.created),
          Messages: tally(messages.map(({ role }) => role)),
          Tools: tally(messages.flatMap(({ tool }) => tool ?? [])),
          Todos: tally(todosOf(messages).map(({ status }) => status)),
          Children: (await archive.list(session.directory))
            .flatMap(({ id, parentId }) => (parentId === session.id ? id : []))
            .join(", "),
        };
        const lines = Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
        return { text: [headingOf(session), ...lines].join("\n") };
      },
    }),
  ];
}
