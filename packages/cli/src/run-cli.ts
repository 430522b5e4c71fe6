import { parseArgs } from "node:util";
import { didYouMean } from "@omo/config";
import { errorMessage } from "@omo/core";
import type { Arguments, Command, CommandEntry, Context, Edition, Terminal } from "./command.ts";
import { commands } from "./commands.ts";
import { createContext } from "./context.ts";
import { commandHelp, overview } from "./help.ts";
import { processTerminal } from "./terminal.ts";

const HELP = ["help", "--help", "-h"];
const VERSION = ["--version", "-v"];

const entriesOf = (edition: Edition): Record<string, CommandEntry> => ({
  ...edition.commands,
  ...commands,
  ...edition.commands,
});

/** Whether `runCli` handles arguments that start with this word. */
export function isCliCommand(word: string, edition: Edition): boolean {
  return [...HELP, ...VERSION, ...Object.keys(entriesOf(edition))].some((name) => name.split(" ")[0] === word);
}

function readArguments(name: string, command: Command, args: string[]): Arguments {
  const options = { ...command.options, help: { type: "boolean", short: "h" } } as const;
  try {
    return parseArgs({ args, options, allowPositionals: command.arguments !== undefined });
  } catch (error) {
    const [problem = ""] = errorMessage(error).split(/\.\s/);
    const [, unknown] = /^Unknown option '(.*)'/.exec(problem) ?? [];
    const flags = Object.keys(options).map((option) => `--${option}`);
    throw new Error(`${problem}.${unknown ? didYouMean(unknown, flags) : ""} See \`omo ${name} --help\`.`);
  }
}

async function runCommand(name: string, entry: CommandEntry, args: string[], context: Context): Promise<number> {
  const { command } = await entry.load();
  const { values, positionals } = readArguments(name, command, args);
  if (!values.help) return (await command.run({ values, positionals }, context)) ?? 0;
  context.print(commandHelp(`${context.edition.name} ${name}`, entry.summary, command));
  return 0;
}

/** For arguments that name no command: help where it was asked for, else what they may have meant. */
function explain(argv: readonly string[], { edition, print, warn, spell }: Context): number {
  const entries = entriesOf(edition);
  const [first = "help", second] = argv;
  const group = Object.entries(entries).filter(([name]) => name.startsWith(`${first} `));
  const help =
    group.length > 0 ? overview({ name: edition.name }, Object.fromEntries(group)) : overview(edition, entries);
  if (HELP.includes(first) || (group.length > 0 && HELP.includes(second ?? "help"))) {
    print(help);
    return 0;
  }
  const typed = group.length > 0 ? `${first} ${second}` : first;
  const forJob = entries.run
    ? 'For a job, use `omo run "<message>"`.'
    : "A job goes to `opencode run` or `codex exec`.";
  const advice = didYouMean(typed, Object.keys(entries)) || (group.length > 0 ? "" : ` ${forJob}`);
  warn(spell(`Unknown command "${typed}".${advice} \`omo help\` lists the commands.`));
  return 1;
}

/** Runs one subcommand, and returns the exit code. `argv` starts after the program's name. */
export async function runCli(
  argv: readonly string[],
  edition: Edition,
  terminal: Partial<Terminal> = {},
): Promise<number> {
  const context = createContext(edition, { ...processTerminal(), ...terminal });
  const [first = "", ...rest] = argv;
  const words = VERSION.includes(first) ? ["version"] : first === "help" ? [...rest, "--help"] : argv;
  const entries = new Map(Object.entries(entriesOf(edition)));
  for (const length of [2, 1]) {
    const name = words.slice(0, length).join(" ");
    const entry = entries.get(name);
    if (!entry) continue;
    return runCommand(name, entry, words.slice(length), context).catch((error) => {
      const isInterrupt = error.name === "AbortError";
      context.warn(isInterrupt ? "Stopped." : `${edition.name} ${name}: ${context.spell(errorMessage(error))}`);
      return isInterrupt ? 130 : 1;
    });
  }
  return explain(words, context);
}
