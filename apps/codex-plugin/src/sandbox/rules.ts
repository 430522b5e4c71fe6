import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "@omo/core/process";
import { analyseShell } from "@omo/harness/shell";
import { configFolders } from "../places.ts";
import type { Sandbox } from "./state.ts";

function ruleFiles(cwd: string): string[] {
  return configFolders(cwd)
    .map((folder) => join(folder, "rules"))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).flatMap((name) => (name.endsWith(".rules") ? [join(folder, name)] : [])));
}

/**
 * Whether the user's command rules want a question. Throws when they forbid a command.
 * `codex sandbox` does not apply them, so Codex is asked about each command of the script.
 */
export async function rulesAsk({ command, cwd }: { command: string; cwd: string }, sandbox: Sandbox): Promise<boolean> {
  const rules = ruleFiles(sandbox.cwd).flatMap((file) => ["--rules", file]);
  if (rules.length === 0) return false;
  let asks = false;
  const check = [sandbox.codex, "execpolicy", "check", "--resolve-host-executables", ...rules, "--"];
  for (const { text, words } of analyseShell(command, { cwd }).commands) {
    const { code, stdout, stderr } = await runProcess([...check, ...words]);
    if (code !== 0) throw new Error(`Codex could not apply its rules to \`${text}\`. ${stderr.trim()}`);
    const { decision } = JSON.parse(stdout);
    if (decision === "forbidden") throw new Error(`Codex's rules forbid \`${text}\`.`);
    asks ||= decision === "prompt";
  }
  return asks;
}
