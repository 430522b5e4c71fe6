import { type LoadOptions, openCodeConfigFiles, readJsonc } from "@omo/config";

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
