import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type HostName,
  type HostOptions,
  installed,
  type Json,
  openHost,
  type RealHost,
  startProcess,
  type Tree,
} from "@omo/testkit";
import { parse, stringify } from "smol-toml";

const PEER_VERSIONS = { "oh-my-openagent": "4.19.4", "oh-my-opencode-slim": "2.2.24" };

export type Peer = keyof typeof PEER_VERSIONS;
export const PEERS = Object.keys(PEER_VERSIONS) as Peer[];
export const installPeer = (peer: Peer): Promise<string> => installed(peer, PEER_VERSIONS[peer]);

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
const REMOTE_SERVERS = ["websearch", "context7", "grep_app"];

async function installOnCodex(host: RealHost, folder: string): Promise<void> {
  const flags = ["install", "--no-tui", "--platform=codex", "--no-codex-autonomous"];
  const installer = startProcess([process.execPath, join(folder, "bin/oh-my-opencode.js"), ...flags], {
    cwd: host.project.root,
    env: host.env,
  });
  const { code, stdout, stderr } = await installer.exited;
  if (code !== 0) throw new Error(`The installer of oh-my-openagent failed:\n${stdout}${stderr}`);
  // Codex runs no hook of a plugin that holds a link, and the installer leaves some.
  for (const entry of readdirSync(host.home.path(".codex/plugins/cache"), { recursive: true, withFileTypes: true })) {
    if (entry.isSymbolicLink()) rmSync(join(entry.parentPath, entry.name), { force: true });
  }
  const config = parse(host.home.read(".codex/config.toml"));
  for (const plugin of Object.values<Json>(config.plugins as object)) {
    for (const name of ["context7", "grep_app"])
      plugin.mcp_servers = { ...plugin.mcp_servers, [name]: { enabled: false } };
  }
  host.home.write({ ".codex/config.toml": stringify(config) });
}

async function openPeer(name: HostName, peer: Peer, given: HostOptions): Promise<RealHost> {
  const folder = join(await installPeer(peer), peer);
  const options = { ...given, bare: true, env: { ...PEER_ENV, ...given.env } };
  if (name.startsWith("codex")) {
    const host = await openHost(name, options);
    await installOnCodex(host, folder);
    return host;
  }
  const settings: Tree =
    peer === "oh-my-openagent"
      ? { ".omo/omo.jsonc": { "[opencode]": { auto_update: false, disabled_mcps: REMOTE_SERVERS } } }
      : {
          ".config/opencode/oh-my-opencode-slim.json": {
            autoUpdate: false,
            disabled_mcps: [...REMOTE_SERVERS, "gh_grep"],
          },
        };
  const hostConfig = { ...given.hostConfig, plugin: [pathToFileURL(folder).href] };
  return openHost(name, { ...options, hostConfig, home: { ...settings, ...given.home } });
}

export function openContender(name: HostName, contender: Contender, given: HostOptions = {}): Promise<RealHost> {
  // oh-my-openagent drops its orchestrator for a model that it does not know.
  const options = name.startsWith("codex") ? given : { models: ["claude-opus-4-7"], ...given };
  if (isPeer(contender)) return openPeer(name, contender, options);
  const config = contender === "omo with hashline_edit" ? { ...given.config, hashline_edit: true } : given.config;
  return openHost(name, { ...options, config, bare: contender === "bare" });
}
