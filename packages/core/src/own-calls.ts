import type { ToolResult } from "./call.ts";
import type { Host } from "./host.ts";
import type { Ran } from "./process.ts";
import { runTool, type ToolHooks } from "./run-tool.ts";
import type { Session } from "./session.ts";
import type { Files, Tool } from "./tool.ts";

export interface ShellOptions {
  signal: AbortSignal;
  /** Reach the command as `$1`, `$2`…, so that they stay text. */
  parameters?: readonly string[];
}

/** What a feature does when no model asked for it, under the guards, rules and sandbox of a model's call. */
export interface OwnCalls {
  /** The tool need not be one that the model is offered. No `afterTool` runs, since no model sees the call. */
  invoke(tool: Tool, input: unknown, session: Session, signal: AbortSignal): Promise<ToolResult>;
  /** Rejects when the command is refused or cannot start. */
  shell(command: string, session: Session, options: ShellOptions): Promise<Ran>;
}

export function createOwnCalls(
  host: Host,
  guards: Pick<ToolHooks, "beforeTool"> & { shellEnv(): Readonly<Record<string, string>> },
  files: Files,
): OwnCalls {
  const hooks: ToolHooks = {
    beforeTool: (call, session) => guards.beforeTool({ ...call, automatic: true }, session),
    rewriteCall: async () => undefined,
    afterTool: async () => ({}),
  };

  const invoke: OwnCalls["invoke"] = async (tool, input, session, signal) => {
    if (!host.lend) return { text: "This host lets omo act only inside a tool call.", failed: true };
    const access = await host.lend(session, signal);
    return runTool(tool, input, session, { ...access, files: access.files ?? files }, hooks);
  };

  return {
    invoke,
    async shell(command, session, { signal, parameters = [] }): Promise<Ran> {
      let ran: Ran | undefined;
      const bash: Tool = {
        name: "bash",
        description: "",
        parameters: {},
        actions: () => [{ kind: "shell", command, cwd: session.cwd }],
        async run(_, { confine = (argv): readonly string[] => argv }): Promise<ToolResult> {
          const { runProcess, shellArgv } = await import("./process.ts");
          const env = { ...process.env, ...guards.shellEnv() };
          ran = await runProcess(confine(shellArgv(command, ...parameters)), { cwd: session.cwd, env, signal });
          return { text: "" };
        },
      };
      const { text } = await invoke(bash, { command }, session, signal);
      if (!ran) throw new Error(text);
      return ran;
    },
  };
}
