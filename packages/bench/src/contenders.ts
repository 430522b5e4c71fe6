import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type HostName,
  type HostOptions,
  hosts,
  installed,
  installHosts,
  openHost,
  type RealHost,
  type Tree,
} from "@omo/testkit";
import { fetchForCodex, installOnCodex } from "./peer-on-codex.ts";

const PEER_VERSIONS = { "oh-my-openagent": "4.19.4", "oh-my-opencode-slim": "2.2.24" };

export type Peer = keyof typeof PEER_VERSIONS;
export const PEERS = Object.keys(PEER_VERSIONS) as Peer[];
export const installPeer = (peer: Peer): Promise<string> => installed(peer, PEER_VERSIONS[peer]);
export const folderOf = async (peer: Peer): Promise<string> => join(await installPeer(peer), peer);

/** What runs on a host. */
export type Contender = "bare" | "omo" | "omo with hashline_edit" | Peer;

const OMO: Contender[] = ["omo", "omo with hashline_edit"];

/** oh-my-openagent does not load on OpenCode 2, and oh-my-opencode-slim has no Codex edition. */
const FIELD: Record<HostName, Contender[]> = {
  opencode1: ["bare", ...OMO, "oh-my-openagent", "oh-my-opencode-slim"],
  opencode2: ["bare", ...OMO, "oh-my-opencode-slim"],
  codex: ["bare", ...OMO, "oh-my-openagent"],
  "codex-code-mode": ["bare", ...OMO, "oh-my-openagent"],
  standalone: OMO,
};

export const isPeer = (contender: Contender): contender is Peer => contender in PEER_VERSIONS;

export const contendersOn = (host: HostName, peers: boolean): Contender[] =>
  FIELD[host].filter((contender) => peers || !isPeer(contender));

/** No telemetry, no updates, and no sweep for processes. */
const PEER_ENV = {
  OMO_DISABLE_POSTHOG: "1",
  OMO_CODEX_DISABLE_POSTHOG: "1",
  OMO_SEND_ANONYMOUS_TELEMETRY: "0",
  OMO_CODEX_SEND_ANONYMOUS_TELEMETRY: "0",
  OMO_CODEX_AUTO_UPDATE_DISABLED: "1",
  LAZYCODEX_AUTO_UPDATE_DISABLED: "1",
  OMO_DISABLE_PROCESS_CLEANUP: "1",
};
/** oh-my-openagent drops its orchestrator for a model that it does not know. */
const MODEL = "claude-opus-4-7";
const REMOTE_SERVERS = ["websearch", "context7", "grep_app"];

/** Fetches the hosts and peers, while there is a network. */
export async function installContenders(): Promise<void> {
  await installHosts();
  for (const peer of PEERS) await installPeer(peer);
  if (hosts("codex", "codex-code-mode").length > 0) fetchForCodex(await folderOf("oh-my-openagent"));
}

async function openPeer(name: HostName, peer: Peer, given: HostOptions): Promise<RealHost> {
  const folder = await folderOf(peer);
  const options = { ...given, bare: true, env: { ...PEER_ENV, ...given.env } };
  if (name.startsWith("codex")) {
    const host = await openHost(name, options);
    await installOnCodex(host, folder);
    return host;
  }
  // Once it has cached the list of providers, it drops an agent that has no model at one that it knows.
  const model = `local/${MODEL}`;
  const agents = { sisyphus: { model }, explore: { model } };
  const settings: Tree =
    peer === "oh-my-openagent"
      ? { ".omo/omo.jsonc": { "[opencode]": { auto_update: false, disabled_mcps: REMOTE_SERVERS, agents } } }
      : {
          ".config/opencode/oh-my-opencode-slim.json": {
            autoUpdate: false,
            disabled_mcps: [...REMOTE_SERVERS, "gh_grep"],
          },
        };
  const hostConfig = { ...given.hostConfig, plugin: [pathToFileURL(folder).href] };
  return openHost(name, { ...options, hostConfig, home: { ...settings, ...given.home } });
}

async function openOmo(name: HostName, options: HostOptions): Promise<RealHost> {
  const host = await openHost(name, { ...options, config: { auto_update: false, ...options.config } });
  for (const server of REMOTE_SERVERS) host.env[`OMO_MCP_URL_${server.toUpperCase()}`] = `${host.model.url}/mcp`;
  return host;
}

export function openContender(name: HostName, contender: Contender, given: HostOptions = {}): Promise<RealHost> {
  const options = name.startsWith("codex") ? given : { models: [MODEL], ...given };
  if (isPeer(contender)) return openPeer(name, contender, options);
  if (contender === "bare") return openHost(name, { ...options, bare: true });
  const config = contender === "omo with hashline_edit" ? { ...given.config, hashline_edit: true } : given.config;
  return openOmo(name, { ...options, config });
}
