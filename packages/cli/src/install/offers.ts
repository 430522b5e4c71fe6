import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { editJsonc, insertAt, removeAt } from "@omo/config/edit";
import { omoHome } from "@omo/core";
import type { Context } from "../command.ts";
import type { InstallJob } from "./installer.ts";
import { type InstallRecord, otherRecords } from "./record.ts";

type Setting = InstallRecord["settings"][number];

const HASHLINE = {
  flag: "hashline",
  path: ["hashline_edit"],
  question: "Edit files by line anchors, so that an edit to a line that has changed is refused?",
};
const PRUNING = {
  flag: "pruning",
  path: ["experimental", "dynamic_context_pruning", "enabled"],
  question: "Prune stale tool output from long conversations?",
};

const valueAt = (data: unknown, path: readonly string[]): unknown => path.reduce((at, key) => Object(at)[key], data);

/** Sets it for this edition alone, so that uninstalling one edition leaves the others as they were. */
function switchOn(context: Context, setting: readonly string[]): Setting {
  const { home, edition } = context;
  const [preferred = "", ...others] = ["omo.jsonc", "omo.json"].map((name) => join(omoHome(home), name));
  const file = [preferred, ...others].find(existsSync) ?? preferred;
  const madeByOther = otherRecords(context).some(({ settings }) => settings.some(({ madeFile }) => madeFile));
  const madeFile = madeByOther || !existsSync(file);
  const added: Setting = { file, path: [`[${edition.id}]`, ...setting], value: true, madeFile };
  editJsonc(file, (text, data) => {
    while (valueAt(data, added.path.slice(0, -1)) === undefined) added.value = { [`${added.path.pop()}`]: added.value };
    return insertAt(text, added.path, added.value);
  });
  return added;
}

/** Offers the features that are off by default, unless the user has decided about them. */
export async function* offerFeatures(context: Context, job: InstallJob<unknown>): AsyncIterable<Setting> {
  for (const { flag, path, question } of context.edition.traits?.editsRequests ? [HASHLINE, PRUNING] : [HASHLINE]) {
    const [decidedIn] = context.config().sourcesOf(path);
    if (decidedIn && job.values[flag]) context.print(`${path.join(".")} stays as ${decidedIn} sets it.`);
    if (decidedIn) continue;
    const answer = await job.consent(question, flag);
    if (answer === undefined) context.print(`${path.join(".")} stays off. To turn it on, add --${flag}.`);
    if (!answer) continue;
    const setting = switchOn(context, path);
    context.print(`Turned on ${path.join(".")} in ${setting.file}.`);
    yield setting;
  }
}

/** The path of the switch itself, which may have been added along with the objects around it. */
function switchIn({ path, value }: Pick<Setting, "path" | "value">): string[] {
  const [key, inner] = Object.entries(Object(value))[0] ?? [];
  return key === undefined ? path : switchIn({ path: [...path, key], value: inner });
}

/** A setting that the user has changed since is theirs, and so is whatever they have put beside it. */
export function takeBackSettings(settings: readonly Setting[], { print }: Context): void {
  for (const setting of settings.toReversed()) {
    const { file, madeFile } = setting;
    editJsonc(file, (text, data) => {
      const path = switchIn(setting);
      if (valueAt(data, path) !== true) return text;
      print(`Took ${path.slice(1).join(".")} out of ${file}.`);
      const isAlone = (): boolean => Object.keys(Object(valueAt(data, path.slice(0, -1)))).length === 1;
      while (path.length > setting.path.length && isAlone()) path.pop();
      return removeAt(text, path);
    });
    if (madeFile && existsSync(file) && /^\{\s*}\s*$/.test(readFileSync(file, "utf8"))) rmSync(file);
  }
}
