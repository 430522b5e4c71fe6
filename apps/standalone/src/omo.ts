#!/usr/bin/env node
import { isCliCommand, runCli } from "@omo/cli";
import { errorMessage } from "@omo/core";
import { edition } from "./edition.ts";
import { readTuiFlags } from "./flags.ts";

// Each branch loads only its own code, which keeps the engine out of subcommands and the TUI out of `run`.
async function main(args: string[]): Promise<number> {
  const [first = "-"] = args;
  if (!first.startsWith("-") || isCliCommand(first, edition)) return runCli(args, edition);
  const flags = readTuiFlags(args);
  return (await import("./tui/tui.ts")).openTui(flags);
}

const code = await main(process.argv.slice(2)).catch((error) => {
  console.error(errorMessage(error));
  return 1;
});
// Providers' idle connections and the user's extensions would keep the process alive.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
);
process.exit(code);
