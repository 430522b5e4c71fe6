import { type Feature, type Host, isOpenTodo, type Session } from "@omo/core";
import * as z from "zod";
import { optionalRecords } from "./records.ts";
import { excerptOf, fitting } from "./user-words.ts";

interface Notes {
  /** The open ones, each as a line. */
  todos: string[];
  /** `settled` once it has been through a compaction, after which the user cannot take it back. */
  said: { text: string; settled?: boolean }[];
}

const schema = (): z.ZodType<Notes> =>
  z.object({
    todos: z.array(z.string()),
    said: z.array(z.object({ text: z.string(), settled: z.boolean().optional() })),
  });

const SAID =
  "What the user wrote, word for word and oldest first. Some of it is done already. Its limits still hold, unless a later message lifts them:";

const tagged = (tag: string, text: string): string =>
  `<${tag}>\n${text.replaceAll(`</${tag}>`, `<\\/${tag}>`)}\n</${tag}>`;

/** Carries what a summary tends to lose or reword. No model writes any of it. */
export function compactionFeature(folder: string, host: Pick<Host, "notify" | "does" | "archive">): Feature {
  const records = optionalRecords({ folder, kind: "notes", schema }, host);
  const keepsWords = !host.does?.includes("keeps-user-messages");
  const notesOf = (session: Session): Notes => records.get(session.id) ?? { todos: [], said: [] };

  function change(session: Session, part: Partial<Notes>): void {
    records.set(session.id, { ...notesOf(session), ...part });
  }

  async function storedPrompts({ id }: Session): Promise<string[]> {
    const stored = await host.archive?.read(id).catch(() => undefined);
    return stored?.messages.flatMap(({ role, text }) => (role === "user" ? text : [])) ?? [];
  }

  /** Without the messages that the user has undone, which the host's record no longer holds. */
  async function wordsOf(session: Session): Promise<string[]> {
    const prompts = await storedPrompts(session);
    let { said } = notesOf(session);
    // A child's brief is no prompt of the user's, and the session may be older than its notes.
    if (said.length === 0) said = prompts.slice(0, 1).map((text) => ({ text: excerptOf(text) }));
    const isStored = (text: string): boolean => prompts.some((prompt) => prompt.includes(text.split("\n", 1)[0] ?? ""));
    // The newest may be waiting for this compaction, and a command is stored as what it expands to.
    const standing = said.filter(
      ({ text, settled }, index) =>
        settled || index === said.length - 1 || /^[/[]/.test(text) || prompts.length === 0 || isStored(text),
    );
    change(session, { said: standing.map(({ text }) => ({ text, settled: true })) });
    return standing.map(({ text }) => text);
  }

  return {
    name: "compaction-context-injector",
    onPrompt(message, session): undefined {
      if (!keepsWords) return;
      const text = excerptOf(message);
      const others = notesOf(session).said.filter((said) => said.text !== text);
      if (text) change(session, { said: fitting([...others, { text }]) });
    },
    onEvent(event, session): void {
      if (event.type === "closed") records.forget(session.id);
      if (event.type !== "todos") return;
      const open = event.todos.filter(isOpenTodo);
      change(session, { todos: open.map(({ content, status }) => `- [${status}] ${content}`) });
    },
    async onCompact(_, session): Promise<{ keep: string }> {
      const words = keepsWords ? await wordsOf(session) : [];
      const { todos } = notesOf(session);
      const isChild = session.ancestors.length > 0;
      const parts = [
        `[omo] Kept through the compaction. You are still the ${session.agent} agent.`,
        todos.length > 0 && ["Open todos:", ...todos].join("\n"),
        words.length > 0 &&
          [isChild ? "Your brief:" : SAID, ...words.map((text) => tagged(isChild ? "brief" : "user", text))].join("\n"),
      ];
      return { keep: parts.filter(Boolean).join("\n\n") };
    },
  };
}
