import type { Launch } from "./launch.ts";
import { extensionOf, languageIdOf } from "./servers.ts";
import { sourceFiles } from "./workspace-files.ts";

const AS_C = "-xc";

export const isCpp = (path: string): boolean => languageIdOf(path) === "cpp";

export const assumesC = ({ initialization }: Launch): boolean => [initialization.fallbackFlags].flat().includes(AS_C);

/** Without build settings clangd reads a `.h` file as C++, and so links none of its functions to those in `.c` files. */
export function withHeaderLanguage(launch: Launch, workspace: string): Launch {
  if (launch.server.family !== "clangd") return launch;
  const sources = sourceFiles(workspace, (name) => extensionOf(name) === ".c" || isCpp(name));
  if (sources.length === 0 || sources.some(isCpp)) return launch;
  return { ...launch, initialization: { fallbackFlags: [AS_C], ...launch.initialization } };
}
