import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Context, type InstallJob, inspectHarness, reloaded, serverVariables } from "@omo/cli";
import { requireWritable } from "@omo/config/edit";
import * as z from "zod";
import { readCodexConfig } from "../codex-config.ts";
import { HOOK_EVENTS } from "../hook-table.ts";
import type { Json } from "../json-rpc.ts";
import { codexHome, MARKETPLACE, MARKETPLACES, PLUGIN_ID, pluginIn } from "../places.ts";
import { selectable } from "../primary-agent.ts";
import { type Codex, configFile, hasIncumbent, INCUMBENT, ownHooks, withCodex } from "./codex-program.ts";
import { digestOf, keepingLineEnds, originalSchema, rewrite, textOf, withoutOmo } from "./config-text.ts";
import { marketplaceFile, marketplaceFolder, writePlugins } from "./plugin-files.ts";

const changesSchema = z.object({
  /** The tables that Codex's config did not have; `""` is the file itself. */
  created: z.array(z.string()),
  sharingOff: z.boolean(),
  incumbentOff: z.boolean(),
  original: originalSchema.optional(),
});
/** By Codex home, since they all run the one copy of omo. */
export const receiptSchema = z.record(z.string(), changesSchema);

type Changes = z.infer<typeof changesSchema>;
export type Receipt = z.infer<typeof receiptSchema>;

/** Inner ones first. */
const TABLES = ["hooks.state", "hooks", "features", "plugins", "marketplaces"];
const SHARING = "features.mcp_connection_sharing";
const INCUMBENT_SWITCH = `plugins."${INCUMBENT}".enabled`;
const TRUST_QUESTION =
  "omo's hooks see your prompts and tool calls, and run outside the sandbox.\nIts agents and guards need them. Trust them?";

const valueAt = (config: Json, path: string): Json => path.split(".").reduce((table, key) => table?.[key], config);

/** A null removes the key. */
async function setKeys(codex: Codex, values: Record<string, Json>): Promise<void> {
  const edits = Object.entries(values).map(([keyPath, value]) => ({ keyPath, value, mergeStrategy: "upsert" }));
  if (edits.length > 0) await codex.request("config/batchWrite", { edits });
}

const trustKeys = (config: Json): string[] =>
  Object.keys(config.hooks?.state ?? {}).filter((key) => key.startsWith(`${PLUGIN_ID}:`));

function withoutTrust(config: Json): Record<string, null> {
  return Object.fromEntries(trustKeys(config).map((key) => [`hooks.state."${key}"`, null]));
}

/** Codex lists no hooks while the plugin is off or damaged, and then its config still shows the consent. */
async function wasTrusted(codex: Codex, config: Json, cwd: string): Promise<boolean> {
  const hooks = await ownHooks(codex, cwd);
  const isTrusted = (key: string): boolean => Boolean(config.hooks?.state?.[key]?.trusted_hash);
  if (hooks.length > 0) return hooks.every(({ key }) => isTrusted(key));
  return trustKeys(config).filter(isTrusted).length >= HOOK_EVENTS.length;
}

/** Has Codex edit its config. */
async function editConfig(context: Context, edit: (codex: Codex) => Promise<void>): Promise<void> {
  requireWritable(configFile(context));
  await keepingLineEnds(configFile(context), () => withCodex(context, edit));
}

/** Trust pins the plugin's files. Left on their old version, it would make Codex refuse every tool call. */
async function settleTrust(codex: Codex, trusted: boolean, context: Context): Promise<void> {
  if (trusted) {
    const state = (await ownHooks(codex, context.cwd)).map(({ key, currentHash }) => [
      key,
      { trusted_hash: currentHash },
    ]);
    await setKeys(codex, { "hooks.state": Object.fromEntries(state) });
    if (state.length > 0) context.print("Codex trusts omo's hooks.");
    else context.warn("Hooks are off in Codex, so omo's agents and guards do not apply. `doctor` has the fix.");
    return;
  }
  await setKeys(codex, withoutTrust(readCodexConfig(configFile(context))));
  context.warn("omo's hooks are not trusted yet. Trust them when Codex asks, or install again with --trust-hooks.");
}

export async function register(job: InstallJob<Receipt>, context: Context): Promise<Receipt> {
  const home = codexHome(context.env);
  const before = readCodexConfig(configFile(context));
  const missing = [
    ...TABLES.filter((table) => !valueAt(before, table)),
    ...(existsSync(configFile(context)) ? [] : [""]),
  ];
  const earlier = job.earlier?.[home] ?? { created: missing, sharingOff: false, incumbentOff: false };
  const isFirst = !before.plugins?.[PLUGIN_ID] && !job.earlier?.[home];
  let text: string | undefined;
  const sharingOff = valueAt(before, SHARING) === undefined;
  // Outside any project, since the plugin serves them all.
  const { team, commands } = await inspectHarness(reloaded(context, context.home));
  const mentions = [...selectable(team), ...(await commands()).filter(({ source }) => source === "built-in")];

  mkdirSync(home, { recursive: true });
  await editConfig(context, async (codex) => {
    const renews = await wasTrusted(codex, before, context.cwd);
    if (renews) context.print("You had trusted omo's hooks, so that is renewed for this version.");
    const trusted = renews || (await job.consent(TRUST_QUESTION, "trust-hooks")) === true;
    // Only now, since the config may have been edited while the question waited.
    text = isFirst ? textOf(configFile(context)) : withoutOmo(configFile(context), job.earlier?.[home]?.original);
    writePlugins(home, job.folder, mentions, await serverVariables(context));
    for (const name of MARKETPLACES) {
      await codex.request("marketplace/add", { source: marketplaceFolder(home, name) });
      await codex.request("plugin/install", { marketplacePath: marketplaceFile(home, name), pluginName: "omo" });
    }
    context.print(`Added the plugin ${PLUGIN_ID} to ${configFile(context)}.`);
    await settleTrust(codex, trusted, context);
    await setKeys(codex, {
      ...(sharingOff && { [SHARING]: false }),
      ...(job.replaceIncumbent && { [INCUMBENT_SWITCH]: false }),
    });
  });
  if (sharingOff) context.print(`Set ${SHARING} = false; with it on, \`codex exec\` takes two more seconds to exit.`);
  if (job.replaceIncumbent) context.print(`Turned off oh-my-openagent (${INCUMBENT}).`);
  const changes: Changes = {
    created: earlier.created,
    sharingOff: earlier.sharingOff || sharingOff,
    incumbentOff: earlier.incumbentOff || job.replaceIncumbent,
    original: text ? { text, became: digestOf(configFile(context)) } : undefined,
  };
  return { ...job.earlier, [home]: changes };
}

/** A setting that the user has changed since is theirs. */
async function takeBack(codex: Codex, changes: Changes | undefined, file: string): Promise<void> {
  const config = readCodexConfig(file);
  for (const name of MARKETPLACES) {
    if (config.plugins?.[pluginIn(name)]) await codex.request("plugin/uninstall", { pluginId: pluginIn(name) });
    if (config.marketplaces?.[name]) await codex.request("marketplace/remove", { marketplaceName: name });
  }
  await setKeys(codex, {
    ...withoutTrust(config),
    ...(changes?.sharingOff && valueAt(config, SHARING) === false && { [SHARING]: null }),
    ...(changes?.incumbentOff && config.plugins?.[INCUMBENT]?.enabled === false && { [INCUMBENT_SWITCH]: true }),
  });
  for (const name of TABLES.filter((table) => changes?.created.includes(table))) {
    const table = valueAt(readCodexConfig(file), name);
    if (table && Object.keys(table).length === 0) await setKeys(codex, { [name]: null });
  }
  if (changes?.created.includes("") && readFileSync(file, "utf8").trim() === "") rmSync(file);
}

export async function unregister(receipt: Receipt | undefined, given: Context): Promise<void> {
  for (const home of new Set([codexHome(given.env), ...Object.keys(receipt ?? {})])) {
    const context = { ...given, env: { ...given.env, CODEX_HOME: home } };
    const file = configFile(context);
    if (!receipt?.[home] && !existsSync(marketplaceFile(home, MARKETPLACE))) continue;
    const original = withoutOmo(file, receipt?.[home]?.original);
    if (existsSync(file)) await editConfig(context, (codex) => takeBack(codex, receipt?.[home], file));
    if (original) rewrite(file, original);
    for (const name of MARKETPLACES) {
      rmSync(marketplaceFolder(home, name), { recursive: true, force: true });
      rmSync(join(home, "plugins", "cache", name), { recursive: true, force: true });
    }
    context.print(`Removed the plugin ${PLUGIN_ID} from ${file}.`);
    if (receipt?.[home]?.incumbentOff && hasIncumbent(context)) context.print("oh-my-openagent is on again.");
  }
}
