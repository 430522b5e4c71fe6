import { type Check, type Context, inspectHarness } from "@omo/cli";
import { errorMessage } from "@omo/core";
import { runProcess } from "@omo/core/process";
import { readCodexConfig } from "../codex-config.ts";
import { HOOK_EVENTS, HOOK_TOOL } from "../hook-table.ts";
import type { Json } from "../json-rpc.ts";
import { codexHome, PLUGIN_ID, SERVER_NAME } from "../places.ts";
import { selectable } from "../primary-agent.ts";
import { type Codex, codexProgram, configFile, hasIncumbent, ownHooks, withCodex } from "./codex-program.ts";
import { limitChecks } from "./limits.ts";
import { passesVariables } from "./plugin-files.ts";

const TESTED_VERSION = "0.177.4";
const INSTALL = "Run `omo install`.";

const ok = (name: string, message: string): Check => ({ name, status: "ok", message });
const warn = (name: string, message: string, ...details: string[]): Check => ({
  name,
  status: "warn",
  message,
  details,
});
const fail = (name: string, message: string, ...details: string[]): Check => ({
  name,
  status: "fail",
  message,
  details,
});

async function checkVersion({ env }: Context): Promise<Check> {
  const { stdout } = await runProcess([codexProgram(env), "--version"], { env });
  const version = stdout.trim().split(" ").at(-1) ?? "";
  if (version.localeCompare(TESTED_VERSION, "en", { numeric: true }) >= 0) return ok("codex", version);
  return warn("codex", `${version} is older than ${TESTED_VERSION}, on which omo is tested`, "Run `codex update`.");
}

/** Codex starts our server to answer this, as it does for a conversation. */
async function checkServer(codex: Codex): Promise<Check> {
  const { data } = await codex.request("mcpServerStatus/list", { serverName: SERVER_NAME, detail: "toolsAndAuthOnly" });
  const server = data.find(({ name }: Json) => name === SERVER_NAME);
  if (server && server.pluginId !== PLUGIN_ID) {
    return fail("plugin", `another MCP server is named ${SERVER_NAME}`, "Rename it in Codex's config.toml.");
  }
  const tools = Object.keys(server?.tools ?? {});
  if (tools.includes(HOOK_TOOL))
    return ok(
      "plugin",
      `loads, with ${tools
        .filter((name) => name !== HOOK_TOOL)
        .sort()
        .join(", ")}`,
    );
  return fail("plugin", "Codex does not load it", ...[server?.toolsError ?? [], INSTALL].flat());
}

async function checkHooks(codex: Codex, cwd: string): Promise<Check> {
  const hooks = await ownHooks(codex, cwd);
  const problem = "so omo's agents and guards do not apply";
  if (hooks.length < HOOK_EVENTS.length) {
    const fix =
      "Remove `hooks = false` under [features] in Codex's config.toml, or ask your administrator to allow them.";
    return fail("hooks", `Codex does not load them, ${problem}`, fix);
  }
  if (hooks.some(({ enabled }) => !enabled))
    return fail("hooks", `some are off, ${problem}`, "Turn them on in /hooks.");
  if (hooks.every(({ trustStatus }) => trustStatus === "trusted")) return ok("hooks", "trusted");
  return fail("hooks", `not trusted, ${problem}`, "Run `omo install --trust-hooks`, or review them in /hooks.");
}

async function checkSandbox({ env, cwd }: Context): Promise<Check> {
  const argv = [codexProgram(env), "sandbox", "-P", ":read-only", "--", process.execPath, "--version"];
  const { code, stderr } = await runProcess(argv, { env, cwd });
  if (code === 0) return ok("sandbox", "starts");
  return warn(
    "sandbox",
    "does not start, so omo's file tools and read-only children fail",
    stderr.trim(),
    "Run `codex doctor`.",
  );
}

async function checkPlugin(codex: Codex, context: Context): Promise<Check[]> {
  const config = readCodexConfig(configFile(context));
  const entry = config.plugins?.[PLUGIN_ID];
  if (!entry || entry.enabled === false) return [fail("plugin", entry ? "turned off" : "not installed", INSTALL)];
  const turnedOff = (line: string, table: string): Check[] => [
    fail("plugin", "turned off", `Remove \`${line} = false\` under [${table}] in ${configFile(context)}.`),
  ];
  if (config.features?.plugins === false) return turnedOff("plugins", "features");
  if (entry.mcp_servers?.[SERVER_NAME]?.enabled === false) {
    return turnedOff("enabled", `plugins."${PLUGIN_ID}".mcp_servers.${SERVER_NAME}`);
  }
  const server = await checkServer(codex).catch((error) =>
    fail("plugin", "Codex does not load it", errorMessage(error), INSTALL),
  );
  if (server.status === "fail") return [server];
  const incumbent = hasIncumbent(context);
  return [
    server,
    await checkHooks(codex, context.cwd),
    ...(passesVariables(codexHome(context.env))
      ? []
      : [warn("plugin", "is out of date: a provider or server was added, or its files are gone", INSTALL)]),
    ...(incumbent ? [warn("plugin", "oh-my-openagent is on too", "Run `omo install --switch`.")] : []),
  ];
}

export async function checks(context: Context): Promise<Check[]> {
  const { team } = await inspectHarness(context);
  const limits = limitChecks(
    context,
    selectable(team).map(({ name }) => name),
  );
  const host = withCodex(context, async (codex) =>
    (await Promise.all([checkVersion(context), checkPlugin(codex, context), checkSandbox(context)])).flat(),
  );
  return [...(await host.catch((error) => [fail("codex", errorMessage(error))])), ...limits];
}
