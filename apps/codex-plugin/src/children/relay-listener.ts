import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { SERVER_SETTINGS } from "../hook-table.ts";
import type { Json } from "../json-rpc.ts";
import { type McpTools, serveMcp } from "../mcp.ts";
import { bundleFolder } from "../places.ts";

/** What `relay.js` does, without the 35 ms and 45 MB that Node would take for each child. */
const RELAY =
  'exec 3<>"/dev/tcp/127.0.0.1/$OMO_RELAY_PORT" 4<&0 || exit; printf %s "$OMO_RELAY_SECRET" >&3; cat <&4 >&3 & exec cat <&3';

export interface RelayListener {
  /** The `mcp_servers` entry that reaches it. */
  entry: Json;
  close(): void;
}

/**
 * Serves our tools and hooks to children.
 * A call states its own sandbox, so only a connection that opens with the secret is heard.
 */
export async function listenForRelays(tools: McpTools): Promise<RelayListener> {
  const secret = Buffer.from(randomBytes(24).toString("hex"));

  function admit(socket: Socket): void {
    const offered: Buffer | null = socket.read(secret.length);
    if (!offered) socket.once("readable", () => admit(socket));
    else if (offered.length === secret.length && timingSafeEqual(offered, secret)) serve(socket);
    else socket.destroy();
  }

  function serve(socket: Socket): void {
    serveMcp(socket, socket, tools);
    // bash cannot turn Nagle's algorithm off, so after a message without an answer the next would wait 40 ms for an ACK.
    // A space, which JSON skips, carries it at once.
    socket.on("data", () => socket.write(" "));
  }

  const server = createServer({ noDelay: true }, (socket) => admit(socket.on("error", () => socket.destroy())));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const entry = {
    ...SERVER_SETTINGS,
    ...(process.platform === "win32"
      ? { command: process.execPath, args: [join(bundleFolder(), "relay.js")] }
      : { command: "bash", args: ["--norc", "-c", RELAY] }),
    cwd: bundleFolder(),
    env: { OMO_RELAY_PORT: `${(server.address() as AddressInfo).port}`, OMO_RELAY_SECRET: secret.toString() },
  };
  return { entry, close: (): void => void server.close() };
}
