import type { Effect, Question, Rule } from "@omo/core";
import { hostRules, type Site } from "../bridge/bridge.ts";
import { lineage } from "../bridge/conversations.ts";
import type { Conversation, Permission, Source } from "../bridge/link.ts";
import { effectOf, strictest } from "../bridge/rules.ts";
import type { PermissionCheck } from "./api.ts";
import { MUST_ASK } from "./audience.ts";
import { checkOf, type Instance } from "./link.ts";

export interface Permissions {
  /** Makes the host's own check of `action` for this call ask the user, in its usual prompt. */
  raise(conversation: Conversation, callId: string, action: string, question: Question): void;
  /** Asks now. The host then does not ask the same of this call again. */
  ask(conversation: Conversation, prompt: Permission, question: Question, source: Source): Promise<void>;
  callEnded(conversation: Conversation, callId: string): void;
  asked(request: PermissionCheck & { id: string }): void;
  replied(requestId: string, reply: string): void;
}

interface Pending {
  action: string;
  question: Question;
  approved?: boolean;
}

/** Tightens the host's permission checks: by omo's questions, and for a child by the rules of its ancestors. */
export async function createPermissions({ link, conversations }: Site, { context }: Instance): Promise<Permissions> {
  const pending = new Map<string, Pending>();
  const open = new Map<string, { allows: Rule[]; remember: readonly string[] }>();
  // The host keeps what "always" has allowed to itself, so it is noted here too.
  const allowed: Rule[] = [];
  const remembered = new Set<string>();
  const keyOf = (sessionId: string, callId?: string): string => `${sessionId} ${callId}`;
  const isRemembered = ({ remember = [] }: Question): boolean =>
    remember.length > 0 && remember.every((key) => remembered.has(key));

  async function inherited(ancestor: Conversation, { action, resources }: PermissionCheck): Promise<Effect> {
    const rules = await hostRules(link, ancestor);
    const effect = effectOf(rules, action, resources);
    return effect === "ask" ? effectOf([...rules, ...allowed], action, resources) : effect;
  }

  await context.permission.hook("evaluate", async (check) => {
    const { parent } = await conversations.of(check.sessionID);
    const above = strictest(await Promise.all(lineage(parent).map((ancestor) => inherited(ancestor, check))));
    if (above === "deny") check.message = `Permission denied: ${check.action}, by the rules of the delegating agent`;
    check.effect = strictest([check.effect, above]);
    const own = pending.get(keyOf(check.sessionID, check.source?.id));
    if (own?.action === check.action && check.effect !== "deny") check.effect = own.approved ? "allow" : "ask";
  });

  return {
    raise({ session }, callId, action, question): void {
      if (!isRemembered(question)) pending.set(keyOf(session.id, callId), { action, question });
    },
    async ask(conversation, prompt, question, source): Promise<void> {
      if (isRemembered(question)) return;
      const own: Pending = { action: prompt.permission, question };
      pending.set(keyOf(conversation.session.id, source.callID), own);
      const check = checkOf(conversation, prompt, source);
      await context.permission.assert({ ...check, metadata: { ...check.metadata, [MUST_ASK]: true } });
      own.approved = true;
    },
    callEnded: ({ session }, callId) => void pending.delete(keyOf(session.id, callId)),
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
