import { basename } from "node:path";
import { type Arg, literal } from "../effects.ts";
import { parseOptions } from "../options.ts";
import { each, type Program, type Programs, readsIf, UNKNOWN, uses } from "./program.ts";

function changer(kind: "edit" | "write" | "folder", valued = "", skip = 0): Program {
  return (args) => {
    const { operands, has } = parseOptions(args, valued);
    const deep = has("-r -R --recursive") || undefined;
    // A mode such as `-x` looks like an option, and leaves only the files.
    const paths = operands.length > skip ? operands.slice(skip) : operands;
    return { nature: readsIf(kind === "folder" || kind === "write"), files: uses(kind, paths, deep) };
  };
}

/** `source` is what happens to the files that it takes. A link lets its target be changed, so it counts as an edit. */
function copier(source: "read" | "edit"): Program {
  return (args) => {
    const { operands, values } = parseOptions(args, "-t --target-directory -S -m");
    const [folder] = values("-t --target-directory");
    const sources = folder || operands.length < 2 ? operands : operands.slice(0, -1);
    const target = folder ?? (operands.length < 2 ? literal(".") : operands.at(-1)) ?? UNKNOWN;
    const inside = ({ text, known }: Arg): Arg => ({
      text: `${target.text}/${basename(text)}`,
      known: known && target.known,
    });
    return {
      nature: "changes",
      files: [
        ...uses("read", sources, true),
        ...(source === "edit" ? uses("edit", sources, true) : []),
        ...sources.map((each) => ({ kind: "write" as const, path: target, ifFolder: inside(each) })),
      ],
    };
  };
}

const tee: Program = (args) => {
  const { operands, has } = parseOptions(args);
  return { nature: "reads", files: uses(has("-a --append") ? "edit" : "write", operands) };
};

const dd: Program = (args) => {
  const named = (key: string): Arg[] =>
    args.flatMap((arg) => (arg.text.startsWith(key) ? { ...arg, text: arg.text.slice(key.length) } : []));
  return { nature: "changes", files: [...uses("read", named("if=")), ...uses("write", named("of="))] };
};

export const WRITERS: Programs = {
  ...each("rm rmdir unlink shred", changer("edit")),
  ...each("chmod chown chgrp", changer("edit", "", 1)),
  ...each("mv ln", copier("edit")),
  ...each("cp install", copier("read")),
  ...each("patch apply_patch", (args) => ({ nature: "changes", files: uses("edit", [literal(".")]), mentions: args })),
  truncate: changer("edit", "-s --size -r"),
  touch: changer("write", "-d -t -r"),
  mkdir: changer("folder", "-m"),
  tee,
  dd,
};
