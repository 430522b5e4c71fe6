import { readFileSync, statSync } from "node:fs";
import { onPath } from "@omo/code-tools";
import { realPath } from "@omo/config";
import type { Check, Context } from "../command.ts";

/** The mark in the script that its installer for Codex writes, or the folder of its package. */
const INCUMBENT = /OMO_GENERATED_RUNTIME_WRAPPER|node_modules[\\/](oh-my-open(agent|code)|lazycodex(-ai)?|omo-ai)[\\/]/;
const MAX_SCRIPT_BYTES = 20_000;

/** oh-my-openagent has a command named `omo` too. It is recognised without being run. */
export function checkCommandName(context: Context): Check[] {
  const [file] = onPath("omo", context);
  if (!file) return [];
  const script = statSync(file).size <= MAX_SCRIPT_BYTES ? readFileSync(file, "utf8") : "";
  if (!INCUMBENT.test(realPath(file)) && !INCUMBENT.test(script)) return [];
  const message = `${file} is oh-my-openagent's, so typing omo starts that program`;
  const fix = "To use the standalone, rename that file, or put npm's global folder before it on your PATH.";
  return [{ name: "PATH", status: "warn", message, details: [fix] }];
}
