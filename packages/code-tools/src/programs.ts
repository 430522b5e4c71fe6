import { join, relative, resolve } from "node:path";
import { isInside } from "@omo/core";
import which from "which";

/** Something of the project's own that would be executed. */
export interface ProjectCode {
  kind: string;
  file: string;
  runs: readonly string[];
}

/** Where programs are looked for. */
export interface Machine {
  /** The project's top folder. */
  root: string;
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  trusts(code: ProjectCode): boolean;
}

/** Wraps a program's arguments so that it runs in a sandbox. */
export type Confine = (argv: readonly string[]) => readonly string[];

export const unconfined: Confine = (argv) => argv;
export const NEEDS_TRUST = "The user can allow that with `omo trust`.";
const PROJECT_BINS = ["node_modules/.bin", ".venv/bin", ".venv/Scripts"];

/** In a session started from the home folder, what the user installed there is still theirs. */
export const isProjects = (path: string, { root, home }: Machine): boolean =>
  isInside(path, root) && !isInside(home, root);

export function onPath(name: string, { env }: Pick<Machine, "env">): string[] {
  const path = env.PATH ?? env.Path;
  const found = (path && which.sync(name, { path, all: true, nothrow: true })) || [];
  return found.map((each) => resolve(each));
}

/** The project's own copy when it is trusted, or else the user's. Undefined when there is neither. */
export function findProgram(name: string, kind: string, machine: Machine): string | undefined {
  const { root, home } = machine;
  const isPath = /[/\\]/.test(name);
  const executable = (path: string): string | [] => which.sync(path, { nothrow: true }) ?? [];
  const local = isPath ? [] : PROJECT_BINS.flatMap((folder) => executable(join(root, folder, name)));
  const given = resolve(
    root,
    name.replace(/^~(?=[/\\])/, () => home),
  );
  const found = [...local, ...(isPath ? [executable(given)].flat() : onPath(name, machine))];
  const usable = found.find(
    (path) =>
      !(local.includes(path) || isProjects(path, machine)) ||
      machine.trusts({ kind, file: path, runs: [relative(root, path)] }),
  );
  if (usable || found.length === 0) return usable;
  throw new Error(`The only ${name} is the project's own, ${found[0]}, which is not trusted. ${NEEDS_TRUST}`);
}
