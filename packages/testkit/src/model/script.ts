import type { Json, ModelRequest } from "./request.ts";

export interface ToolCall {
  tool: string;
  /** A string is the input of a freeform tool. */
  input: Json;
  namespace?: string;
  /** Already in the host's own terms, so the driver leaves it alone. */
  native?: boolean;
}

export interface Reply {
  text?: string;
  calls?: ToolCall[];
  /** A signed thinking block before the rest, in the Anthropic format. */
  thinking?: string;
  /** Answers with this HTTP error. */
  error?: { status: number; message: string; headers?: Record<string, string> };
  /** The stream pauses after the text until this resolves. */
  until?: Promise<unknown>;
  /** The connection breaks after the text. */
  cut?: boolean;
  usage?: { input: number; output: number };
}

/** A string is a final answer. A function may wait, which holds back the first byte. */
export type Step = string | Reply | ((request: ModelRequest) => Step | Promise<Step>);

/**
 * Steps by conversation, one for each request. A conversation whose first prompt holds `[[name]]` or `[[name:id]]`
 * follows the steps of `name`, and any other those of `main`. A function answers every request. Past the end of a list,
 * an error repeats, as hosts retry; otherwise the model says "Done.".
 */
export type Script = Readonly<Record<string, readonly Step[] | Extract<Step, (request: ModelRequest) => unknown>>>;

/** An omo tool, or any other by the name that the host gives it. */
export const call = (tool: string, input: Json = {}): Reply => ({ calls: [{ tool, input }] });

/** A call that no driver translates. */
export const native = (tool: string, input: Json, namespace?: string): Reply => ({
  calls: [{ tool, input, namespace, native: true }],
});

export const read = (path: string, range?: { offset?: number; limit?: number }): Reply =>
  call("read", { path, ...range });
export const shell = (command: string): Reply => call("shell", { command });
export const grep = (pattern: string, path = "."): Reply => call("grep", { pattern, path });

/** With the host's own tool, which is its patch tool where it has no other. */
export const write = (path: string, content: string): Reply => call("write", { path, content });

/** Replaces whole lines with the host's own tool, which is its patch tool where it has no other. */
export const edit = (path: string, oldText: string, newText: string): Reply => call("edit", { path, oldText, newText });

/** Starts a child that follows the steps of `conversation`. */
export const delegate = (conversation: string, input: Record<string, unknown>): Reply =>
  call("delegate_task", { ...input, prompt: `${input.prompt ?? "Do your part."} [[${conversation}]]` });

/** Several calls, or text and calls, in one reply. */
export function together(...replies: (Reply | string)[]): Reply {
  const text = replies.filter((reply) => typeof reply === "string").join("\n");
  return { text, calls: replies.flatMap((reply) => (typeof reply === "string" ? [] : (reply.calls ?? []))) };
}

export const fail = (status: number, message = "scripted failure", headers?: Record<string, string>): Reply => ({
  error: { status, message, headers },
});

export const cut = (text = "Half an ans"): Reply => ({ text, cut: true });

/** Streams the text, then nothing more until the promise resolves, which by default is never. */
export const stall = (text = "", until: Promise<unknown> = new Promise(() => {})): Reply => ({ text, until });

/** The `LINE#ID` of the last line in a tool's output that holds `text`. */
export function anchorOf(output: string, text: string): string {
  const lines = output.split("\n").filter((line) => line.includes(text));
  const anchor = lines.flatMap((line) => /^\W*(\d+#\w+)/.exec(line)?.[1] ?? []).at(-1);
  if (!anchor) throw new Error(`No anchored line holds ${JSON.stringify(text)} in:\n${output}`);
  return anchor;
}

/** Returns the function that gives each request its reply. */
export function follow(script: Script): (request: ModelRequest) => Promise<Reply> {
  const cursors = new Map<string, { next: number; last?: Reply }>();
  return async (request) => {
    const steps = script[request.conversation.replace(/:.*/, "")] ?? [];
    const cursor = cursors.get(request.conversation) ?? { next: 0 };
    cursors.set(request.conversation, cursor);
    let step = typeof steps === "function" ? steps : steps[cursor.next++];
    step ??= cursor.last?.error ? cursor.last : "Done.";
    while (typeof step === "function") step = await step(request);
    cursor.last = typeof step === "string" ? { text: step } : step;
    return cursor.last;
  };
}
