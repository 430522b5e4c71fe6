import { parseArgs } from "node:util";
import { errorCode } from "../error-code.ts";
import { checkedIdLength } from "../line-id.ts";
import { edit, type Outcome, read } from "./commands.ts";

const USAGE = `Usage:
  hashline read <file> [--offset <line>] [--limit <count>] [--json]
  hashline edit <file> [<edits>] [--rev <rev> | --base <old file> | --unchecked-ranges] [--json]
  hashline mcp [<root> | --root <root>]

read prints each line as LINE#ID|text, then the file's rev.
edit takes JSON, from standard input if <edits> is left out, and applies all of it or none:
  [{"op": "replace", "at": "12#ab", "to": "15#cd", "lines": ["new text"]}]
  op is replace, delete, insert_before or insert_after. Pass the last rev that was printed.
mcp serves both as tools on standard input and output, for files under <root> (default: the working folder).

--id-length 4 gives longer IDs. Exit codes: 0 done, 1 edit rejected, 2 error.`;

const OPTIONS = {
  offset: { type: "string" },
  limit: { type: "string" },
  rev: { type: "string" },
  base: { type: "string" },
  root: { type: "string" },
  "unchecked-ranges": { type: "boolean" },
  "id-length": { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

const COMMANDS = new Map([
  ["read", { operands: 1, options: ["offset", "limit", "json", "id-length"] }],
  ["edit", { operands: 2, options: ["rev", "base", "unchecked-ranges", "json", "id-length"] }],
  ["mcp", { operands: 1, options: ["root", "id-length"] }],
]);

function checkUsage([name = "", ...operands]: readonly string[], options: readonly string[]): void {
  const command = COMMANDS.get(name);
  if (!command) throw new Error(`${name ? `There is no command named ${name}` : "Name a command"}.\n\n${USAGE}`);
  const stray = options.find((option) => !command.options.includes(option));
  if (stray) throw new Error(`${name} has no --${stray}.`);
  if (operands.length > command.operands) throw new Error(`${name} has no use for ${operands.at(-1)}.`);
  if (operands.length === 0 && name !== "mcp") throw new Error(`${name} needs a file.`);
}

function count(option: string, value: string | undefined): number | undefined {
  if (value !== undefined && !/^\d+$/.test(value)) throw new Error(`--${option} takes a number, not ${value}.`);
  return value === undefined ? undefined : Number(value);
}

function print(outcome: Outcome, json: boolean | undefined): number {
  // Such as when the output goes to `head`.
  process.stdout.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") throw error;
  });
  const text = json ? JSON.stringify(outcome) : `${outcome.text && `${outcome.text}\n`}rev: ${outcome.rev}`;
  process.stdout.write(`${text}\n`);
  return outcome.ok ? 0 : 1;
}

async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  checkUsage(positionals, Object.keys(values));
  const [command, name = ".", json] = positionals;
  const idLength = checkedIdLength(count("id-length", values["id-length"]));
  if (command === "read") {
    const window = { offset: count("offset", values.offset), limit: count("limit", values.limit) };
    return print(await read(name, { ...window, idLength }), values.json);
  }
  if (command === "edit") {
    const { rev, base, "unchecked-ranges": uncheckedRanges } = values;
    return print(await edit(name, json, { rev, base, uncheckedRanges, idLength }), values.json);
  }
  const { serve } = await import("./mcp.ts");
  serve(values.root ?? name, idLength, new URL("../../package.json", import.meta.url));
  return 0;
}

/** Returns the exit code. */
export function main(args: string[]): Promise<number> {
  return run(args).catch((error) => {
    console.error(`hashline: ${error.message}`);
    return 2;
  });
}
