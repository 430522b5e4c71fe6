import type { Readable, Writable } from "node:stream";
import manifest from "../package.json" with { type: "json" };
import { connect, type Json, type Peer } from "./json-rpc.ts";
import { SERVER_NAME } from "./places.ts";

export interface McpCall {
  name: string;
  input: Json;
  meta: Json;
  signal: AbortSignal;
}

export interface McpTools {
  list(): Promise<Json[]>;
  call(call: McpCall): Promise<{ text: string; failed?: boolean }>;
}

export interface McpServer extends Pick<Peer, "closed"> {
  /** As an error, the only level that `codex exec` prints. */
  log(message: string): void;
  /** Shows the user a dialog. Undefined when it is dismissed. */
  choose(message: string, choices: readonly string[], signal: AbortSignal): Promise<string | undefined>;
}

const serverInfo = { name: SERVER_NAME, version: manifest.version };
/** With this key declared, Codex sends the caller's sandbox with every call. */
const capabilities = { tools: {}, logging: {}, experimental: { "codex/sandbox-state-meta": {} } };

/** It leaves `server/discover` unanswered: Codex would share the process among threads, and decline its questions. */
export function serveMcp(input: Readable, output: Writable, tools: McpTools): McpServer {
  const running = new Map<unknown, AbortController>();
  let greeted = (): void => {};
  const handshake = new Promise<void>((resolve) => (greeted = resolve));

  async function call(params: Json, id: unknown): Promise<Json> {
    const controller = new AbortController();
    running.set(id, controller);
    const { text, failed } = await tools
      .call({ name: params.name, input: params.arguments ?? {}, meta: params._meta ?? {}, signal: controller.signal })
      .catch((error: Error) => ({ text: `omo: ${error.message}`, failed: true }))
      .finally(() => running.delete(id));
    return { content: [{ type: "text", text }], isError: failed === true };
  }

  const methods: Record<string, (params: Json, id: unknown) => Json> = {
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities, serverInfo }),
    ping: () => ({}),
    "resources/list": () => ({ resources: [] }),
    "resources/templates/list": () => ({ resourceTemplates: [] }),
    "tools/list": async () => ({ tools: await tools.list() }),
    "tools/call": call,
  };

  const { closed, notify, request } = connect(input, output, {
    async request(method, params, id): Promise<Json> {
      if (method.startsWith("tools/")) greeted();
      return methods[method]?.(params, id);
    },
    notification(method, params): void {
      if (method === "notifications/cancelled") running.get(params.requestId)?.abort();
    },
  });
  const log = (data: string): void =>
    void handshake.then(() => notify("notifications/message", { level: "error", logger: SERVER_NAME, data }));
  const choose: McpServer["choose"] = async (message, choices, signal) => {
    // A form without fields would look better, but with full access Codex accepts one unseen.
    const answer = { type: "string", title: "Your answer", enum: choices };
    const requestedSchema = { type: "object", properties: { answer }, required: ["answer"] };
    const result = await request("elicitation/create", { message, requestedSchema }, signal);
    return result?.action === "accept" ? result.content?.answer : undefined;
  };
  return { closed, log, choose };
}
