import { childSession, type Session } from "@omo/core";
import type { Conversation, Link, SessionRecord } from "./link.ts";

export interface Conversations {
  /** Only those that a hook has seen. */
  known(id: string): Conversation | undefined;
  /** Asks the host about a session that is new to this process, and about its ancestors. */
  of(id: string): Promise<Conversation>;
  add(record: SessionRecord, session: Session, parent?: Conversation): Conversation;
  forget(id: string): void;
  all(): Conversation[];
}

export function createConversations(link: Link, top: () => Pick<Session, "agent" | "root">): Conversations {
  const all = new Map<string, Conversation>();

  function add({ id, rules, metadata, used }: SessionRecord, session: Session, parent?: Conversation): Conversation {
    const conversation = { session, parent, rules, metadata, used, calls: new Set<string>() };
    all.set(id, conversation);
    return conversation;
  }

  async function of(id: string): Promise<Conversation> {
    const known = all.get(id);
    if (known) return known;
    const record = await link.describe(id);
    const parent = record.parentId ? await of(record.parentId) : undefined;
    const actor = { id, agent: record.agent ?? top().agent };
    const session = parent
      ? childSession(parent.session, actor)
      : { ...actor, cwd: link.directory, root: top().root, ancestors: [] };
    return all.get(id) ?? add(record, { ...session, model: record.model?.model }, parent);
  }

  function forget(id: string): void {
    all.delete(id);
    link.forget({ id });
  }

  return { known: (id) => all.get(id), of, add, forget, all: () => [...all.values()] };
}

/** Features may keep the sessions that they were given, so a change makes a new one. */
export function update(conversation: Conversation, change: Partial<Session>): Session {
  conversation.session = { ...conversation.session, ...change };
  return conversation.session;
}

export const lineage = (conversation: Conversation | undefined): Conversation[] =>
  conversation ? [conversation, ...lineage(conversation.parent)] : [];
