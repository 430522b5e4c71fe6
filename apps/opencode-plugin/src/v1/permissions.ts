import type { Action, Call, FileChange, Question } from "@omo/core";
import { effectOf, strictest } from "@omo/harness/rule-lists";
import { hostRules } from "../bridge/bridge.ts";
import { textArgument } from "../bridge/calls.ts";
import type { Conversation, Lent, Link, Permission, Source } from "../bridge/link.ts";
import { permissionsFor, promptFor } from "../bridge/permissions.ts";
import type { Services } from "../bridge/services.ts";
import { formatAndCheck } from "./after-edit.ts";
import type { AskInput } from "./api.ts";
import { toHostRules } from "./shapes.ts";

function askInput({ path, change, ...request }: Permission): AskInput {
  return { ...request, metadata: path ? { filepath: path, ...(change && { diff: change.diff }) } : {} };
}

/** The diff that a host edit proposes, for a prompt that comes before the host has read the file. */
export function proposedChange({ tool, input, actions: [action] }: Call): FileChange | undefined {
  if ((tool !== "edit" && tool !== "write") || !action || !("path" in action)) return undefined;
  const marked = (key: string, mark: string): string[] =>
    (textArgument(input, key)?.split("\n") ?? []).map((line) => mark + line);
  const [removed, added] = [marked("oldString", "-"), marked(tool === "edit" ? "newString" : "content", "+")];
  const header = [`--- ${action.path}`, `+++ ${action.path}`, `@@ -1,${removed.length} +1,${added.length} @@`];
  return { path: action.path, diff: [...header, ...removed, ...added, ""].join("\n") };
}

export interface Asker extends Lent {
  /** Puts omo's question to the user, unless the host's rules are about to ask the same. */
  ask(question: Question, actions: readonly Action[], change?: FileChange): Promise<void>;
}

/** `hostAsk` is what the host gives a tool call; outside one, its permission service does the same. */
export function createAsker(
  link: Link,
  conversation: Conversation,
  via: { services: Services; signal: AbortSignal; source?: Source; hostAsk?(input: AskInput): Promise<void> },
): Asker {
  const { services, signal, source: tool, hostAsk } = via;
  const prompt = (request: Permission, ruleset: object[]): Promise<void> => {
    const input = { ...askInput(request), sessionID: conversation.session.id, tool, ruleset };
    return services("Permission", "ask", [input], { signal });
  };

  async function permit(request: Permission): Promise<void> {
    if (hostAsk) return hostAsk(askInput(request));
    const rules = await hostRules(link, conversation);
    if (effectOf(rules, request.permission, request.patterns) === "allow") return;
    await prompt(request, toHostRules(rules));
  }

  const ask: Asker["ask"] = async (question, actions, change) => {
    const rules = await hostRules(link, conversation);
    // Of a command, only the host knows which parts it will judge.
    const foreseen = actions.flatMap((action) => (action.kind === "shell" ? [] : permissionsFor(link, action)));
    const effect = strictest(foreseen.map(({ permission, patterns }) => effectOf(rules, permission, patterns)));
    if (effect !== "ask" || !question.remember) await prompt(promptFor(link, question, actions, change), []);
  };

  return {
    signal,
    permit,
    ask,
    async permitAsking(requests, question, actions, change): Promise<void> {
      for (const request of requests) await permit(request);
      await ask(question, actions, change);
    },
    afterEdit: (path) => formatAndCheck(services, path, signal).catch(() => undefined),
  };
}
