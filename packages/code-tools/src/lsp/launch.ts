import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { errorMessage, isInside } from "@omo/core";
import { findProgram, isProjects, type Machine, NEEDS_TRUST, onPath } from "../programs.ts";
import { extensionOf, type Server } from "./servers.ts";

export interface Launch {
  server: Server;
  argv: readonly string[];
  initialization: Readonly<Record<string, unknown>>;
}

const KIND = "language server";

/** The TypeScript that the user installed, beside the server or on the PATH. */
function usersTypeScript(program: string, machine: Machine): string | undefined {
  return [program, ...onPath("tsserver", machine)]
    .flatMap((path) => [join(realpathSync(path), "../../.."), join(dirname(path), "node_modules")])
    .map((modules) => join(modules, "typescript"))
    .filter((folder) => existsSync(join(folder, "package.json")) && !isProjects(folder, machine))
    .map((folder) => join(folder, "lib/tsserver.js"))
    .find(existsSync);
}

/** Left to itself the server runs the project's copy of TypeScript, and downloads types. */
function typeScriptOptions(
  { initialization = {} }: Server,
  program: string,
  machine: Machine,
): Launch["initialization"] {
  const users = usersTypeScript(program, machine);
  const hasOwn = ["node_modules/typescript", ".yarn/sdks"].some((path) => existsSync(join(machine.root, path)));
  const given = Object(initialization.tsserver);
  const trusted =
    (hasOwn || !users || given.path || initialization.plugins) &&
    machine.trusts({ kind: KIND, file: machine.root, runs: ["the project's own TypeScript"] });
  if (!trusted && !users) {
    const remedy = `${NEEDS_TRUST} Or install another: npm install -g typescript@6`;
    throw new Error(`The TypeScript server could only run the project's own TypeScript. ${remedy}`);
  }
  const isUsers = given.path && existsSync(given.path) && !isProjects(realpathSync(given.path), machine);
  const path = trusted || isUsers ? given.path : users;
  // The syntax server answers from one file alone while the project loads, which would make a rename partial.
  const tsserver = { fallbackPath: users, ...given, path, useSyntaxServer: "never" };
  return { disableAutomaticTypingAcquisition: true, ...initialization, tsserver };
}

/** pyright runs the interpreter that it is given. */
function pyrightOptions({ initialization = {} }: Server, { root, trusts }: Machine): Launch["initialization"] {
  const file = [".venv/bin/python", ".venv/Scripts/python.exe", "venv/bin/python"]
    .map((path) => join(root, path))
    .find(existsSync);
  const pythonPath = file && trusts({ kind: KIND, file, runs: [relative(root, file)] }) ? file : undefined;
  return { ...initialization, python: { pythonPath, ...Object(initialization.python) } };
}

/** Undefined when the server is not installed. Throws when it is, but may not run here. */
export function launchOf(server: Server, machine: Machine): Launch | undefined {
  const [name, ...args] = server.command;
  if (!name) throw new Error(`lsp.${server.name} in omo.jsonc has no command.`);
  const program = findProgram(name, KIND, machine);
  if (!program) return undefined;
  const runs = [`${server.command.join(" ")}, which may run the project's build scripts and plugins`];
  if (!server.inert && !machine.trusts({ kind: KIND, file: machine.root, runs }))
    throw new Error(`${name} may run this project's build scripts or plugins, and it is not trusted. ${NEEDS_TRUST}`);
  const argv = [program, ...args];
  if (server.family === "typescript")
    return { server, argv, initialization: typeScriptOptions(server, program, machine) };
  if (server.family === "pyright") return { server, argv, initialization: pyrightOptions(server, machine) };
  return { server, argv, initialization: server.initialization ?? {} };
}

export const notInstalled = ({ command, install }: Server): string =>
  `${command[0]} is not installed.${install ? ` Install: ${install}` : ""}`;

/** The first server for the file that can run. */
export function launchFor(path: string, servers: readonly Server[], machine: Machine): Launch {
  const extension = extensionOf(path);
  const candidates = servers.filter(({ extensions }) => extensions.includes(extension));
  let refusal: string | undefined;
  for (const server of candidates) {
    try {
      const launch = launchOf(server, machine);
      if (launch) return launch;
    } catch (error) {
      refusal ??= errorMessage(error);
    }
  }
  const none = `No language server is set for ${extension} files. The user can add one under "lsp" in omo.jsonc.`;
  throw new Error(refusal ?? (candidates[0] ? notInstalled(candidates[0]) : none));
}

/** The highest marked folder between the file and the root, so that one server sees every user of a name. */
export function workspaceOf(path: string, root: string, { markers = [] }: Server): string {
  let workspace = root;
  for (let folder = dirname(path); isInside(folder, root); folder = dirname(folder)) {
    if (markers.some((marker) => existsSync(join(folder, marker)))) workspace = folder;
    if (folder === dirname(folder)) break;
  }
  return workspace;
}
