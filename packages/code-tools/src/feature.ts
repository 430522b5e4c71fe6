import type { Feature, Services, Tool, ToolName } from "@omo/core";
import type { LanguageServerOptions, LanguageServers } from "./lsp/pool.ts";
import type { Terminals } from "./tmux/tool.ts";
import type { ToolOptions } from "./tool-options.ts";

export { type CommentCheckerOptions, commentChecker } from "./comments/feature.ts";

export interface CodeToolsOptions extends ToolOptions, LanguageServerOptions {
  /** Close a conversation's tmux sessions with it, and name them in its summaries. True by default. */
  trackTerminals?: boolean;
}

const named = (like: string | undefined, ...tools: string[]): ToolName[] => tools.map((tool) => ({ tool, like }));

function languageServers(options: CodeToolsOptions): Feature {
  let servers: LanguageServers | undefined;
  return {
    name: "lsp",
    rareTools: {
      names: [
        ...named(
          "lsp",
          "lsp_goto_definition",
          "lsp_find_references",
          "lsp_symbols",
          "lsp_diagnostics",
          "lsp_prepare_rename",
        ),
        ...named("edit", "lsp_rename"),
      ],
      async load(): Promise<Tool[]> {
        const [{ createLanguageServers }, { lspTools }] = await Promise.all([
          import("./lsp/pool.ts"),
          import("./lsp/tools.ts"),
        ]);
        servers = createLanguageServers(options);
        return lspTools(servers, options);
      },
    },
    dispose: () => servers?.stop(),
  };
}

function interactiveBash({ trackTerminals = true, ...machine }: CodeToolsOptions): Feature {
  let terminals: Terminals | undefined;
  return {
    name: "interactive-bash",
    rareTools: {
      names: named("bash", "interactive_bash"),
      async load(): Promise<Tool[]> {
        terminals = (await import("./tmux/tool.ts")).createTerminals(machine);
        return [terminals.tool];
      },
    },
    async onCompact(_, session): Promise<{ keep: string } | undefined> {
      const open = trackTerminals ? await terminals?.open(session) : undefined;
      return open?.length ? { keep: `Open in interactive_bash: the tmux sessions ${open.join(", ")}.` } : undefined;
    },
    onEvent(event, session): void {
      if (trackTerminals && event.type === "closed") void terminals?.close(session);
    },
    dispose: () => terminals?.stop(),
  };
}

/** Every tool is a rare one: a request holds only its name, and its code loads on first use. */
export function codeTools({ host: { archive } }: Pick<Services, "host">, options: CodeToolsOptions): Feature[] {
  const astGrep: Feature = {
    name: "ast-grep",
    rareTools: {
      names: [...named("grep", "ast_grep_search"), ...named("edit", "ast_grep_replace")],
      load: async () => (await import("./ast-grep/tools.ts")).astGrepTools(options),
    },
  };
  const history: Feature | undefined = archive && {
    name: "session-history",
    rareTools: {
      names: named(undefined, "session_list", "session_read", "session_search", "session_info"),
      load: async () => (await import("./history-tools.ts")).historyTools(archive, options),
    },
  };
  return [languageServers(options), astGrep, ...(history ? [history] : []), interactiveBash(options)];
}
