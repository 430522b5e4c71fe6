import { serveMcp } from "./mcp.ts";
import { bundleFolder } from "./places.ts";

const SHUTDOWN_LIMIT_MS = 3000;

// Codex's handshake goes on while the rest loads.
const loading = import("./plugin.ts")
  .then(({ createPlugin }) => createPlugin(process.cwd(), peer))
  .catch(async (error) => {
    const { cannotStart } = await import("./way-back.ts");
    throw new Error(cannotStart(error.message, bundleFolder()));
  });
const peer = serveMcp(process.stdin, process.stdout, {
  list: async () => (await loading).list(),
  call: async (call) => (await loading).call(call),
});
// A failed start is reported by every request, and Codex then opens no conversation.
loading.catch(report);
// Codex never restarts a server, and refuses every tool call without the guard hook.
process.on("uncaughtException", report);

function report(error: unknown): void {
  peer.log(error instanceof Error ? error.message : String(error));
}

async function shutDown(): Promise<void> {
  setTimeout(() => process.exit(), SHUTDOWN_LIMIT_MS);
  await loading.then((plugin) => plugin.dispose()).finally(() => process.exit());
}

const terminated = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGHUP", resolve));
// Ctrl-C is for Codex, which then reports the interrupt to us.
process.on("SIGINT", () => {});
void Promise.race([peer.closed, terminated]).then(shutDown);
