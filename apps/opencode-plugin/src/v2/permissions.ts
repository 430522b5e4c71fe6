import type { Effect, Question, Rule } from "@omo/core";
import { effectOf, strictest } from "@omo/harness/rule-lists";
import { hostRules, type Site } from "../bridge/bridge.ts";
import { lineage } from "../bridge/conversations.ts";
import type { Conversation, Lent, Link, Permission, Source } from "../bridge/link.ts";
import { promptFor } from "../bridge/permissions.ts";
import type { Context, Evaluation, PermissionCheck } from "./api.ts";
import { MUST_ASK } from "./audience.ts";

export interface Permissions {
  /** Makes the host's own check of `action` for this call ask the user, in its usual prompt. */
  raise(conversation: Conversation, callId: string | undefined, action: string, question: Question): void;
  /** Asks now. The host then does not ask the same of this call again. */
  ask(conversation: Conversation, prompt: Permission, question: Question, source?: Source): Promise<void>;
  callEnded(conversation: Conversation, callId?: string): void;
  lend(link: Link, conversation: Conversation, signal: AbortSignal, source?: Source): Lent;
  tighten(site: Site, check: Evaluation): Promise<void>;
  asked(request: PermissionCheck & { id: string }): void;
  replied(requestId: string, reply: string): void;
}

interface Pending {
  action: string;
  question: Question;
  approved?: boolean;
}

function checkOf({ session }: Conversation, request: Permission, source?: Source): PermissionCheck {
  const { permission, patterns, always, path, change } = request;
  return {
    sessionID: session.id,
    agent: session.agent,
    action: permission,
    resources: patterns,
    save: always,
    metadata: { ...(path && { filepath: path }), ...(change && { diff: change.diff }) },
    ...(source && { source: { type: "tool", messageID: source.messageID, id: source.callID } }),
  };
}

/** Tightens the host's permission checks: by omo's questions, and for a child by the rules of its ancestors. */
export function createPermissions(context: Context): Permissions {
  const pending = new Map<string, Pending>();
  const open = new Map<string, { allows: Rule[]; remember: readonly string[] }>();
  // The host keeps what "always" has allowed to itself, so it is noted here too.
  const allowed: Rule[] = [];
  const remembered = new Set<string>();
  const keyOf = (sessionId: string, callId?: string): string => `${sessionId} ${callId}`;
  const isRemembered = ({ remember = [] }: Question): boolean =>
    remember.length > 0 && remember.every((key) => remembered.has(key));

  async function inherited(
    link: Link,
    ancestor: Conversation,
    { action, resources }: PermissionCheck,
  ): Promise<Effect> {
    const rules = await hostRules(link, ancestor);
    const effect = effectOf(rules, action, resources);
    return effect === "ask" ? effectOf([...rules, ...allowed], action, resources) : effect;
  }

  const raise: Permissions["raise"] = ({ session }, callId, action, question) => {
    if (!isRemembered(question)) pending.set(keyOf(session.id, callId), { action, question });
  };
  const callEnded: Permissions["callEnded"] = ({ session }, callId) => void pending.delete(keyOf(session.id, callId));
  const ask: Permissions["ask"] = async (conversation, prompt, question, source) => {
    if (isRemembered(question)) return;
    const own: Pending = { action: prompt.permission, question };
    pending.set(keyOf(conversation.session.id, source?.callID), own);
    const check = checkOf(conversation, prompt, source);
    await context.permission.assert({ ...check, metadata: { ...check.metadata, [MUST_ASK]: true } });
    own.approved = true;
  };

  return {
    raise,
    ask,
    callEnded,
    async tighten({ link, conversations }, check): Promise<void> {
      const { parent } = await conversations.of(check.sessionID);
      const above = strictest(await Promise.all(lineage(parent).map((ancestor) => inherited(link, ancestor, check))));
      if (above === "deny") check.message = `Permission denied: ${check.action}, by the rules of the delegating agent`;
      check.effect = strictest([check.effect, above]);
      const own = pending.get(keyOf(check.sessionID, check.source?.id));
      if (own?.action === check.action && check.effect !== "deny") check.effect = own.approved ? "allow" : "ask";
    },
    lend(link, conversation, signal, source): Lent {
      const permit: Lent["permit"] = (request) => context.permission.assert(checkOf(conversation, request, source));
      return {
        signal,
        permit,
        async permitAsking(requests, question, actions, change): Promise<void> {
          try {
            if (change) raise(conversation, source?.callID, "edit", question);
            else await ask(conversation, promptFor(link, question, actions), question, source);
            for (const request of requests) await permit(request);
          } finally {
            callEnded(conversation, source?.callID);
          }
        },
      };
    },
    asked({ id, sessionID, action, save = [], source }): void {
      const own = pending.get(keyOf(sessionID, source?.id));
      const allows = save.map((pattern): Rule => ({ permission: action, pattern, effect: "allow" }));
      open.set(id, { allows, remember: (own?.action === action && own.question.remember) || [] });
    },
    replied(requestId, reply): void {
      const request = open.get(requestId);
      open.delete(requestId);
      if (!request || reply !== "always") return;
      allowed.push(...request.allows);
      for (const key of request.remember) remembered.add(key);
    },
  };
}
