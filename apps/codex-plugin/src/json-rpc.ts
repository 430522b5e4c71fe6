import type { Readable, Writable } from "node:stream";

/** Codex's protocols are wide and we read little of them, so each reader names the fields that it uses. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type Json = any;

export interface Peer {
  /** An abort withdraws it, and it resolves with nothing. */
  request(method: string, params?: Json, signal?: AbortSignal): Promise<Json>;
  notify(method: string, params?: Json): void;
  closed: Promise<void>;
}

export interface Handlers {
  /** Undefined means that the method is unknown. */
  request?(method: string, params: Json, id: unknown): Promise<Json> | Json;
  notification?(method: string, params: Json): void;
}

/** JSON-RPC, one message a line, which MCP and the app server both speak. The MCP SDK takes 50 ms to load. */
export function connect(input: Readable, output: Writable, handlers: Handlers): Peer {
  const pending = new Map<unknown, { resolve(result: Json): void; reject(error: Error): void }>();
  const closed = new Promise<void>((resolve) => {
    const close = (): void => resolve();
    input.on("end", close).on("close", close).on("error", close);
    output.on("error", close);
  });
  let nextId = 0;

  const send = (message: Json): void => void output.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

  async function answer({ id, method, params }: Json): Promise<void> {
    try {
      const result = await handlers.request?.(method, params ?? {}, id);
      send(result === undefined ? { id, error: { code: -32601, message: `Unknown: ${method}` } } : { id, result });
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      send({ id, error: { code: -32603, message, data: { code } } });
    }
  }

  function receive(message: Json): void {
    const { id, method, params, result, error } = message;
    if (method && id === undefined) handlers.notification?.(method, params ?? {});
    else if (method) void answer(message);
    else if (error) pending.get(id)?.reject(Object.assign(new Error(error.message), { code: error.data?.code }));
    else pending.get(id)?.resolve(result);
    if (!method) pending.delete(id);
  }

  let failure: Error | undefined;
  void closed.then(() => {
    failure = new Error("the connection closed");
    for (const { reject } of pending.values()) reject(failure);
  });
  // Not `readline`, which in newer Nodes also breaks at U+2028, a character that JSON may hold.
  let unfinished = "";
  input.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("{")) receive(JSON.parse(line));
  });
  input.resume();

  return {
    closed,
    notify: (method, params): void => send({ method, params }),
    async request(method, params = {}, signal): Promise<Json> {
      if (failure) throw failure;
      if (signal?.aborted) return undefined;
      const id = ++nextId;
      function withdraw(): void {
        send({ method: "notifications/cancelled", params: { requestId: id } });
        receive({ id });
      }
      signal?.addEventListener("abort", withdraw);
      send({ id, method, params });
      const answered = new Promise((resolve, reject) => pending.set(id, { resolve, reject }));
      return answered.finally(() => signal?.removeEventListener("abort", withdraw));
    },
  };
}
