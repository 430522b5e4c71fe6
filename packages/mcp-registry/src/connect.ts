import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { errorMessage } from "@omo/core";
import type { Endpoint } from "./server.ts";
import { type ProcessTransport, processTransport } from "./stdio.ts";

const MAX_PAGES = 1000;
/** How a server that speaks only SSE answers a POST. */
const NOT_STREAMABLE = [400, 404, 405];

export interface Link {
  /** Rejects when the server does not finish its handshake. */
  ready: Promise<Client>;
  postMortem?: ProcessTransport["postMortem"];
  close(): Promise<void>;
}

/** Starts connecting. This file and the SDK load only when a server is first used. */
export function connect(
  endpoint: Endpoint,
  { cwd, timeoutMs, onClose }: { cwd: string; timeoutMs: number; onClose(): void },
): Link {
  let current: Transport | undefined;
  let closed = false;

  async function shakeHands(transport: Transport, mode: "auto" | "legacy" = "legacy"): Promise<Client> {
    current = transport;
    const client = new Client({ name: "omo", version: "1" }, { listMaxPages: MAX_PAGES, versionNegotiation: { mode } });
    await client.connect(transport, { timeout: timeoutMs });
    client.onclose = onClose;
    return client;
  }

  async function close(): Promise<void> {
    if (closed) return;
    closed = true;
    await current?.close();
  }

  if (endpoint.transport === "stdio") {
    const { command, args, env } = endpoint;
    const folder = resolve(cwd, endpoint.cwd ?? ".");
    if (!existsSync(folder)) throw new Error(`its folder ${folder} does not exist`);
    const transport = processTransport([command, ...args], { cwd: folder, env });
    return { ready: shakeHands(transport), postMortem: transport.postMortem, close };
  }

  if (!/^https?:\/\//i.test(endpoint.url) || !URL.canParse(endpoint.url))
    throw new Error("its `url` is not an HTTP address");
  const url = new URL(endpoint.url);
  const options = { requestInit: { headers: endpoint.headers } };
  const bySse = (): Promise<Client> => shakeHands(new SSEClientTransport(url, options));
  if (endpoint.transport === "sse") return { ready: bySse(), close };
  const ready = shakeHands(new StreamableHTTPClientTransport(url, options), "auto").catch((error) => {
    if (closed || !endpoint.guessed || !NOT_STREAMABLE.includes(statusOf(error) ?? 0)) throw error;
    return bySse();
  });
  return { ready, close };
}

export function statusOf(error: unknown): number | undefined {
  const { status, data, code } = Object(error);
  const found = [status, data?.status, code].find((value) => typeof value === "number" && value >= 300 && value < 600);
  return found ?? (/unauthorized/i.test(errorMessage(error)) ? 401 : undefined);
}
