import { resolve } from "node:path";
import {
  type Action,
  actionKey,
  defineTool,
  type Session,
  type Tool,
  type ToolContext,
  type ToolResult,
} from "@omo/core";
import * as z from "zod";
import { type Confine, type Machine, unconfined } from "../programs.ts";
import { argumentsOf, COMMAND_NAMES, operandKind, parseTmux, type TmuxCommand } from "./commands.ts";
import { startTmux, type TmuxServer } from "./server.ts";
import { commandsIn, followSessions, inDoubt, typedBy, type Unsent, unsentAfter } from "./typing.ts";

export interface Terminals {
  tool: Tool;
  /** The names of a conversation's open tmux sessions. */
  open(session: Session): Promise<string[]>;
  close(session: Session): Promise<void>;
  stop(): Promise<void>;
}

interface Terminal {
  server: TmuxServer;
  sandbox: string;
  lines: Unsent;
  /** The last call that types. */
  typing: Promise<unknown>;
}

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

const types = (command: TmuxCommand): boolean => operandKind(command) === "keys";

/** tmux itself, and everything that it would run or type, each for the shell's rules to judge. */
function actionsOf(commands: readonly TmuxCommand[], waiting: Unsent, { cwd }: Session): Action[] {
  return commands.flatMap((command) => {
    const { operands, flags } = command;
    const lines = [["tmux", ...argumentsOf(command)].map(quoted).join(" ")];
    if (operandKind(command) === "program" && operands.length > 0)
      lines.push(operands.length === 1 ? (operands[0] as string) : operands.map(quoted).join(" "));
    if (types(command)) {
      const typed = typedBy(command);
      lines.push(...["", ...waiting.values()].flatMap((line) => commandsIn(line + typed)));
      waiting = unsentAfter(waiting, command);
    }
    return [...new Set(lines)].map(
      (text): Action => ({ kind: "shell", command: text, cwd: resolve(cwd, flags.get("c") ?? "") }),
    );
  });
}

export function createTerminals(machine: Machine): Terminals {
  const terminals = new Map<string, Terminal>();

  function terminalOf({ id, cwd }: Session, confine: Confine): Terminal {
    const sandbox = JSON.stringify(confine(["tmux"]));
    const old = terminals.get(id);
    if (old?.sandbox === sandbox && !old.server.isGone()) return old;
    // Shells that were started with other rights are not typed into.
    void old?.server.stop();
    const terminal = { server: startTmux(machine, confine, cwd), sandbox, lines: new Map(), typing: Promise.resolve() };
    terminals.set(id, terminal);
    return terminal;
  }

  async function close({ id }: Pick<Session, "id">): Promise<void> {
    const terminal = terminals.get(id);
    terminals.delete(id);
    await terminal?.server.stop();
  }

  async function send(terminal: Terminal, commands: readonly TmuxCommand[], context: ToolContext): Promise<ToolResult> {
    const { session, permit, signal } = context;
    const before = terminal.lines;
    const judged = new Set(actionsOf(commands, new Map(), session).map(actionKey));
    const joined = actionsOf(commands, before, session).filter((action) => !judged.has(actionKey(action)));
    if (joined.length > 0) await permit(joined);
    for (const { flags } of commands) {
      if (flags.has("c")) flags.set("c", resolve(session.cwd, flags.get("c") ?? "").replaceAll("#", "##"));
    }
    const args = commands.flatMap((command) => [";", ...argumentsOf(command)]).slice(1);
    const { code, stdout, stderr } = await terminal.server.run(args, session.cwd, signal);
    const after = commands.filter(types).reduce(unsentAfter, terminal.lines);
    terminal.lines = code === 0 ? followSessions(after, commands) : inDoubt(terminal.lines, after, stderr);
    if (commands.some(({ name }) => name === "kill-server")) await close(session);
    if (code === null) return { text: "tmux was interrupted, or took over 60 s.", failed: true };
    return { text: `${stdout}${stderr}`.trimEnd() || "Done.", failed: code !== 0 };
  }

  const tool = defineTool({
    name: "interactive_bash",
    like: "bash",
    description: `Drive a REPL, debugger or full-screen program in a private tmux server, which closes with the conversation. Commands: ${COMMAND_NAMES.join(", ")}.`,
    input: z.object({
      tmux_command: z
        .string()
        .describe(
          "Without `tmux`, as in: new-session -s py python3; send-keys -t py '1+1' Enter. Then read the screen with capture-pane -t py",
        ),
    }),
    actions: ({ tmux_command }, session) => actionsOf(parseTmux(tmux_command), new Map(), session),
    run({ tmux_command }, context): Promise<ToolResult> {
      const commands = parseTmux(tmux_command);
      const terminal = terminalOf(context.session, context.confine ?? unconfined);
      if (!commands.some(types)) return send(terminal, commands, context);
      // Calls of one step may each type a part of a line, so each is judged once those before it are sent.
      const sent = terminal.typing.then(() => send(terminal, commands, context));
      terminal.typing = sent.catch(() => {});
      return sent;
    },
  });

  return {
    tool,
    close,
    async open({ id, cwd }): Promise<string[]> {
      const server = terminals.get(id)?.server;
      const listed = server?.isGone() ? undefined : await server?.run(["list-sessions", "-F", "#S"], cwd);
      return listed?.stdout.split("\n").filter(Boolean) ?? [];
    },
    stop: async () => void (await Promise.all([...terminals.keys()].map((id) => close({ id })))),
  };
}
