import { startAppServer } from "../app-server.ts";
import { effectiveConfig, launchConfig, layer } from "../codex-config.ts";
import { hookTable } from "../hook-table.ts";
import type { Json } from "../json-rpc.ts";
import { launchFlags } from "../launch-flags.ts";
import type { McpTools } from "../mcp.ts";
import { PLUGIN_ID, PLUGIN_IDS, SERVER_NAME } from "../places.ts";
import type { Sandbox } from "../sandbox/state.ts";
import type { Subprocess } from "../subprocess.ts";
import { listenForRelays } from "./relay-listener.ts";

export interface Listener {
  notification(method: string, params: Json): void;
  /** Whether the user approves of a command or a patch. */
  approves(params: Json): Promise<boolean>;
}

/** The app server in which all children run. */
export interface Engine extends Pick<Subprocess, "request" | "ended" | "close"> {
  /** The user's launch settings, with our server and hooks. Every child's config starts from it. */
  config: Json;
  /** By thread id. */
  listeners: Map<string, Listener>;
}

/** The app server itself reports how a child's requests and turns end. */
const CHILD_HOOKS = hookTable(
  ["SessionStart", "UserPromptSubmit", "PreModelRequest", "PreToolUse", "PostToolUse", "PreCompact", "PostCompact"],
  { UserPromptSubmit: { onFailure: "block" } },
);

const APPROVALS = ["item/commandExecution/requestApproval", "item/fileChange/requestApproval"];
/** Whatever else Codex would ask the user is declined. */
const DECLINED: Record<string, Json> = {
  "item/permissions/requestApproval": { permissions: {} },
  "item/tool/requestUserInput": { answers: {} },
  "mcpServer/elicitation/request": { action: "decline" },
};

const cannot = (why: string): Error => new Error(`omo cannot start a child with this session's settings: ${why}.`);

function inlineToml(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml)}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, inner]) => `${key}=${inlineToml(inner)}`)}}`;
}

/** Our guards are part of the child that we start, so they are trusted in its own config and nowhere on disk. */
async function trustOwnHooks(server: Subprocess, cwd: string): Promise<Json> {
  const { data } = await server.request("hooks/list", { cwds: [cwd] });
  const own = data[0].hooks.filter(
    (hook: Json) => hook.source === "sessionFlags" && hook.server === SERVER_NAME && hook.enabled,
  );
  if (own.length !== Object.keys(CHILD_HOOKS).length) throw cannot("hooks are off in Codex, so it would be unguarded");
  return Object.fromEntries(own.map((hook: Json) => [hook.key, { trusted_hash: hook.currentHash }]));
}

export async function startEngine({ codex, cwd }: Sandbox, tools: McpTools): Promise<Engine> {
  const flags = launchFlags();
  if (flags.unrepeatable) throw cannot(`it cannot repeat ${flags.unrepeatable}; use config.toml instead`);
  const inherited = launchConfig(flags);
  if (Object.values(inherited.hooks ?? {}).some(Array.isArray)) {
    throw cannot("hooks from a profile or -c would lose their trust; move them to config.toml");
  }
  const hookFlags = Object.entries(CHILD_HOOKS).map(([event, groups]) => `hooks.${event}=${inlineToml(groups)}`);
  const overrides = [...flags.overrides, ...hookFlags, ...PLUGIN_IDS.map((id) => `plugins.${id}.enabled=false`)];
  const listeners = new Map<string, Listener>();
  const server = await startAppServer(
    [codex, ...overrides.flatMap((override) => ["-c", override])],
    { cwd },
    {
      async request(method, params): Promise<Json> {
        if (!APPROVALS.includes(method)) return DECLINED[method];
        return { decision: (await listeners.get(params.threadId)?.approves(params)) ? "accept" : "decline" };
      },
      notification: (method, params) => listeners.get(params.threadId)?.notification(method, params),
    },
  );
  void server.ended.then(() => {
    for (const listener of listeners.values()) listener.notification("closed", {});
  });
  const state = await trustOwnHooks(server, cwd).catch(async (error) => {
    await server.close();
    throw error;
  });
  const relay = await listenForRelays(tools);
  void server.ended.then(relay.close);
  const config = layer(inherited, {
    hooks: { ...CHILD_HOOKS, state },
    plugins: Object.fromEntries(PLUGIN_IDS.map((id) => [id, { enabled: false }])),
    // The user's limits on the plugin's tools hold for a child's too.
    mcp_servers: {
      [SERVER_NAME]: layer(relay.entry, effectiveConfig().plugins?.[PLUGIN_ID]?.mcp_servers?.[SERVER_NAME]),
    },
    // Codex takes two seconds to end a shared server, and would make the user's memories out of a child's brief.
    features: { mcp_connection_sharing: false, memories: false },
    // Children delegate through omo, within its pools and depth limit.
    agents: { enabled: false },
    // The user's notifier is for their own turns.
    notify: [],
  });
  return { ...server, config, listeners };
}
