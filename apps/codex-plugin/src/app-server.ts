import type { ProcessOptions } from "@omo/core/process";
import manifest from "../package.json" with { type: "json" };
import type { Handlers } from "./json-rpc.ts";
import { type Subprocess, startSubprocess } from "./subprocess.ts";

/** Starts `codex app-server`, the interface through which other programs run threads and edit Codex's config. */
export async function startAppServer(
  codex: readonly [string, ...string[]],
  options: ProcessOptions,
  handlers?: Handlers,
): Promise<Subprocess> {
  const server = startSubprocess([...codex, "app-server"], options, handlers);
  await server.request("initialize", {
    clientInfo: { name: "omo", version: manifest.version },
    capabilities: { experimentalApi: true },
  });
  server.notify("initialized");
  return server;
}
