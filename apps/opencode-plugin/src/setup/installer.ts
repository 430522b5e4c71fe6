import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Context, Installer } from "@omo/cli";
import { openCodeConfigFiles, readJsonc, readText } from "@omo/config";
import { editJsonc, insertAt, removeAt, replaceSource, requireWritable, sourceAt } from "@omo/config/edit";
import { errorMessage } from "@omo/core";
import * as z from "zod";
import {
  incumbentEntries,
  isHidden,
  isOmo,
  loadsFrom,
  type PluginEntry,
  placeOf,
  pluginEntries,
  specifierOf,
} from "./plugin-list.ts";

/** `made` is what did not exist before, and `madeFolder` the topmost folder that was made for the file. */
const addition = z.object({
  file: z.string(),
  key: z.string(),
  value: z.string(),
  made: z.enum(["file", "list"]).optional(),
  madeFolder: z.string().optional(),
});
const receipt = z.object({
  /** Missing when the user had listed omo themselves. */
  added: addition.optional(),
  /** By earlier installs, when OpenCode was pointed at other files. */
  addedElsewhere: z.array(addition).optional(),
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
type Addition = z.infer<typeof addition>;
type Receipt = z.infer<typeof receipt>;
type Removed = Receipt["removed"][number];

/** OpenCode 1 adds `$schema` to every file that it reads. */
const BLANK = /^\s*\{\s*("\$schema":\s*"[^"]*",?\s*)?}\s*$/;

const usersFiles = (context: Context): string[] => openCodeConfigFiles(placeOf(context)).user;
const additionsOf = ({ added, addedElsewhere = [] }: Receipt): Addition[] => [...addedElsewhere, added ?? []].flat();
const isForTui = ({ file }: { file: string }): boolean => basename(file).startsWith("tui.");

function topmostMissing(folder: string): string | undefined {
  return existsSync(folder) ? undefined : (topmostMissing(dirname(folder)) ?? folder);
}

function removeEmpty(folder: string, top: string): void {
  if (readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  if (folder !== top) removeEmpty(dirname(folder), top);
}

/** Both versions read `plugin`. A list in a higher file replaces one in a lower, so omo joins the highest. */
function add(value: string, context: Context): Addition {
  const { folder, user } = openCodeConfigFiles(placeOf(context));
  const key = "plugin";
  const hasList = (file: string): boolean => key in Object(readJsonc(file));
  const file = user.findLast(hasList) ?? user.at(-1) ?? join(folder, "opencode.json");
  const joins = hasList(file);
  const made = existsSync(file) ? "list" : "file";
  const madeFolder = topmostMissing(dirname(file));
  try {
    editJsonc(file, (text) => (joins ? insertAt(text, [key, 0], value) : insertAt(text, [key], [value])));
  } catch (error) {
    const byHand = `Or add "${value}" to its "${key}" list yourself, and install again.`;
    throw new Error(`${errorMessage(error)}\n${byHand}`);
  }
  context.print(`Added omo to the plugins in ${file}.`);
  return joins ? { file, key, value } : { file, key, value, made, madeFolder };
}

function remove({ file, key, index }: PluginEntry, additions: Addition[], { print }: Context): void {
  const { made, madeFolder } = additions.findLast((each) => each.file === file && each.key === key) ?? {};
  editJsonc(file, (text, data) => {
    const alone = (data[key] as unknown[]).length === 1;
    return removeAt(text, made && alone ? [key] : [key, index]);
  });
  if (made === "file" && BLANK.test(readText(file))) rmSync(file);
  if (madeFolder) removeEmpty(dirname(file), madeFolder);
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

/** Makes sure that a list in force has omo. */
function list(folder: string, earlier: Receipt, context: Context): Omit<Receipt, "removed"> {
  const files = usersFiles(context);
  const entries = pluginEntries(files).filter(isOmo);
  // Only OpenCode 2 reads `plugins`.
  const isMisplaced = (entry: PluginEntry): boolean => entry.key === "plugins" && loadsFrom(entry, folder);
  const listed = entries.find((entry) => !isHidden(entry, files) && !isMisplaced(entry));
  if (listed) {
    context.print(`${listed.file} already lists omo, as ${specifierOf(listed.value)}.`);
    return earlier;
  }
  const added = add(pathToFileURL(folder).href, context);
  const others = additionsOf(earlier).filter(({ file }) => file !== added.file);
  for (const hidden of entries.filter((entry) => loadsFrom(entry, folder)).reverse()) remove(hidden, others, context);
  return { added, addedElsewhere: others.length > 0 ? others : undefined };
}

export const installer: Installer<Receipt> = {
  receipt,
  incumbent: async (context) => incumbentEntries(context, usersFiles(context))[0]?.file,
  async register({ folder, earlier = { removed: [] }, replaceIncumbent }, context): Promise<Receipt> {
    const incumbents = (): PluginEntry[] => (replaceIncumbent ? incumbentEntries(context, usersFiles(context)) : []);
    for (const { file } of incumbents()) requireWritable(file);
    const { added, addedElsewhere } = list(folder, earlier, context);
    // From the end, so that the other positions hold.
    const removed = incumbents()
      .reverse()
      .map((entry) => takeOut(entry, context));
    return { added, addedElsewhere, removed: [...earlier.removed, ...removed] };
  },
  async unregister(receipt = { removed: [] }, context, folder): Promise<void> {
    const additions = additionsOf(receipt);
    const files = (): string[] => [...new Set([...usersFiles(context), ...additions.map(({ file }) => file)])];
    // By what they load and not by the receipt, since the user may have moved the entry or renamed its file.
    const ours = (): PluginEntry[] => pluginEntries(files()).filter((entry) => loadsFrom(entry, folder));
    const back = incumbentEntries(context, [...files(), ...receipt.removed.map(({ file }) => file)]);
    for (const entry of receipt.removed.toReversed()) {
      if (back.some((each) => dirname(each.file) === dirname(entry.file) && isForTui(each) === isForTui(entry)))
        continue;
      if (existsSync(entry.file)) putBack(entry, context);
      else if (!isForTui(entry)) putBack({ ...entry, file: ours()[0]?.file ?? entry.file }, context);
    }
    for (const entry of ours().reverse()) remove(entry, additions, context);
    const left = pluginEntries(files()).find(isOmo);
    if (left)
      context.warn(`${left.file} lists omo as ${specifierOf(left.value)}. Install did not add that, so it stays.`);
  },
};
