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

/** `codex sandbox` does not apply the user's command rules, so Codex is asked about each command of the script. */
export async function ruleAgainst(
  { command, cwd }: { command: string; cwd: string },
  sandbox: Sandbox,
): Promise<string | undefined> {
  const rules = ruleFiles(sandbox.cwd).flatMap((file) => ["--rules", file]);
  if (rules.length === 0) return undefined;
  const check = [sandbox.codex, "execpolicy", "check", "--resolve-host-executables", ...rules, "--"];
  for (const { text, words } of analyseShell(command, { cwd }).commands) {
    const { code, stdout, stderr } = await runProcess([...check, ...words]);
    if (code !== 0) return `Codex could not apply its rules to \`${text}\`. ${stderr.trim()}`;
    const { decision } = JSON.parse(stdout);
    if (decision === "forbidden") return `Codex's rules forbid \`${text}\`.`;
    if (decision === "prompt") return `Codex's rules want the user to approve \`${text}\`, and only its shell can ask.`;
  }
  return undefined;
}
