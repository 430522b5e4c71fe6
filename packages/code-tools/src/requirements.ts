import { errorMessage } from "@omo/core";
import { AST_GREP_MISSING, findAstGrep } from "./ast-grep/matches.ts";
import { launchOf, notInstalled } from "./lsp/launch.ts";
import { extensionOf, type ServerSettings, serversFrom } from "./lsp/servers.ts";
import { sourceFiles } from "./lsp/workspace-files.ts";
import type { Machine } from "./programs.ts";
import { findTmux, TMUX_MISSING } from "./tmux/server.ts";

export interface Requirement {
  name: string;
  /** A tool that needs it. */
  tool: string;
  /** Where it is, when it can run. */
  path?: string;
  problem?: string;
}

const MAX_ENTRIES = 50_000;

function requirement(name: string, tool: string, missing: string, find: () => string | undefined): Requirement {
  try {
    const path = find();
    return path ? { name, tool, path } : { name, tool, problem: missing };
  } catch (error) {
    return { name, tool, problem: errorMessage(error) };
  }
}

/** The programs that the tools would use in this project. It runs none, and asks `trusts` what a tool would ask. */
export function requirements(machine: Machine, settings?: Readonly<Record<string, ServerSettings>>): Requirement[] {
  const unserved = new Set(sourceFiles(machine.root, () => true, MAX_ENTRIES).map(extensionOf));
  const servers = serversFrom(settings).flatMap((server) => {
    const { name, extensions } = server;
    const tool = "lsp_diagnostics";
    if (extensions.length === 0)
      return { server, found: { name, tool, problem: `lsp.${name} in omo.jsonc has no extensions.` } };
    if (!extensions.some((extension) => unserved.has(extension))) return [];
    const found = requirement(name, tool, notInstalled(server), () => launchOf(server, machine)?.argv[0]);
    if (found.path) for (const extension of extensions) unserved.delete(extension);
    return { server, found };
  });
  // Of the built-in servers for one language, one is enough to have, and one to recommend.
  const worthTelling = servers.filter(
    ({ server, found }) =>
      found.path || server.extensions.filter((extension) => unserved.delete(extension)).length > 0 || server.configured,
  );
  return [
    ...worthTelling.map(({ found }) => found),
    requirement("ast-grep", "ast_grep_search", AST_GREP_MISSING, () => findAstGrep(machine)),
    requirement("tmux", "interactive_bash", TMUX_MISSING, () => findTmux(machine)),
  ];
}
