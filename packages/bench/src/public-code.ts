import { join } from "node:path";
import { installed } from "@omo/testkit";

/** Real files that nobody here wrote, at fixed versions: package, version, source folder and extension. */
export const PUBLIC_CODE = [
  ["rxjs", "7.8.2", "src", ".ts"],
  ["eslint", "9.39.1", "lib", ".js"],
  ["node-gyp", "11.5.0", "gyp/pylib", ".py"],
  ["node-addon-api", "8.5.0", ".", ".h"],
] as const;

export const PUBLIC_NAMES = PUBLIC_CODE.map(([name, version]) => `${name} ${version}`).join(", ");

/** The folder of each package, installed on first use. */
export const publicPackages = (): Promise<string[]> =>
  Promise.all(PUBLIC_CODE.map(async ([name, version]) => join(await installed(name, version), name)));
