import type { Ending, Harness, ModelError, Session } from "@omo/core";
import type { Json } from "../json-rpc.ts";
import type { Engine } from "./engine.ts";

const TOOL_ITEMS: Record<string, string> = {
  commandExecution: "bash",
  fileChange: "patch",
  webSearch: "websearch",
  imageView: "view_image",
  sleep: "sleep",
};
const STATUS_BY_NAME: Record<string, number> = {
  badRequest: 400,
  unauthorized: 401,
  modelNotFound: 404,
  rateLimitExceeded: 429,
  usageLimitExceeded: 429,
  internalServerError: 500,
  serverOverloaded: 503,
};

function modelError({ message, codexErrorInfo: info, additionalDetails }: Json): ModelError {
  const [detail]: Json[] = typeof info === "object" ? Object.values(info ?? {}) : [];
  const advice = /environment variable/i.test(message) && "Run `omo-codex install` again to pass it on to children.";
  return {
    message: [message, additionalDetails, advice].filter(Boolean).join(" "),
    status: typeof info === "string" ? STATUS_BY_NAME[info] : (detail?.httpStatusCode ?? undefined),
  };
}

export interface TurnOptions {
  engine: Engine;
  harness: Pick<Harness, "emit" | "onModelError">;
  session: Session;
  signal: AbortSignal;
}

/** Runs one turn of a child's thread, and reports what the app server streams as session events. */
export async function runTurn(params: Json, { engine, harness, session, signal }: TurnOptions): Promise<Ending> {
  const { threadId } = params;
  const emit = (event: Parameters<Harness["emit"]>[0]): void => harness.emit(event, session);
  let reply = "";
  let reported: Promise<unknown> = Promise.resolve();
  let finish: (turn: Json) => void = () => {};
  const finished = new Promise<Json>((resolve) => (finish = resolve));

  const toolOf = (item: Json): string | undefined => item.tool ?? TOOL_ITEMS[item.type];
  const on: Record<string, (params: Json) => void> = {
    "item/agentMessage/delta": ({ delta }) => emit({ type: "output", text: delta }),
    "item/started": ({ item }) => {
      const tool = toolOf(item);
      if (item.type !== "userMessage") emit({ type: "output" });
      if (tool)
        emit({ type: "tool-start", id: item.id, tool, timeoutMs: item.type === "sleep" ? item.durationMs : undefined });
    },
    "item/completed": ({ item }) => {
      if (toolOf(item)) emit({ type: "tool-end", id: item.id });
      if (item.type === "agentMessage") reply = item.text;
    },
    "thread/tokenUsage/updated": ({ tokenUsage: { last } }) =>
      emit({ type: "usage", usage: { input: last.inputTokens, output: last.outputTokens } }),
    error: ({ error }) => {
      reported = reported.then(() => harness.onModelError(modelError(error), session));
    },
    "turn/completed": ({ turn }) => finish(turn),
  };

  engine.listeners.set(threadId, (method, details) => {
    if (on[method]) on[method](details);
    else if (/delta$/i.test(method)) emit({ type: "output" });
    if (method === "closed") finish({ error: { message: "Codex's app server ended unexpectedly." } });
  });
  let interrupt = (): void => {};
  try {
    const { turn: started } = await engine.request("turn/start", params);
    // It fails when the turn has just ended, which is as good.
    interrupt = () => void engine.request("turn/interrupt", { threadId, turnId: started.id }).catch(() => {});
    signal.addEventListener("abort", interrupt);
    if (signal.aborted) interrupt();
    const turn = await finished;
    await reported;
    if (signal.aborted || turn.status === "interrupted") return { why: "aborted" };
    return turn.error ? { why: "error", error: modelError(turn.error) } : { why: "done", reply };
  } finally {
    signal.removeEventListener("abort", interrupt);
    engine.listeners.delete(threadId);
  }
}
