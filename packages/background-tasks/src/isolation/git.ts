import { spawn } from "node:child_process";
import { devNull } from "node:os";
import { buffer } from "node:stream/consumers";
import { programPath } from "@omo/core";

/** A repository's own settings may name programs for git to run, and the project may not be trusted. */
const RUN_NOTHING = ["-c", "core.fsmonitor=false", "-c", `core.hooksPath=${devNull}`];
/** With the user's own settings, git might overlook a change, or write an index that cannot be copied. */
const PLAIN_INDEX = ["-c", "core.ignoreStat=false", "-c", "core.splitIndex=false"];
const ENVIRONMENT = {
  GIT_ALLOW_PROTOCOL: "",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_AUTHOR_NAME: "omo",
  GIT_AUTHOR_EMAIL: "omo@localhost",
  GIT_COMMITTER_NAME: "omo",
  GIT_COMMITTER_EMAIL: "omo@localhost",
};

/** Resolves with the command's output, and rejects with its complaint. */
export type Git = (args: readonly string[], input?: string) => Promise<Buffer>;

/** With `gitDir`, `cwd` is the work tree, whatever repository lies there. */
export function gitIn(cwd: string, gitDir?: string): Git {
  // Variables such as GIT_INDEX_FILE would point at the user's repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_PATH)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...ENVIRONMENT };
  const place = gitDir ? ["--git-dir", gitDir, "--work-tree", cwd] : [];
  return async (args, input) => {
    const child = spawn(programPath("git"), [...RUN_NOTHING, ...PLAIN_INDEX, ...place, ...args], {
      cwd,
      env,
      windowsHide: true,
    });
    const exit = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
    child.stdin.on("error", () => {}).end(input);
    const [code, output, complaint] = await Promise.all([exit, buffer(child.stdout), buffer(child.stderr)]);
    if (code !== 0) throw new Error(`git ${args[0]} failed: ${complaint.toString().trim()}`);
    return output;
  };
}

export const line = (output: Buffer): string => output.toString().replace(/\r?\n$/, "");
export const fields = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);
export const joinFields = (values: readonly string[]): string => values.map((value) => `${value}\0`).join("");
