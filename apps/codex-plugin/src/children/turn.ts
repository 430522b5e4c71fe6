import { relative } from "node:path";
import { type Ending, type Harness, isInside, type ModelError, type Question, type Session } from "@omo/core";
import type { Json } from "../json-rpc.ts";
import { withCommand } from "../own-command.ts";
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
  const advice =
    /environment variable/i.test(message) && withCommand("Run `omo install` again to pass it on to children.");
  return {
    message: [message, additionalDetails, advice].filter(Boolean).join(" "),
    status: typeof info === "string" ? STATUS_BY_NAME[info] : (detail?.httpStatusCode ?? undefined),
  };
}

/** A request to approve a patch names only the item that holds it. What is at stake comes first, where it is not cut. */
function questionOf({ command, cwd, reason }: Json, changes: Json[], session: Session): Question {
  const place = cwd && cwd !== session.cwd ? ` in ${cwd}` : "";
  const paths = changes.flatMap(({ path, kind }) => [path, kind.move_path ?? []].flat());
  const what = command
    ? `Run \`${command}\`${place}`
    : `Change ${paths.map((path) => (isInside(path, session.cwd) ? relative(session.cwd, path) : path)).join(", ")}`;
  return { ask: [`Leave the sandbox if need be? ${what}`, reason].filter(Boolean).join("\n") };
}

export interface TurnOptions {
  approves(question: Question): Promise<boolean>;
  engine: Engine;
  harness: Pick<Harness, "emit" | "onModelError">;
  session: Session;
  signal: AbortSignal;
}

/** Runs one turn of a child's thread, and reports what the app server streams as session events. */
export async function runTurn(params: Json, options: TurnOptions): Promise<Ending> {
  const { engine, harness, session, signal, approves } = options;
  const { threadId } = params;
  const emit = (event: Parameters<Harness["emit"]>[0]): void => harness.emit(event, session);
  const patches = new Map<string, Json[]>();
  let reply = "";
  let reported: Promise<unknown> = Promise.resolve();
  let finish: (turn: Json) => void = () => {};
  const finished = new Promise<Json>((resolve) => (finish = resolve));

  const toolOf = (item: Json): string | undefined => item.tool ?? TOOL_ITEMS[item.type];
  const on: Record<string, (params: Json) => void> = {
    "item/agentMessage/delta": ({ delta }) => emit({ type: "output", text: delta }),
    "item/started": ({ item }) => {
      const tool = toolOf(item);
      if (item.changes) patches.set(item.id, item.changes);
      if (item.type !== "userMessage") emit({ type: "output" });
      if (tool)
        emit({ type: "tool-start", id: item.id, tool, timeoutMs: item.type === "sleep" ? item.durationMs : undefined });
    },
    "item/completed": ({ item }) => {
      patches.delete(item.id);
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

  engine.listeners.set(threadId, {
    notification(method, details): void {
      if (on[method]) on[method](details);
      else if (/delta$/i.test(method)) emit({ type: "output" });
      if (method === "closed") finish({ error: { message: "Codex's app server ended unexpectedly." } });
    },
    approves: async (request) =>
      (request.command || patches.has(request.itemId)) &&
      approves(questionOf(request, patches.get(request.itemId) ?? [], session)),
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
