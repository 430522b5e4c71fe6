#!/usr/bin/env node
import module from "node:module";
import { join } from "node:path";
import { isCliCommand, runCli } from "@omo/cli";
import { errorMessage, omoHome } from "@omo/core";
import { edition } from "./edition.ts";
import { readTuiFlags } from "./flags.ts";

// Each branch loads only its own code, which keeps the engine out of subcommands and the TUI out of `run`.
async function main(args: string[]): Promise<number> {
  const [first = "-"] = args;
  if (!first.startsWith("-") || isCliCommand(first, edition)) return runCli(args, edition);
  const flags = readTuiFlags(args);
  return (await import("./tui/tui.ts")).openTui(flags);
}

// From Node 22 on, this spares each start the compiling of the engine.
(module as { enableCompileCache?(folder: string): void }).enableCompileCache?.(join(omoHome(), "cache", "node"));

// A reader that has seen enough, such as `head`, must not end a job half way.
process.stderr.on("error", () => {});
let lost = false;
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || lost) return;
  lost = true;
  console.error(`Cannot write the output: ${error.message}`);
});

const code = await main(process.argv.slice(2)).catch((error) => {
  console.error(errorMessage(error));
  return 1;
});
// Providers' idle connections and the user's extensions would keep the process alive.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
);
// A stream reports a failed write a moment after its callback.
await new Promise(setImmediate);
process.exit(code || Number(lost));
