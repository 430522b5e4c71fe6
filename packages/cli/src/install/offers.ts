import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { editJsonc, insertAt, removeAt } from "@omo/config/edit";
import { omoHome } from "@omo/core";
import type { Context } from "../command.ts";
import type { InstallJob } from "./installer.ts";
import type { InstallRecord } from "./record.ts";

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
function switchOn({ home, edition }: Context, setting: readonly string[]): Setting {
  const [preferred = "", ...others] = ["omo.jsonc", "omo.json"].map((name) => join(omoHome(home), name));
  const file = [preferred, ...others].find(existsSync) ?? preferred;
  const added: Setting = { file, path: [`[${edition.id}]`, ...setting], value: true, madeFile: !existsSync(file) };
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
    if (decidedIn || !(await job.consent(question, flag))) continue;
    const setting = switchOn(context, path);
    context.print(`Turned on ${path.join(".")} in ${setting.file}.`);
    yield setting;
  }
}

/** A setting that the user has changed since is theirs, and stays. */
export function takeBackSettings(settings: readonly Setting[]): void {
  for (const { file, path, value, madeFile } of settings.toReversed()) {
    editJsonc(file, (text, data) =>
      isDeepStrictEqual(structuredClone(valueAt(data, path)), value) ? removeAt(text, path) : text,
    );
    if (madeFile && existsSync(file) && /^\{\s*}\s*$/.test(readFileSync(file, "utf8"))) rmSync(file);
  }
}
