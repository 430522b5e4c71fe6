import { delimiter, join } from "node:path";
import { installed } from "./hosts/install.ts";

/** The TypeScript server is the last release that runs on Node 20. */
const PACKAGES = {
  "typescript-language-server": "5.3.0",
  typescript: "5.9.3",
  pyright: "1.1.414",
  "@ast-grep/cli": "0.51.3",
};

/** A PATH that starts with real language servers for TypeScript and Python, and ast-grep. */
export async function pathWithCodePrograms(): Promise<string> {
  const folders = await Promise.all(Object.entries(PACKAGES).map(([name, version]) => installed(name, version)));
  // The native binary, which the package's install script would put in place of its Node launcher.
  const libc = process.platform === "linux" ? "-gnu" : "";
  const native = join(folders.at(-1) as string, `@ast-grep/cli-${process.platform}-${process.arch}${libc}`);
  return [native, ...folders.map((folder) => join(folder, ".bin")), process.env.PATH].join(delimiter);
}
