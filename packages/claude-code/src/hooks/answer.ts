import { isRecord } from "@omo/config";
import type { Ran } from "@omo/core/process";
import { type Fields, fieldsOf } from "../json-files.ts";
import type { HookEvent } from "./definitions.ts";

/** What one hook said. A hook's "allow" has no field, since it never loosens a permission. */
export interface Answer {
  /** The reason. */
  block?: string;
  ask?: string;
  /** From `continue: false`, for the user. */
  halt?: string;
  /** For the model. */
  context?: string;
  /** For the user. */
  message?: string;
  updatedInput?: Fields;
  updatedOutput?: unknown;
}

const MAX_TEXT = 10_000;
const PLAIN_IS_CONTEXT: readonly HookEvent[] = ["SessionStart", "UserPromptSubmit"];

export function textOf(value: unknown): string | undefined {
  const text = typeof value === "string" ? value.trim() : "";
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}\n[Cut at ${MAX_TEXT} characters]` : text || undefined;
}

export function parsed(text: string): Fields | undefined {
  try {
    const value = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function fromJson(event: HookEvent, output: Fields): Answer {
  const specific = fieldsOf(output.hookSpecificOutput);
  const decision = event === "PreToolUse" ? specific.permissionDecision : undefined;
  const reason = textOf(specific.permissionDecisionReason) ?? textOf(output.reason);
  const blocks = decision === "deny" || output.decision === "block" || output.decision === "deny";
  // Nothing could resume a deferred call, so the user decides.
  const asks = decision === "ask" || decision === "defer";
  return {
    block: blocks ? (reason ?? `A ${event} hook blocked this.`) : undefined,
    ask: asks ? (reason ?? "A hook wants this call confirmed.") : undefined,
    halt: output.continue === false ? (textOf(output.stopReason) ?? `A ${event} hook stopped the agent.`) : undefined,
    context: textOf(specific.additionalContext),
    message: textOf(output.systemMessage),
    updatedInput: isRecord(specific.updatedInput) ? specific.updatedInput : undefined,
    updatedOutput: specific.updatedToolOutput ?? specific.updatedMCPToolOutput,
  };
}

/** Throws for a hook that failed, which blocks nothing. */
export function readAnswer(event: HookEvent, { code, stdout, stderr }: Ran): Answer {
  if (code === 2) {
    return { block: textOf(stderr) ?? fromJson(event, { ...parsed(stdout), decision: "block" }).block };
  }
  const lastError = stderr.trim().split("\n").at(-1)?.slice(0, 300);
  if (code !== 0)
    throw new Error([code === null ? "it was killed" : `exit code ${code}`, lastError].filter(Boolean).join(": "));
  const text = stdout.trim();
  const whole = parsed(text);
  if (whole) return fromJson(event, whole);
  // A script's stray lines of output must not cost it its decision.
  const last = parsed(text.slice(text.lastIndexOf("\n{") + 1));
  if (last?.hookSpecificOutput || last?.decision || last?.continue === false) return fromJson(event, last);
  if (PLAIN_IS_CONTEXT.includes(event)) return { context: textOf(text) };
  if (text.startsWith("{") && /"(?:decision|hookSpecificOutput|continue)"/.test(text)) {
    throw new Error("its output is not valid JSON");
  }
  return {};
}

export const paragraphs = (texts: readonly (string | undefined)[]): string | undefined =>
  [...new Set(texts)].filter(Boolean).join("\n\n") || undefined;

/** Of several updates, that of the hook which is defined last counts. */
export function joinAnswers(answers: readonly Answer[]): Answer {
  const all = (key: "block" | "ask" | "halt" | "context"): string | undefined =>
    paragraphs(answers.map((answer) => answer[key]));
  return {
    block: all("block"),
    ask: all("ask"),
    halt: all("halt"),
    context: all("context"),
    updatedInput: answers.findLast(({ updatedInput }) => updatedInput)?.updatedInput,
    updatedOutput: answers.findLast(({ updatedOutput }) => updatedOutput != null)?.updatedOutput,
  };
}
