import { type Agent, type Harness, splitModel, type Team } from "@omo/core";
import { readRecord, writeRecord } from "./thread-record.ts";
import type { Thread } from "./threads.ts";
import { agentTag, followTranscript } from "./transcript.ts";

export const selectable = (team: Pick<Team, "agents">): Agent[] =>
  team.agents.filter(({ mode }) => mode !== "subagent");

export function switchAgent(thread: Thread, agent: string): void {
  if (agent === thread.session.agent) return;
  writeRecord(thread.session.id, { agent });
  thread.session = { ...thread.session, agent };
}

/** A conversation without a record goes on with the agent whose instructions it has, and a fork with its origin's. */
export function inheritAgent(thread: Thread, team: Team): void {
  if (readRecord(thread.session.id).agent) return;
  const { agent, forkedFrom } = thread.transcript.read();
  const inherited =
    agent ?? (forkedFrom && (readRecord(forkedFrom).agent ?? followTranscript(forkedFrom).read().agent));
  if (inherited && selectable(team).some(({ name }) => name === inherited)) switchAgent(thread, inherited);
}

/**
 * A plugin cannot replace Codex's system prompt, so the agent's instructions follow it as a developer message.
 * Undefined when the thread has them already.
 */
export async function briefing(thread: Thread, harness: Harness): Promise<string | undefined> {
  const { session, briefed } = thread;
  if (briefed === session.agent) return undefined;
  thread.briefed = session.agent;
  const parts = [
    (briefed || thread.transcript.read().forkedFrom) && "These instructions replace those of any earlier omo agent.",
    harness.team.find(session.agent)?.supplement,
    await harness.instructions(session),
  ].filter(Boolean);
  return parts.length > 0 ? `${agentTag(session.agent)}\n${parts.join("\n\n")}\n</omo_agent>` : undefined;
}

/** Only the user can change the model of their own thread. */
export function modelNotice(wanted: string | undefined, { session: { model = "" } }: Thread): string | undefined {
  if (!wanted || splitModel(wanted).model === splitModel(model).model) return undefined;
  return `${wanted} is configured here, but a plugin cannot change Codex's model, so ${model} answers. Use /model.`;
}
