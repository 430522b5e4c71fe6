import { errorMessage, type Harness, type PromptPlan, type Session } from "@omo/core";

/** Code comes first, so that a mention inside it is passed over. The desktop app writes `[$omo:atlas](path)`. */
const MENTION =
  /```[\s\S]*?(?:```|$)|`[^`\n]*`|\[\$omo:([^\]\s]+)]\([^)\n]*\)[ \t]*|(?<![\w$])\$omo:(\w(?:[\w.:-]*\w)?)[ \t]*/g;

/** Takes out the first `$omo:<name>` that is accepted. */
function extract(text: string, accepts: (name: string, leads: boolean) => boolean): { name?: string; rest: string } {
  const start = text.search(/\S/);
  for (const { 0: whole, 1: linked, 2: plain, index } of text.matchAll(MENTION)) {
    const name = linked ?? plain;
    if (name && accepts(name, index === start)) {
      return { name, rest: `${text.slice(0, index)}${text.slice(index + whole.length)}`.trim() };
    }
  }
  return { rest: text };
}

export interface TypedPrompt {
  /** In the terms of the other editions. */
  text: string;
  plan?: PromptPlan;
}

const inCodexTerms = (notice: string, commands: ReadonlySet<string>): string =>
  notice.replace(/(?<!\S)\/([\w-]+(?::[\w-]+)*)(?![\w/-])/g, (slashed, name) =>
    commands.has(name) ? `$omo:${name}` : slashed,
  );

/** Codex has no slash commands of ours, so `$omo:<command>` stands for one, and `$omo:<agent>` switches agent. */
export async function readPrompt(
  typed: string,
  session: Session,
  { harness, signal }: { harness: Harness; signal: AbortSignal },
): Promise<TypedPrompt> {
  const { team } = harness;
  const commands = new Set(typed.includes("$omo:") ? (await harness.commands()).map(({ name }) => name) : []);
  const isAgent = (name: string): boolean => team.find(name) !== undefined || team.disabled.includes(name);
  const switched = extract(typed, (name) => isAgent(name) && !commands.has(name));
  const command = extract(switched.rest, (name, leads) => leads || commands.has(name));
  const text = command.name ? `/${command.name} ${command.rest}`.trim() : command.rest;
  try {
    if (command.name && !commands.has(command.name)) throw new Error(`There is no command or agent ${command.name}.`);
    const agent = switched.name && team.lead(switched.name).name;
    if (agent && !text) return { text, plan: { agent, notice: `Switched to ${agent}.` } };
    const asCommand = command.name !== undefined;
    const plan = await harness.beforePrompt(text, { ...session, agent: agent ?? session.agent }, { asCommand, signal });
    if (plan && "notice" in plan) plan.notice = inCodexTerms(plan.notice, commands);
    const refused = plan && "notice" in plan && plan.failed;
    return { text, plan: agent && !refused ? { agent, ...(plan ?? { text }) } : plan };
  } catch (error) {
    return { text, plan: { notice: errorMessage(error), failed: true } };
  }
}
