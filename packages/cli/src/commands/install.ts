import { existsSync } from "node:fs";
import { join } from "node:path";
import { copyInstallSource, nodeCommand } from "@omo/harness/release";
import type { Arguments, Command, Context } from "../command.ts";
import { unpackPlugin } from "../install/archive.ts";
import { importLegacyConfig } from "../install/import.ts";
import type { Installer, InstallJob } from "../install/installer.ts";
import { offerFeatures } from "../install/offers.ts";
import { checkCommandName } from "../install/path-report.ts";
import { chosenPlatforms, HOSTS, onEachHost, PLATFORMS, type Platform } from "../install/platforms.ts";
import { installPlaces, otherRecords, readRecord, records } from "../install/record.ts";
import { reloaded } from "../reloaded.ts";
import { removeCopy } from "./uninstall.ts";

type Consent = InstallJob<unknown>["consent"];

/** A question that comes up for both hosts is asked once. */
function consentFrom({ values }: Arguments, { confirm }: Context): Consent {
  const answers = new Map<string, boolean | undefined>();
  return async (question, flag) => {
    if (values[flag] === true) return true;
    if (!values["no-tui"] && !answers.has(question)) answers.set(question, await confirm(question));
    return answers.get(question);
  };
}

async function askForPlatforms(consent: Consent): Promise<Platform[]> {
  const chosen: Platform[] = [];
  for (const id of PLATFORMS) if (await consent(`Add omo to ${HOSTS[id]}?`, id)) chosen.push(id);
  if (chosen.length > 0) return chosen;
  throw new Error("No host was chosen. Pass --platform opencode, codex or both. `omo` itself needs no install.");
}

/** Puts the package in its place and has the host load it. A first attempt that fails leaves nothing behind. */
async function register(installer: Installer, job: InstallJob<unknown>, context: Context): Promise<unknown> {
  const { edition } = context;
  const isFirst = !existsSync(job.folder);
  try {
    unpackPlugin(edition.id, edition, job.folder);
    copyInstallSource(edition.package?.folder ?? job.folder, job.folder);
    return await installer.register(job, context);
  } catch (error) {
    if (isFirst && job.earlier === undefined) {
      const undone = installer.unregister(undefined, { ...context, print() {}, warn() {} }, job.folder);
      // What keeps this from working is what is about to be reported.
      await undone.catch(() => {}).then(() => removeCopy(context));
    }
    throw error;
  }
}

async function install(
  installer: Installer,
  context: Context,
  { host, values, consent }: Pick<InstallJob<unknown>, "values" | "consent"> & { host: string },
): Promise<void> {
  const { edition, home, print, warn } = context;
  const { folder, record: file } = installPlaces(home, edition.id);
  const record = readRecord(context, installer) ?? { receipt: undefined, settings: [] };
  const incumbent = await installer.incumbent(context);
  const clash = `${incumbent} loads oh-my-openagent, whose agents clash with omo's.`;
  const question = `${clash}\nSwitch to omo? Uninstalling switches back.`;
  const replaceIncumbent = incumbent !== undefined && (await consent(question, "switch")) === true;
  const job = { folder, earlier: record.receipt, replaceIncumbent, values, consent };
  record.receipt = await register(installer, job, context);
  records.write(file, record);
  const imported = importLegacyConfig(context) ?? otherRecords(context)[0]?.imported;
  record.imported ??= imported;
  records.write(file, record);
  try {
    for await (const setting of offerFeatures(reloaded(context, home), job)) {
      record.settings.push(setting);
      records.write(file, record);
    }
  } finally {
    if (incumbent && !replaceIncumbent) warn(`${clash} To take it out, install again with --switch.`);
    const doctor = `${nodeCommand(join(folder, "dist", "cli.js"))} doctor`;
    print(`omo ${edition.version} is installed. Restart ${host} to use it. To check the set-up, run:\n  ${doctor}`);
  }
}

export const command: Command = {
  options: {
    platform: { type: "string", value: "host", description: "opencode, codex or both; a plugin's default is its own" },
    "no-tui": { type: "boolean", description: "Ask nothing: each answer is no, unless its flag below is given" },
    switch: { type: "boolean", description: "Take oh-my-openagent out of the host; uninstall puts it back" },
    hashline: { type: "boolean", description: "Turn on edits by line anchors" },
    pruning: { type: "boolean", description: "Turn on context pruning (OpenCode)" },
    "trust-hooks": { type: "boolean", description: "Let the host run omo's hooks, which omo needs (Codex)" },
  },
  async run(args, context): Promise<number> {
    const { values } = args;
    const consent = consentFrom(args, context);
    const chosen = chosenPlatforms(args, context);
    const platforms = chosen.length > 0 ? chosen : await askForPlatforms(consent);
    for (const { message, details } of checkCommandName(context)) context.warn(`${message}. ${details}`);
    return onEachHost(platforms, context, (installer, its, host) => install(installer, its, { host, values, consent }));
  },
};
