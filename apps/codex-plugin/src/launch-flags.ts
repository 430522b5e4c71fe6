import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { programPath } from "@omo/core";

/** The flags of a Codex command line that change its config. */
export interface LaunchFlags {
  /** Each as `key=value`, in order. */
  overrides: string[];
  profile?: string;
  /** A flag that an app server has no way to honour. */
  unrepeatable?: string;
  subcommand?: string;
  /** What looks like a subcommand may be the first word of a prompt. */
  isGuessed?: boolean;
}

const AS_OVERRIDE: Record<string, (value: string) => string> = {
  "-c": (value) => value,
  "--config": (value) => value,
  "--enable": (feature) => `features.${feature}=true`,
  "--disable": (feature) => `features.${feature}=false`,
  "-a": (policy) => `approval_policy=${policy}`,
  "--ask-for-approval": (policy) => `approval_policy=${policy}`,
};
const PROFILE = ["-p", "--profile"];
const UNREPEATABLE = ["--ignore-user-config", "--ignore-rules"];
const OTHER_VALUED =
  `-m --model -s --sandbox -C --cd -i --image -o --output-last-message --output-schema --add-dir --color
  --cyber-access-program --env --listen --local-provider --remote --remote-auth-token-env --thread-source`.split(/\s+/);
const SUBCOMMANDS = ["exec", "e", "review", "resume", "fork", "app-server"];

function splitFlag(word: string): [flag: string, value?: string] {
  const [, flag = word, value] = /^(--[^=]+)=(.*)$/s.exec(word) ?? /^(-[a-zA-Z])=?(.+)$/s.exec(word) ?? [];
  return [flag, value];
}

/** Without `exact`, the words came from splitting a line at spaces, so what follows free text may be part of it. */
export function parseLaunchFlags(args: readonly string[], exact: boolean): LaunchFlags {
  const flags: LaunchFlags = { overrides: [] };
  const words = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined);
  const operands: string[] = [];
  const isDoubtful = (): boolean => !exact && operands.some((operand) => !SUBCOMMANDS.includes(operand));
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [flag, attached] = splitFlag(word);
    const value = (): string => attached ?? words.shift() ?? "";
    const override = Object.hasOwn(AS_OVERRIDE, flag) ? AS_OVERRIDE[flag] : undefined;
    if (UNREPEATABLE.includes(flag) || (isDoubtful() && (override || PROFILE.includes(flag))))
      flags.unrepeatable = flag;
    else if (override) flags.overrides.push(override(value()));
    else if (PROFILE.includes(flag)) flags.profile = value();
    else if (flag === "--search") flags.overrides.push("web_search=live");
    else if (OTHER_VALUED.includes(flag)) value();
    else if (!flag.startsWith("-")) operands.push(flag);
  }
  return { ...flags, subcommand: SUBCOMMANDS.find((name) => name === operands[0]), ...(!exact && { isGuessed: true }) };
}

export const codexPid = (): number => Number(process.env.OMO_CODEX_PID ?? process.ppid);

/** The words after the program in a Windows command line, where a backslash is special only before a quote. */
export function windowsArguments(line: string): string[] {
  const words = line.match(/(?:\\[\\"]|"(?:\\[\\"]|[^"])*"?|[^\s"])+/g) ?? [];
  const unquoted = (_: string, slashes: string): string =>
    "\\".repeat(slashes.length >> 1) + (slashes.length % 2 ? '"' : "");
  return words.slice(1).map((word) => word.replace(/(?<!\\)(\\*)"/g, unquoted));
}

/** Of the Codex that started this server. */
export function launchFlags(): LaunchFlags {
  const pid = codexPid();
  if (process.platform === "linux") {
    return parseLaunchFlags(readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(1), true);
  }
  if (process.platform === "win32") {
    const query = `(Get-CimInstance Win32_Process -Filter ProcessId=${pid}).CommandLine`;
    const args = ["-NoProfile", "-Command", `[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); ${query}`];
    const line = execFileSync(programPath("powershell"), args, { encoding: "utf8", windowsHide: true });
    return parseLaunchFlags(windowsArguments(line.trim()), true);
  }
  const line = execFileSync("ps", ["-ww", "-o", "args=", "-p", `${pid}`], { encoding: "utf8" });
  const args = line.replace(/^.*?codex[\w.-]*"?(?=\s)/i, "");
  return parseLaunchFlags(args.trim().split(/\s+/), false);
}
