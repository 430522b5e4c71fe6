import { type ModelChoice, type ModelSettings, splitModel, type Usage, withoutUndefined } from "@omo/core";
import type { Site } from "./bridge.ts";
import { update } from "./conversations.ts";
import { type Conversation, hostAgent } from "./link.ts";
import { memoryOf, remember } from "./memory.ts";

/** Starts the turn again after a change of model. */
export const CARRY_ON = "The last request failed. Carry on.";

export interface ModelRef {
  providerID: string;
  id: string;
  variant?: string;
}

export function choiceOf({ providerID, id, variant }: ModelRef): ModelChoice {
  return { model: `${providerID}/${id}`, ...(variant && variant !== "default" && { variant }) };
}

export function refOf({ model, variant }: ModelChoice): ModelRef {
  const { provider, model: id } = splitModel(model);
  return { providerID: provider, id, ...(variant && { variant }) };
}

export const sameChoice = (a?: ModelChoice, b?: ModelChoice): boolean =>
  a?.model === b?.model && a?.variant === b?.variant;

/**
 * The model for a user's turn. `sent` is the one that the client named. A TUI names whatever it shows, so that is the
 * user's pick only when the agent would not show it anyway. A pick lasts until the client names another.
 * `once` is a command's own model.
 */
export async function modelForTurn(
  { harness, link }: Site,
  conversation: Conversation,
  { sent, once, configured, fallback }: { sent?: ModelChoice; once?: string; configured?: string; fallback?: string },
): Promise<ModelChoice | undefined> {
  const { agent } = conversation.session;
  const own = (await hostAgent(link, agent))?.model;
  const shown = own ?? (configured === undefined ? undefined : { model: configured });
  if (sent) {
    const isUsual = sent.model === shown?.model && (!sent.variant || sent.variant === shown.variant);
    await remember(link, conversation, { picked: isUsual ? undefined : sent });
  }
  const picked = once === undefined ? memoryOf(conversation).picked : { model: once };
  const session = update(conversation, { model: shown?.model ?? fallback });
  const choice = await harness.team.chooseModel(session, { picked, hostConfigured: shown?.model });
  if (choice) update(conversation, { model: choice.model });
  return choice ?? shown ?? (fallback === undefined ? undefined : { model: fallback });
}

/** The settings that both hosts take as provider options. `api` is the name of the provider's package. */
export function providerOptions({ thinking, reasoningEffort, textVerbosity }: ModelSettings, api = ""): object {
  if (api.includes("anthropic")) return withoutUndefined({ thinking, effort: reasoningEffort });
  if (!/google|gemini/.test(api)) return withoutUndefined({ thinking, reasoningEffort, textVerbosity });
  const thinkingBudget = thinking?.type === "disabled" ? 0 : thinking?.budgetTokens;
  if (thinkingBudget !== undefined) return { thinkingConfig: { thinkingBudget } };
  return reasoningEffort ? { thinkingConfig: { thinkingLevel: reasoningEffort } } : {};
}

export interface Tokens {
  input: number;
  output: number;
  reasoning: number;
  cache: { read: number; write: number };
}

/** The host reports no cost as 0, as for a model whose price it does not know. */
export function usageOf({ input, output, reasoning, cache }: Tokens, cost: number): Usage {
  return { input: input + cache.read + cache.write, output: output + reasoning, cost: cost || undefined };
}
