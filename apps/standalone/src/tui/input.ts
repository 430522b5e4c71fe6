import type { InputEvent, InputEventResult } from "@earendil-works/pi-coding-agent";
import { errorMessage, type Harness, type PromptPlan } from "@omo/core";
import { oneLine, printable } from "../printable.ts";
import { pickAgent, showAgent } from "./agent-switch.ts";
import type { Screen } from "./terminal-user.ts";

const HANDLED: InputEventResult = { action: "handled" };

/** False when the user stopped the turn, and so wants nothing more sent. */
async function turnCompletes({ conversation: { pi } }: Screen): Promise<boolean> {
  let completed = true;
  const unsubscribe = pi.subscribe((event) => {
    if (event.type === "agent_settled") completed = !event.aborted;
  });
  await pi.waitForIdle().finally(unsubscribe);
  return completed;
}

/** Returns the text to send, if there is any. */
async function follow(screen: Screen, typed: string, plan: PromptPlan): Promise<string | undefined> {
  const { ui, conversation } = screen;
  try {
    await conversation.adopt(typed, plan);
    if ("text" in plan) return plan.text;
    if (plan.failed) throw new Error(plan.notice);
    screen.say(printable(plan.notice));
    if (plan.agent) await showAgent(screen);
  } catch (error) {
    ui.notify(printable(errorMessage(error)), "error");
    if (ui.getEditorText() === "") ui.setEditorText(typed);
  }
  return undefined;
}

/** An agent or a model cannot change in the middle of a turn. */
async function followLater(screen: Screen, { text: typed, images }: InputEvent, plan: PromptPlan): Promise<void> {
  const { ui } = screen;
  const status = `omo-later-${typed}`;
  ui.setStatus(status, ui.theme.fg("dim", `After this turn: ${oneLine(typed)}`));
  const completed = await turnCompletes(screen).finally(() => ui.setStatus(status, undefined));
  if (!completed) return ui.setEditorText([ui.getEditorText(), typed].filter(Boolean).join("\n\n"));
  const text = await follow(screen, typed, plan);
  if (text === undefined) return;
  const options = { images, source: "extension", expandPromptTemplates: false, streamingBehavior: "followUp" } as const;
  await screen.conversation.pi.prompt(text, options);
}

/** What becomes of a message that the user typed. */
export async function onInput(
  screen: Screen,
  harness: Harness,
  event: InputEvent,
  /** Undefined when the user stopped it. */
  makePlan: () => Promise<PromptPlan | undefined>,
): Promise<InputEventResult> {
  const { ui, conversation } = screen;
  if (event.text.trim() === "/agent") return pickAgent(screen, harness.team).then(() => HANDLED);
  const plan = await makePlan();
  if (!plan) return HANDLED;
  if (conversation.pi.isStreaming && (plan.agent || ("model" in plan && plan.model))) {
    followLater(screen, event, plan).catch((error) => ui.notify(errorMessage(error), "error"));
    return HANDLED;
  }
  const text = await follow(screen, event.text, plan);
  return text === undefined ? HANDLED : { action: "transform", text };
}
