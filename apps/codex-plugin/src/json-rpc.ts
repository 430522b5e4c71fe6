import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

/** Codex's protocols are wide and we read little of them, so each reader names the fields that it uses. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type Json = any;

export interface Peer {
  request(method: string, params?: Json): Promise<Json>;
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
  const lines = createInterface({ input });
  const closed = new Promise<void>((resolve) => lines.on("close", resolve));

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
  output.on("error", () => lines.close());
  lines.on("error", () => lines.close());
  lines.on("line", (line) => line.startsWith("{") && receive(JSON.parse(line)));

  return {
    closed,
    notify: (method, params): void => send({ method, params }),
    request: (method, params = {}) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        pending.set(++nextId, { resolve, reject });
        send({ id: nextId, method, params });
      }),
  };
}
