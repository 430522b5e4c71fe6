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
}

const serverInfo = { name: SERVER_NAME, version: manifest.version };
/** With this key declared, Codex sends the caller's sandbox with every call. */
const capabilities = { tools: {}, logging: {}, experimental: { "codex/sandbox-state-meta": {} } };
const uncached = { ttlMs: 0, cacheScope: "private" };

/** Codex shares one process among a folder's threads when it answers `server/discover`, as MCP 2026-07-28 does. */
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
    "server/discover": () => ({
      supportedVersions: ["2026-07-28"],
      capabilities,
      ...uncached,
      _meta: { "io.modelcontextprotocol/serverInfo": serverInfo },
    }),
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities, serverInfo }),
    ping: () => ({}),
    "resources/list": () => ({ resources: [], ...uncached }),
    "resources/templates/list": () => ({ resourceTemplates: [], ...uncached }),
    "tools/list": async () => ({ tools: await tools.list(), ...uncached }),
    "tools/call": call,
  };

  const { closed, notify } = connect(input, output, {
    async request(method, params, id): Promise<Json> {
      if (method.startsWith("tools/")) greeted();
      const result = await methods[method]?.(params, id);
      return result && { resultType: "complete", ...result };
    },
    notification(method, params): void {
      if (method === "notifications/cancelled") running.get(params.requestId)?.abort();
    },
  });
  const log = (data: string): void =>
    void handshake.then(() => notify("notifications/message", { level: "error", logger: SERVER_NAME, data }));
  return { closed, log };
}
