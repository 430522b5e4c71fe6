import type { PromptPlan } from "@omo/core";
import type { Site } from "./bridge.ts";
import { update } from "./conversations.ts";
import { type Conversation, hostAgent } from "./link.ts";

/** Describes a command of the host's that omo refuses but cannot remove. */
export const SWITCHED_OFF = "Switched off by disabled_commands";

/** `opencode run` puts an argument that has a space in it in quotes, which would hide a command. */
export function unquoted(text: string): string {
  const inner = /^"(\/(?:[^"]|(?<=\\)")*)"$/.exec(text.trim())?.[1];
  return inner?.replaceAll('\\"', '"') ?? text;
}

/** What becomes of a message that the user typed. A new agent is applied to the conversation, but not yet to the host. */
export async function planPrompt(
  { harness, link }: Site,
  conversation: Conversation,
  text: string,
  options: { asCommand?: boolean; signal?: AbortSignal },
): Promise<PromptPlan | undefined> {
  if (!conversation.opened) harness.emit({ type: "opened", resumed: conversation.used }, conversation.session);
  conversation.opened = true;
  const plan = await harness.beforePrompt(text, conversation.session, options);
  if (!plan?.agent) return plan;
  if (!(await hostAgent(link, plan.agent))) {
    return { notice: `OpenCode's own config turns off the agent ${plan.agent}.`, failed: true };
  }
  update(conversation, { agent: plan.agent });
  return plan;
}

/** The prompt that takes the place of one in the host's config: from omo's own files, or behind a `file://`. */
export function promptOver(hosts: unknown, agent: string, { harness }: Site): string | undefined {
  if (typeof hosts !== "string") return undefined;
  const { config, sourcesOf } = harness.loaded;
  const [file = ""] = sourcesOf(["agents", agent, "prompt"]);
  return hosts.startsWith("file://") || /[/\\]\.omo[/\\]/.test(file) ? config.agents[agent]?.prompt : undefined;
}

const SKILL_LIST =
  /Skills provide specialized instructions and workflows.*?(?:<\/available_skills>|No skills are currently available\.)\n*/s;

/** omo's `skill` tool lists the host's skills along with its own. */
export function withoutSkillList({ harness }: Site, system: string): string {
  return harness.tools.some(({ name }) => name === "skill") ? system.replace(SKILL_LIST, "") : system;
}
