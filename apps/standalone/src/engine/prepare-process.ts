// pi is written for Node 22.
import "core-js/modules/es.map.group-by.js";
import "core-js/modules/es.promise.with-resolvers.js";
import { setMaxListeners } from "node:events";
import { delimiter, dirname } from "node:path";
import { setFlagsFromString } from "node:v8";
import { registerLazyBedrockProvider } from "@earendil-works/pi-ai/lazy-bedrock-provider";
import { registerLazyOAuthFlows } from "@earendil-works/pi-ai/lazy-oauth";
import {
  applyHttpProxySettings,
  configureHttpDispatcher,
} from "@earendil-works/pi-coding-agent/core/http-dispatcher.js";
import type { SettingsManager } from "@earendil-works/pi-coding-agent/core/settings-manager.js";
import { guardGroup } from "@omo/core/process";
import { rgPath } from "@vscode/ripgrep";

const MAX_LISTENERS = 1000;

/** pi ends running commands as it exits, which a killed process cannot do. The events come from our patch. */
function guardCommands(): void {
  const guards = new Map<number, ReturnType<typeof guardGroup>>();
  process.on("shell-start", (pid: number) => guards.set(pid, guardGroup(pid)));
  process.on("shell-end", (pid: number) => {
    guards.get(pid)?.release();
    guards.delete(pid);
  });
}

/** What pi's own entry point does for the whole process. */
export async function prepareProcess(settings: SettingsManager): Promise<void> {
  // pi has every provider listen to one signal, about which Node 20 would print a warning.
  setMaxListeners(MAX_LISTENERS);
  // Or V8 optimises the HTTP parser's WebAssembly at the first reply, which takes 30 MB and a tenth of a second.
  setFlagsFromString("--wasm-tiering-budget=200000000");
  process.title = "omo";
  process.env.AI_AGENT = "omo";
  // Models reach for `rg` in the shell too.
  process.env.PATH = [process.env.PATH, dirname(rgPath)].filter(Boolean).join(delimiter);
  guardCommands();
  registerLazyOAuthFlows();
  registerLazyBedrockProvider();
  applyHttpProxySettings(settings.getGlobalSettings().httpProxy);
  configureHttpDispatcher(settings.getHttpIdleTimeoutMs());
}
