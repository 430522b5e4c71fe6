import type { Rule, StoredSession } from "@omo/core";
import type { HostAgent, SessionRecord } from "./link.ts";
import { choiceOf, type ModelRef, type Tokens } from "./models.ts";

/** What both versions say of a session in the same words. */
export interface SessionFields {
  id: string;
  parentID?: string;
  title?: string;
  agent?: string;
  model?: ModelRef;
  metadata?: Record<string, unknown>;
  tokens?: Tokens;
  time: { created: number; updated: number };
}

export function sessionRecord(session: SessionFields, rules: readonly Rule[]): SessionRecord {
  const { id, parentID, agent, model, tokens, metadata = {} } = session;
  return { id, parentId: parentID, agent, model: model && choiceOf(model), rules, metadata, used: !!tokens?.output };
}

export function storedSession({ id, title = "", parentID, time }: SessionFields, directory: string): StoredSession {
  return { id, title, directory, parentId: parentID, created: time.created, updated: time.updated };
}

export const isSelectable = ({ mode, hidden }: { mode: string; hidden?: boolean }): HostAgent["selectable"] =>
  mode !== "subagent" && !hidden;
