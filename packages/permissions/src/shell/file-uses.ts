import { isAbsolute, parse, sep } from "node:path";
import { from, statOf } from "../paths.ts";
import { type Arg, type FileUse, literal } from "./effects.ts";
import type { Scope } from "./words.ts";

const NO_FILE = /^(\/dev\/(null|zero|u?random|tty|stdout|stderr|fd\/(1|2|63)))?$/;
/** Writing to one of these opens again, for writing, whatever file it was opened to read. */
const INPUT = /^\/dev\/(stdin|fd\/\d+)$/;
const MAX_PATH = 4096;

/** The absolute paths that an argument may mean. */
export function pathsOf({ text, known }: Arg, cwds: Scope["cwds"]): (string | undefined)[] {
  if (!known) return [undefined];
  // Git Bash writes C:\ as /c/.
  if (sep !== "/" && /^\/[a-z](?:\/|$)/i.test(text)) return [`${text[1]}:/${text.slice(3)}`];
  return isAbsolute(text) ? [text] : cwds.map((cwd) => cwd && from(cwd, text));
}

const visited = (folder: string | undefined, cwds: Scope["cwds"]): FileUse[] =>
  folder === undefined ? [] : pathsOf(literal(folder), cwds).map((path) => ({ kind: "visit", path }));

export function locate({ kind, path, deep, shows, ifFolder }: FileUse<Arg>, cwds: Scope["cwds"]): FileUse[] {
  const looks = kind === "read" || kind === "visit";
  if (NO_FILE.test(path.text) || (looks && (path.text === "-" || INPUT.test(path.text)))) return [];
  if (!path.known || INPUT.test(path.text)) return [{ kind, path: undefined, deep }, ...visited(path.folder, cwds)];
  return pathsOf(path, cwds).flatMap((found) =>
    found && ifFolder && statOf(found)?.isDirectory()
      ? locate({ kind, path: ifFolder, deep }, cwds)
      : { kind, path: found, deep, shows },
  );
}

/** `/api/users` is no path on a disk without `/api`, and neither is `// a comment`. */
function couldBePath(path: string, text: string): boolean {
  const { root } = parse(text);
  const top = text.slice(root.length).split(/[\\/]/)[0];
  if (root) return Boolean(top) && statOf(root + top) !== undefined;
  return statOf(path) !== undefined || text.startsWith("../");
}

/** The files among the arguments of a program whose arguments omo does not know, inline code included. */
export function mentioned({ text, known, folder }: Arg, cwds: Scope["cwds"]): FileUse[] {
  if (!known) return folder && couldBePath(from(cwds[0] ?? "", folder), folder) ? visited(folder, cwds) : [];
  const existing = (name: string, accepts: (path: string, text: string) => boolean): FileUse[] =>
    name.length > MAX_PATH || NO_FILE.test(name) || INPUT.test(name)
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

/** The `.env` files that a script names anywhere, for when it computes which files to read. */
export function envFilesNamed(source: string, cwd: string): FileUse[] {
  const names = new Set(Array.from(source.matchAll(/(?<![\w.])\.env(\.\w+)*/g), ([name]) => name));
  return [...names].map((name) => ({ kind: "read", path: from(cwd, name) }));
}
