import { parse, resolve, sep } from "node:path";
import { from, isEnvFile, statOf } from "../paths.ts";
import type { Arg, FileUse } from "./effects.ts";
import type { Scope } from "./words.ts";

const NO_FILE = /^(-?|\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/\d+))$/;
const MAX_PATH = 4096;

/** The absolute paths that an argument may mean. */
export function pathsOf({ text, known }: Arg, cwds: Scope["cwds"]): (string | undefined)[] {
  if (!known) return [undefined];
  return parse(text).root ? [text] : cwds.map((cwd) => cwd && from(cwd, text));
}

export function locate({ path, ifFolder, ...use }: FileUse<Arg>, cwds: Scope["cwds"]): FileUse[] {
  if (path.known && NO_FILE.test(path.text) && (path.text !== "-" || use.kind === "read")) return [];
  // The folder of `$somewhere/.env` is unknown, but its name says enough.
  if (!path.known && use.kind === "read" && isEnvFile(path.text))
    return [{ ...use, path: from(cwds[0] ?? sep, ".env") }];
  return pathsOf(path, cwds).flatMap((found) =>
    found && ifFolder && statOf(found)?.isDirectory()
      ? locate({ ...use, path: ifFolder }, cwds)
      : { ...use, path: found },
  );
}

/** `/api/users` is no path on a disk without `/api`. */
function couldBePath(path: string, text: string): boolean {
  const { root } = parse(text);
  if (root) return text !== root && statOf(root + text.slice(root.length).split(/[\\/]/)[0]) !== undefined;
  return statOf(path) !== undefined || (text.startsWith("../") && resolve(path) !== path);
}

/** The files among the arguments of a program whose arguments omo does not know, inline code included. */
export function mentioned({ text, known }: Arg, cwds: Scope["cwds"]): FileUse[] {
  if (!known) return isEnvFile(text) ? locate({ kind: "read", path: { text, known } }, cwds) : [];
  const existing = (name: string, accepts: (path: string, text: string) => boolean): FileUse[] =>
    name.length > MAX_PATH || NO_FILE.test(name)
      ? []
      : pathsOf({ text: name, known }, cwds).flatMap((path) =>
          path && accepts(path, name) ? { kind: "read", path } : [],
        );
  const quoted = new Set(Array.from(text.matchAll(/["']([\w./-]*[./][\w-]+)["']/g), ([, name = ""]) => name));
  return [
    ...existing(text.replace(/^[\w-]+=/, ""), couldBePath),
    ...[...quoted].flatMap((name) => existing(name, (path) => statOf(path)?.isFile() === true)),
  ];
}
