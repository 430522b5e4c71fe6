import { delimiter, dirname, join } from "node:path";
import { built, type HostName, type RealHost, startProcess } from "@omo/testkit";
import { folderOf, type Peer } from "../contenders.ts";
import { installBunAndPeer } from "../hashline/bun.ts";
import { taskId } from "./workplace.ts";

/** Arguments by the name of their row, in the order in which they run. */
type Lines = Record<string, string>;

export interface Program {
  path: string;
  lines: Lines;
  /** The folder of a runtime that it prefers. */
  runtime?: string;
}

const plain = (...lines: string[]): Lines => Object.fromEntries(lines.map((line) => [line, line]));

const SHARED: Lines = {
  ...plain("version", "--help", "doctor", "config show", "config schema", "config migrate"),
  ...plain("agents list", "commands list", "skills list", "mcp list", "context", "tasks list"),
  "tasks show": `tasks show ${taskId(0)}`,
  trust: "trust --yes",
};

export function omoProgram(name: HostName): Program {
  if (name === "standalone") {
    return { path: built("apps/standalone/dist/omo/dist/omo.js"), lines: { ...SHARED, ...plain("models") } };
  }
  const [app, flags] = name === "codex" ? ["codex", "--no-tui --trust-hooks"] : ["opencode", "--no-tui"];
  const lines = { ...SHARED, uninstall: "uninstall --no-tui", install: `install ${flags}` };
  return { path: built(`apps/${app}-plugin/dist/cli.js`), lines };
}

export async function peerProgram(peer: Peer): Promise<Program> {
  const folder = await folderOf(peer);
  if (peer === "oh-my-opencode-slim") {
    const install = "install --no-tui --companion=no --background-subagents=no";
    return { path: join(folder, "dist/cli/index.js"), lines: { ...plain("--help", "doctor"), install } };
  }
  return {
    path: join(folder, "bin/oh-my-opencode.js"),
    lines: {
      ...plain("version", "--help", "doctor", "config migrate"),
      install: "install --no-tui --platform=opencode --claude=yes --openai=no --gemini=no --copilot=no --skip-auth",
    },
    runtime: dirname((await installBunAndPeer()).bun),
  };
}

/** From launch to exit. A doctor may find faults, so it only has to report. */
export async function timeSubcommand(host: RealHost, { path, runtime }: Program, line: string): Promise<number> {
  const PATH = [dirname(host.command[0]), runtime ?? [], host.env.PATH].flat().join(delimiter);
  const { code, stdout, stderr, startedAt, endedAt } = await startProcess(
    [process.execPath, path, ...line.split(" ")],
    {
      cwd: host.project.root,
      env: { ...host.env, PATH },
    },
  ).exited;
  if (code !== 0 && !(line === "doctor" && stdout)) throw new Error(`${path} ${line} failed:\n${stdout}${stderr}`);
  return endedAt - startedAt;
}
