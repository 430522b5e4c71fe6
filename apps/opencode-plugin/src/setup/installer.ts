import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Context, Installer } from "@omo/cli";
import { openCodeConfigFiles, readJsonc } from "@omo/config";
import { editJsonc, insertAt, removeAt, replaceSource, sourceAt } from "@omo/config/edit";
import * as z from "zod";
import { isIncumbent, isOmo, loadsFrom, type PluginEntry, placeOf, pluginEntries, specifierOf } from "./plugin-list.ts";

const receipt = z.object({
  /** Missing when the user had listed omo themselves. `made` is what did not exist before. */
  added: z
    .object({ file: z.string(), key: z.string(), value: z.string(), made: z.enum(["file", "list"]).optional() })
    .optional(),
  /** `before` and `after` are the list as it was written. */
  removed: z.array(
    z.object({
      file: z.string(),
      key: z.string(),
      index: z.number(),
      value: z.unknown(),
      before: z.string().optional(),
      after: z.string().optional(),
    }),
  ),
});
type Receipt = z.infer<typeof receipt>;
type Removed = Receipt["removed"][number];

const usersEntries = (context: Context): PluginEntry[] => pluginEntries(openCodeConfigFiles(placeOf(context)).user);

/** A list in a higher file replaces one in a lower, so omo joins the highest that there is. */
function add(value: string, context: Context): Receipt["added"] {
  const { folder, user } = openCodeConfigFiles(placeOf(context));
  const keyIn = (file: string): string | undefined =>
    ["plugins", "plugin"].find((key) => key in Object(readJsonc(file)));
  const file = user.findLast(keyIn) ?? user.at(-1) ?? join(folder, "opencode.json");
  const key = keyIn(file);
  const made = existsSync(file) ? "list" : "file";
  editJsonc(file, (text) => (key ? insertAt(text, [key, 0], value) : insertAt(text, ["plugin"], [value])));
  context.print(`Added omo to the plugins in ${file}.`);
  return key ? { file, key, value } : { file, key: "plugin", value, made };
}

function remove({ file, key, index }: PluginEntry, added: Receipt["added"], { print }: Context): void {
  const made = added?.file === file ? added.made : undefined;
  editJsonc(file, (text, data) => {
    const alone = (data[key] as unknown[]).length === 1;
    return removeAt(text, made && alone ? [key] : [key, index]);
  });
  // OpenCode 1 adds `$schema` to every file that it reads.
  if (made === "file" && Object.keys(Object(readJsonc(file))).every((name) => name === "$schema")) rmSync(file);
  print(`Removed omo from the plugins in ${file}.`);
}

function takeOut(entry: PluginEntry, { print }: Context): Removed {
  const { file, key, index } = entry;
  const removed: Removed = { ...entry };
  editJsonc(file, (text) => {
    const shorter = removeAt(text, [key, index]);
    Object.assign(removed, { before: sourceAt(text, [key]), after: sourceAt(shorter, [key]) });
    return shorter;
  });
  print(`Took oh-my-openagent out of ${file}.`);
  return removed;
}

function putBack({ file, key, index, value, before, after }: Removed, { print }: Context): void {
  editJsonc(file, (text, data) => {
    if (before && sourceAt(text, [key]) === after) return replaceSource(text, [key], before);
    return key in data ? insertAt(text, [key, index], value) : insertAt(text, [key], [value]);
  });
  print(`Put oh-my-openagent back in ${file}.`);
}

export const installer: Installer<Receipt> = {
  receipt,
  incumbent: async (context) => usersEntries(context).find(isIncumbent)?.file,
  async register({ folder, earlier, replaceIncumbent }, context): Promise<Receipt> {
    const value = pathToFileURL(folder).href;
    const listed = usersEntries(context).find(isOmo);
    if (listed) context.print(`${listed.file} already lists omo, as ${specifierOf(listed.value)}.`);
    const added = listed ? earlier?.added : add(value, context);
    // From the end, so that the other positions hold.
    const incumbents = replaceIncumbent ? usersEntries(context).filter(isIncumbent).reverse() : [];
    return { added, removed: [...(earlier?.removed ?? []), ...incumbents.map((entry) => takeOut(entry, context))] };
  },
  async unregister({ added, removed } = { removed: [] }, context, folder): Promise<void> {
    // By what they load and not by the receipt, since the user may have moved the entry or renamed its file.
    const ours = (): PluginEntry[] => usersEntries(context).filter((entry) => loadsFrom(entry, folder));
    const isBack = usersEntries(context).some(isIncumbent);
    for (const entry of isBack ? [] : removed.toReversed()) {
      putBack(existsSync(entry.file) ? entry : { ...entry, file: ours()[0]?.file ?? entry.file }, context);
    }
    for (const entry of ours().reverse()) remove(entry, added, context);
    const left = usersEntries(context).find(isOmo);
    if (left)
      context.warn(`${left.file} lists omo as ${specifierOf(left.value)}. Install did not add that, so it stays.`);
  },
};
