import { existsSync } from "node:fs";
import { win32 } from "node:path";

type Environment = Readonly<Record<string, string | undefined>>;

/** A copy of the environment no longer ignores the case of names. */
const variable = (env: Environment, name: string): string | undefined =>
  Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1];

/** These start WSL, which has other files and programs than the project. */
const STARTS_WSL = /\\(?:system32|sysnative|windowsapps)\\bash\.exe$/i;

/**
 * Where a program is on Windows, by the PATH alone. Left to themselves, Node and cross-spawn look in the working folder
 * first, where an untrusted project may keep a `git.exe`. For a missing program it gives a path that does not exist.
 */
export function windowsProgram(name: string, env: Environment, exists: (path: string) => boolean = existsSync): string {
  if (/[\\/]/.test(name)) return name;
  const root = variable(env, "SYSTEMROOT") ?? "C:\\Windows";
  const endings = (variable(env, "PATHEXT") ?? ".COM;.EXE;.BAT;.CMD").toLowerCase().split(";").filter(Boolean);
  const folders = (variable(env, "PATH") ?? "")
    .split(";")
    .map((folder) => folder.replaceAll('"', ""))
    .filter(win32.isAbsolute);
  function onPath(program: string): string[] {
    // Beside `x.cmd`, npm writes a shell script named `x`, which Windows cannot start.
    const hasEnding = endings.includes(win32.extname(program).toLowerCase());
    const files = hasEnding ? [program] : endings.map((ending) => program + ending);
    return folders.flatMap((folder) => files.map((file) => win32.join(folder, file)));
  }
  // Git for Windows brings bash, but puts only its `cmd` folder on the PATH.
  const gits = name === "bash" ? onPath("git").filter(exists) : [];
  const besideGit = gits.map((git) => win32.join(git, "..", "..", "bin", "bash.exe"));
  const found = [...besideGit, ...onPath(name)].find((path) => !STARTS_WSL.test(path) && exists(path));
  return found ?? win32.join(root, "not on the PATH", name);
}

/** What to hand to `spawn` for a program's name. */
export const programPath = (name: string, env: Environment = process.env): string =>
  process.platform === "win32" ? windowsProgram(name, env) : name;
