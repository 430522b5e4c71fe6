import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { claudeFolder, isRecord, parseJsonc, readText, realPath } from "@omo/config";
import { errorMessage } from "@omo/core";
import { type Definitions, type Environment, type Origin, readServers, type Server } from "./server.ts";

const MAX_STATE_MEGABYTES = 200;

const unreadable = (file: string, cause: string): Definitions => ({
  servers: [],
  off: [],
  problems: [{ kind: "file", file, key: "", message: `Its MCP servers were not read: ${cause}.` }],
});

/** A `.mcp.json`, named by `origin.source`. One that does not exist holds no servers. */
export function readServerFile(origin: Origin): Definitions {
  const file = origin.source;
  try {
    if (!existsSync(file)) return readServers({}, origin);
    const { data, problems } = parseJsonc(readText(file), file);
    // What is left of a broken entry may be another command than was meant.
    const broken = problems.find(({ kind }) => kind === "file");
    return broken ? unreadable(file, `there is a syntax error on line ${broken.line}`) : readServers(data, origin);
  } catch (error) {
    return unreadable(file, errorMessage(error));
  }
}

/** The user added it for this very project, so it starts there. */
const forProject = ({ endpoint, ...server }: Server): Server => ({
  ...server,
  endpoint: endpoint.transport === "stdio" ? { ...endpoint, cwd: endpoint.cwd ?? "." } : endpoint,
});

/** Claude Code's state file, which holds the user's servers and their private ones for each project. */
function readState(file: string, folders: readonly string[]): { user: Definitions; local: Definitions[] } {
  const origin = { source: file };
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return { user: readServers({}, origin), local: [] };
    if (stats.size > MAX_STATE_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_STATE_MEGABYTES} MB`);
    // It grows to megabytes of history, which only the native parser reads fast enough.
    const { mcpServers, projects } = Object(
      JSON.parse(
        readFileSync(file, "utf8")
          .replace(/^\uFEFF/, "")
          .trim() || "{}",
      ),
    );
    const keys = new Set(folders.flatMap((folder) => [folder, realPath(folder), folder.replaceAll("\\", "/")]));
    const local = [...keys]
      .map((key) => projects?.[key])
      .filter(isRecord)
      .map(({ mcpServers, disabledMcpServers, disabledMcpjsonServers }): Definitions => {
        const found = readServers({ mcpServers }, origin);
        const names = [disabledMcpServers, disabledMcpjsonServers].flat().filter((name) => typeof name === "string");
        return { ...found, servers: found.servers.map(forProject), off: [...found.off, ...names] };
      });
    return { user: readServers({ mcpServers }, origin), local };
  } catch (error) {
    // The parser's message quotes the text, which may be a key.
    return { user: unreadable(file, error instanceof SyntaxError ? "it is not JSON" : errorMessage(error)), local: [] };
  }
}

/** The servers that Claude Code's files give in this project, from low to high. */
export function readClaudeServers(place: { cwd: string; root: string; home: string; env: Environment }): Definitions[] {
  const { cwd, root, home, env } = place;
  const folders = [...new Set([root, cwd])];
  const claude = claudeFolder(place);
  const { user, local } = readState(join(env.CLAUDE_CONFIG_DIR ? claude : home, ".claude.json"), folders);
  const own = join(claude, ".mcp.json");
  const files = folders.flatMap((folder) => [join(folder, ".mcp.json"), join(folder, ".claude", ".mcp.json")]);
  return [
    user,
    readServerFile({ source: own }),
    ...files.filter((file) => file !== own).map((source) => readServerFile({ source, project: true })),
    ...local,
  ];
}
