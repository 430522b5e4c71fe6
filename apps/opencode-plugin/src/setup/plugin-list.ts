import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type LoadOptions, leaves, openCodeConfigFiles, readJsonc } from "@omo/config";
import manifest from "../../package.json" with { type: "json" };

/** One item of the `plugin` list in a config file of OpenCode, or of OpenCode 2's `plugins`. */
export interface PluginEntry {
  file: string;
  key: string;
  index: number;
  value: unknown;
}

/** An entry is a specifier, alone, with its options in a list, or under `package`. */
export function specifierOf(entry: unknown): string {
  return String(Array.isArray(entry) ? entry[0] : (Object(entry).package ?? entry));
}

/** A package's name without its version, or a path as it is. */
export const pluginName = (entry: unknown): string => specifierOf(entry).replace(/^((?:@[^/@]+\/)?[^/@]+)@.*$/, "$1");

export function pluginEntries(files: readonly string[]): PluginEntry[] {
  return files.flatMap((file) => {
    const data = Object(readJsonc(file));
    return ["plugin", "plugins"].flatMap((key) =>
      Array.isArray(data[key]) ? data[key].map((value, index) => ({ file, key, index, value })) : [],
    );
  });
}

export function configuredPlugins(place: LoadOptions): string[] {
  const { user, project } = openCodeConfigFiles(place);
  return pluginEntries([...user, ...project]).map(({ value }) => pluginName(value));
}

export const placeOf = ({ cwd, home, env }: Omit<LoadOptions, "edition">): LoadOptions => ({
  cwd,
  home,
  env,
  edition: "opencode",
});

/** Where an entry points, when that is on this machine. */
export function folderOf({ file, value }: PluginEntry): string | undefined {
  const specifier = specifierOf(value);
  if (specifier.startsWith("file:///")) return fileURLToPath(specifier);
  return specifier.startsWith(".") || isAbsolute(specifier) ? resolve(dirname(file), specifier) : undefined;
}

export function loadsFrom(entry: PluginEntry, folder: string): boolean {
  const path = folderOf(entry);
  return path !== undefined && !leaves(folder, path);
}

export function isOmo(entry: PluginEntry): boolean {
  const folder = folderOf(entry);
  const name = folder ? Object(readJsonc(join(folder, "package.json"))).name : pluginName(entry.value);
  return name === manifest.name || /omo-opencode-plugin-[^\\/]*\.tgz$/.test(specifierOf(entry.value));
}

/** Of the files in one folder, OpenCode 1 takes the list from the highest that has one. */
export const isHidden = ({ file, key }: PluginEntry, files: readonly string[]): boolean =>
  files
    .slice(files.indexOf(file) + 1)
    .some((higher) => dirname(higher) === dirname(file) && key in Object(readJsonc(higher)));

/** oh-my-openagent lists itself in `tui.json` too, for its sidebar. */
export function incumbentEntries(place: Omit<LoadOptions, "edition">, files: readonly string[]): PluginEntry[] {
  const { folder } = openCodeConfigFiles(placeOf(place));
  const all = new Set([...files, join(folder, "tui.json"), join(folder, "tui.jsonc")]);
  return pluginEntries([...all]).filter(({ value }) =>
    /(?:^|[\\/])oh-my-open(?:agent|code)(?:[\\/]|$)/.test(pluginName(value)),
  );
}
