import type { Ending, ModelChoice, ModelError, RequestPlan } from "@omo/core";
import type { AssistantMessage, HostError, Message } from "./api.ts";
import { callMade, type Delegations } from "./drawing.ts";

/** OpenCode 1 never says how a turn ended, so its events are collected here. */
export interface Turn {
  /** A turn began whose end is still to be reported. */
  open?: boolean;
  busy?: boolean;
  /** Drops the request of the latest step. */
  step: AbortController;
  /** The message that the host is making of one of omo's commands. */
  command?: string;
  trigger?: "auto" | "manual";
  /** To be added to the summary that is being written. */
  keep?: string;
  last?: Ending["why"];
  /** The stop was reported while the turn was held. */
  reported?: boolean;
  /** Fires when the session goes idle, which ends a hold or a question that outlived its turn. */
  ended: AbortController;
  /** The parts of host tools that failed since the last step. */
  failed: Set<string>;
  delegations: Delegations;
  /** Of the latest step. */
  model?: ModelChoice;
  compacting?: boolean;
  /** The next request repeats the step. */
  retry?: boolean;
  plan?: RequestPlan;
  message?: AssistantMessage;
  error?: HostError;
  refused?: boolean;
  /** The text parts of the latest reply. */
  texts: Map<string, string>;
}

export const newTurn = (): Turn => ({
  step: new AbortController(),
  texts: new Map(),
  failed: new Set(),
  delegations: new Map(),
  ended: new AbortController(),
});

const isAbort = (error: HostError): boolean => error.name === "MessageAbortedError";

function modelError({ name, data }: HostError): ModelError {
  return { message: data?.message ?? name, status: data?.statusCode };
}

const replyOf = (texts: Iterable<string>): Ending => ({ why: "done", reply: [...texts].join("\n").trim() });
const failure = (error: HostError): Ending =>
  isAbort(error) ? { why: "aborted" } : { why: "error", error: modelError(error) };
const refusal = (message: string): Ending => ({ why: "error", error: { message } });

export function endingOfTurn({ error, message, refused, texts }: Turn): Ending {
  const cause = error ?? message?.error;
  if (cause) return failure(cause);
  if (refused) return refusal("The user refused a tool call.");
  // An interrupt between two steps leaves no error behind.
  return message?.finish && message.finish !== "tool-calls" ? replyOf(texts.values()) : { why: "aborted" };
}

export function endingOfMessage({ info, parts }: Message<AssistantMessage>): Ending {
  if (info.error) return failure(info.error);
  const tools = parts.filter((part) => part.type === "tool");
  const refused = tools.findLast(({ state }) => state.error);
  if (refused) return refusal(`It stopped at ${callMade(refused).tool}: ${refused.state.error}`);
  if (!info.finish || tools.length > 0) return { why: "aborted" };
  return replyOf(parts.filter((part) => part.type === "text").map(({ text }) => text));
}
