import type { Services, Session } from "@omo/core";
import { askChild, type Delegating } from "@omo/core/template";
import { type Fields, fieldsOf } from "../json-files.ts";
import { type Answer, parsed, textOf } from "./answer.ts";
import briefing from "./ask-model.md";
import type { HookEvent, ModelHandler } from "./definitions.ts";

const AGENT_TOOLS = ["read", "grep", "glob", "list", "bash"];
const MAX_MESSAGE = 1500;
const MAX_CONVERSATION = 30_000;

const isStop = (event: HookEvent): boolean => event === "Stop" || event === "SubagentStop";

/** Whether the work is done cannot be told from the last reply alone. */
async function conversationOf({ id, cwd }: Session, { host }: Services): Promise<string | undefined> {
  const { messages = [] } = (await host.archive?.read(id, cwd).catch(() => undefined)) ?? {};
  const lines = messages.map(({ role, tool, input, text }) => {
    const speaker = tool ? `${tool} ${JSON.stringify(input ?? {}).slice(0, MAX_MESSAGE / 3)}` : role;
    return `${speaker}: ${text.slice(0, MAX_MESSAGE)}`;
  });
  return lines.length > 0 ? `<conversation>\n${lines.join("\n").slice(-MAX_CONVERSATION)}\n</conversation>` : undefined;
}

/** The last object that gives a verdict, whatever the model wrote around it. Older hooks ask for a `decision`. */
function verdictIn(reply: string): Fields {
  const tail = reply.slice(-10_000);
  const text = tail.slice(0, tail.lastIndexOf("}") + 1);
  const objects = Array.from(text.matchAll(/\{\s*"/g), ({ index }) => fieldsOf(parsed(text.slice(index))));
  const verdict = objects.find(({ ok, decision }) => typeof ok === "boolean" || typeof decision === "string");
  if (!verdict) throw new Error("the model gave no verdict");
  return verdict;
}

/** Has a child judge the event. A model can refuse, but it can neither allow a call nor change one. */
export async function askModel(
  { type, prompt, model: named = "haiku", continueOnBlock }: ModelHandler,
  { event, input, session, signal }: { event: HookEvent; input: string; session: Session; signal: AbortSignal },
  { team, findModel, limitTools }: Delegating,
  services: Services,
): Promise<Answer> {
  const check = prompt.includes("$ARGUMENTS") ? prompt.replaceAll("$ARGUMENTS", () => input) : `${prompt}\n\n${input}`;
  const conversation = isStop(event) && (await conversationOf(session, services));
  const brief = [briefing.trim(), `<check>\n${check}\n</check>`, conversation];
  const model = await findModel(named, session);
  const child = {
    agent: team.find("general")?.name ?? session.agent,
    title: `${event} hook`,
    model: model ? { model } : undefined,
    allowedTools: type === "agent" ? AGENT_TOOLS : [],
  };
  const reply = await askChild(
    brief.filter(Boolean).join("\n\n"),
    child,
    { session, signal },
    { ...services, limitTools },
  );
  const { ok, decision, reason, impossible } = verdictIn(reply);
  if (ok ?? !/^(block|deny)$/.test(`${decision}`)) return {};
  const block = textOf(reason) ?? `A ${event} hook blocked this.`;
  if (isStop(event) && impossible === true) return { message: block };
  const endsTurn = type === "prompt" && !continueOnBlock && (event === "PreToolUse" || event === "PostToolUse");
  return endsTurn ? { block, halt: block } : { block };
}
