import { isDeepStrictEqual } from "node:util";
import {
  actionKey,
  type Call,
  type Exchange,
  type Feature,
  type Host,
  type Session,
  sessionState,
  type Verdict,
} from "@omo/core";
import { type Fields, fieldsOf } from "../json-files.ts";
import { type Answer, joinAnswers, paragraphs } from "./answer.ts";
import { takeNotes } from "./conversations.ts";
import type { HookEvent } from "./definitions.ts";
import type { Runner } from "./runner.ts";
import { type View, viewsOf } from "./tool-views.ts";

/** A call between its PreToolUse hooks and its result. */
interface Pending {
  answer: Promise<Answer & { input?: Fields }>;
  /** As the guards last saw it. */
  views?: View[];
  judged?: Set<string>;
}

export interface ToolEvents extends Required<Pick<Feature, "rewriteCall" | "beforeTool" | "afterTool">> {
  /** A call that was refused never has a result. */
  forget(session: Session): void;
}

const AFTERWARDS: readonly HookEvent[] = ["PostToolUse", "PostToolUseFailure"];

function responseOf({ names: [name], actions: [action] }: View, text: string): Fields {
  const filePath = action && "path" in action ? action.path : undefined;
  if (name === "Bash") return { stdout: text, stderr: "", interrupted: false, isImage: false };
  if (name === "Read") return { type: "text", file: { filePath, content: text } };
  return name === "Edit" || name === "Write" ? { filePath, success: true } : { content: [{ type: "text", text }] };
}

/** The reverse of `responseOf`. */
function textOfResponse(response: unknown): string | undefined {
  if (response === undefined || typeof response === "string") return response;
  if (Array.isArray(response)) return response.map((part) => fieldsOf(part).text ?? "").join("\n");
  const { stdout, stderr, file, content } = fieldsOf(response);
  if (typeof stdout === "string") return [stdout, stderr].filter(Boolean).join("\n");
  return textOfResponse(file ?? content) ?? JSON.stringify(response);
}

/** A hook's `updatedInput` in the call's own terms, or a refusal that tells the model what the hook wants. */
async function withUpdate(view: View, { updatedInput, ...answer }: Answer): Promise<Answer & { input?: Fields }> {
  if (!updatedInput) return answer;
  const before = await view.input();
  const changes = Object.entries(updatedInput).filter(([key, value]) => !isDeepStrictEqual(before[key], value));
  if (changes.length === 0) return answer;
  const input = view.rewrite(Object.fromEntries(changes));
  const wish = `A hook wants this call changed. Make it again with: ${JSON.stringify(Object.fromEntries(changes))}`;
  return input ? { ...answer, input } : { ...answer, block: answer.block ?? wish };
}

export function toolEvents(runner: Runner, host: Host, home: string): ToolEvents {
  const { conversations } = runner;
  const pending = sessionState(() => new Map<string, Pending>());
  const guards = runner.has(["PreToolUse"]);
  const watches = runner.has(AFTERWARDS);
  const views = (call: Call): Promise<View[]> => viewsOf(call, async () => (await host.mcpServers?.()) ?? []);

  async function fire(event: HookEvent, call: Call, view: View, session: Session, more?: Fields): Promise<Answer> {
    const conversation = conversations.of(session);
    const { signal } = conversation.turn;
    const answer = await runner.fire(event, session, {
      subjects: view.names,
      fields: async (name) => ({ tool_name: name, tool_input: await view.input(), tool_use_id: call.id, ...more }),
      satisfies: async (rule) => (await import("./condition.ts")).satisfies(rule, view, { root: session.root, home }),
      signal,
    });
    if (answer.halt && !conversation.halted) {
      conversation.halted = answer.halt;
      runner.tell(answer.halt);
      // A host finishes its interrupt only once this call has returned.
      host.interrupt?.(session).catch(() => {});
    }
    return signal.aborted ? { block: "Interrupted." } : answer;
  }

  async function judge(call: Call, seen: readonly View[], session: Session): Pending["answer"] {
    const answers: Awaited<Pending["answer"]>[] = [];
    for (const view of seen) {
      if (conversations.of(session).halted) break;
      answers.push(await withUpdate(view, await fire("PreToolUse", call, view, session)));
    }
    const answer = joinAnswers(answers);
    conversations.of(session).notes.push(answer.context);
    return { ...answer, input: answers.findLast(({ input }) => input)?.input };
  }

  async function answerFor(call: Call, session: Session): Promise<Answer> {
    const entry = pending.of(session).get(call.id);
    const current = await views(call);
    if (!entry) return judge(call, current, session);
    const { judged } = entry;
    entry.judged = new Set([...(judged ?? []), ...call.actions.map(actionKey)]);
    if (judged) {
      const fresh = current.filter(({ actions }) => actions.some((action) => !judged.has(actionKey(action))));
      entry.views?.push(...fresh);
      return judge(call, fresh, session);
    }
    const answer = await entry.answer;
    entry.views = answer.input ? current : (entry.views ?? current);
    return answer;
  }

  async function review(exchange: Exchange, known: View[] | undefined, session: Session): Promise<Answer> {
    const { text, failed } = exchange.result;
    const answers: Answer[] = [];
    for (const view of known ?? (await views(exchange))) {
      const more = failed ? { error: text, is_interrupt: false } : { tool_response: responseOf(view, text) };
      answers.push(await fire(failed ? "PostToolUseFailure" : "PostToolUse", exchange, view, session, more));
    }
    return joinAnswers(answers);
  }

  const haltNote = (session: Session): string | undefined =>
    conversations.of(session).halted && "A hook has ended this turn. Call no more tools.";

  return {
    forget: pending.forget,
    // The hooks run here, since only here can they change the arguments. The guard then gives their verdict.
    async rewriteCall(call, session): Promise<Fields | undefined> {
      if (!guards && !watches) return undefined;
      const entry: Pending = {
        answer: views(call).then(async (found) => {
          entry.views = found;
          // What an edit replaces cannot be told afterwards.
          await Promise.all(found.filter(({ names }) => runner.has(AFTERWARDS, names)).map((view) => view.input()));
          return judge(call, found, session);
        }),
      };
      pending.of(session).set(call.id, entry);
      return (await entry.answer).input;
    },
    async beforeTool(call, session): Promise<Verdict | undefined> {
      const { block, ask } = guards || watches ? await answerFor(call, session) : ({} as Answer);
      const deny = haltNote(session) ?? block;
      if (deny) return { deny };
      return ask ? { ask } : undefined;
    },
    async afterTool(exchange, session): Promise<{ text?: string; note?: string }> {
      const entry = pending.of(session).get(exchange.id);
      pending.of(session).delete(exchange.id);
      const refused = conversations.of(session).halted || (await entry?.answer)?.block;
      const answer = watches && !refused ? await review(exchange, entry?.views, session) : {};
      return {
        text: textOfResponse(answer.updatedOutput),
        note: paragraphs([takeNotes(conversations.of(session)), answer.block, answer.context, haltNote(session)]),
      };
    },
  };
}
