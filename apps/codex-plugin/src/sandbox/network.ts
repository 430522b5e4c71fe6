import { join } from "node:path";
import { effectiveConfig, readCodexConfig } from "../codex-config.ts";
import type { Json } from "../json-rpc.ts";
import { configFolders } from "../places.ts";
import type { Sandbox } from "./state.ts";

function turnsProxyOn({ features, experimental_network: required }: Json): boolean {
  const setting = features?.network_proxy;
  return setting === true || setting?.enabled === true || required !== undefined;
}

/** Whether Codex may be holding commands to a list of domains, which the sandbox that it reports does not show. */
export function limitsDomains(cwd: string): boolean {
  const files = configFolders(cwd).flatMap((folder) => [
    join(folder, "config.toml"),
    join(folder, "requirements.toml"),
  ]);
  try {
    return [effectiveConfig(), ...files.map(readCodexConfig)].some(turnsProxyOn);
  } catch {
    return true;
  }
}

export function offline(sandbox: Sandbox): Sandbox {
  const profile = { ...sandbox.profile, network: "restricted" as const };
  return { ...sandbox, profile, json: JSON.stringify({ ...JSON.parse(sandbox.json), permissionProfile: profile }) };
}
