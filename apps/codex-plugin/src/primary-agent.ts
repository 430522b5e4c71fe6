import type { Agent, Harness, Team } from "@omo/core";
import { readRecord, writeRecord } from "./thread-record.ts";
import type { Thread } from "./threads.ts";
import { agentTag } from "./transcript.ts";

const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]*`/g;
/** The desktop app and the IDE write a mention as a link: `[$omo:atlas](path)`. */
const MENTION = /(?<![\w$])\$omo:(?:agent(?![\w-])(?:\]\(.*?\))?[ \t]*([\w.-]*\w)?|([\w-]+))/g;

export const selectable = (team: Pick<Team, "agents">): Agent[] =>
  team.agents.filter(({ mode }) => mode !== "subagent");

/** What `$omo:<agent>` or `$omo:agent <name>` asks for. The last mention wins; other `$omo:` skills are left alone. */
export function agentAskedFor(prompt: string, team: Team): { agent: Agent } | { refusal: string } | undefined {
  const mentions = [...prompt.replace(CODE, "").matchAll(MENTION)];
  const last = mentions.findLast(([, , short]) => !short || team.find(short) || team.disabled.includes(short));
  if (!last) return undefined;
  const name = last[1] ?? last[2];
  const agent = name ? team.find(name) : undefined;
  // A demoted `plan` stays selectable, as it does in the other editions.
  if (agent && (agent.mode !== "subagent" || agent.name === "plan")) return { agent };
  const choices = selectable(team).map((each) => each.name);
  const problem = agent
    ? `${agent.name} is a subagent; ask for it with @${agent.name}. `
    : `No agent is called ${name}. `;
  return { refusal: `${name ? problem : ""}Switch with $omo:agent <name>: ${choices.join(", ")}.` };
}

export function switchAgent(thread: Thread, agent: string): void {
  if (agent === thread.session.agent) return;
  writeRecord(thread.session.id, { agent });
  thread.session = { ...thread.session, agent };
}

/** A fork has its origin's instructions in its history, so it gets the same guards. */
export async function inheritAgent(thread: Thread, team: Team): Promise<void> {
  const { forkedFrom } = await thread.transcript.read();
  const inherited = forkedFrom && !readRecord(thread.session.id).agent && readRecord(forkedFrom).agent;
  if (inherited && team.find(inherited)) switchAgent(thread, inherited);
}

/** A plugin cannot replace Codex's system prompt, so the agent's instructions follow it as a developer message. */
export async function briefing({ session }: Thread, harness: Harness, replaces: boolean): Promise<string> {
  const parts = [
    replaces && "These instructions replace those of the earlier omo agent.",
    harness.team.find(session.agent)?.prompt,
    await harness.instructions(session),
  ].filter(Boolean);
  return parts.length > 0 ? `${agentTag(session.agent)}\n${parts.join("\n\n")}\n</omo_agent>` : "";
}
