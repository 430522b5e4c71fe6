import { type Arg, literal } from "../effects.ts";
import { parseOptions, words } from "../options.ts";
import { each, type Program, type Programs, readsIf, UNKNOWN, uses } from "./program.ts";

export const joined = (args: readonly Arg[]): Arg => ({
  text: args.map(({ text }) => text).join(" "),
  known: args.every(({ known }) => known),
});

/** Runs its operands, after `skip` of its own. With an option that is not listed, the command may start elsewhere. */
function wrapper(valued: string, flags = "", skip = 0): Program {
  return (args) => {
    const { operands, only, open } = parseOptions(args, valued, true);
    const transparent = only(`${valued} ${flags}`) && !open;
    return { nature: readsIf(transparent), transparent, runs: [operands.slice(skip)] };
  };
}

/** Runs its operands, and does something of its own besides. */
function launcher(valued: string, skip = 0): Program {
  return (args) => ({ nature: "unknown", covers: true, runs: [parseOptions(args, valued, true).operands.slice(skip)] });
}

/** A tool that runs a command after one of these subcommands. */
export function runner(subcommands: string, otherwise?: Program): Program {
  return (args, input) =>
    words(subcommands).includes(args[0]?.text ?? "")
      ? { ...launcher("-p --package --with --python")(args.slice(1)), mentions: args }
      : (otherwise?.(args, input) ?? { nature: "unknown", mentions: args });
}

const env: Program = (args) => {
  const { operands, only, values } = parseOptions(args, "-u --unset -C --chdir -S --split-string", true);
  const split = values("-S --split-string");
  if (split.length > 0) return { nature: "changes", script: joined([...split, ...operands]) };
  const command = operands[0]?.text === "-" ? operands.slice(1) : operands;
  const plain = only("-i -u --unset -C --chdir");
  return {
    nature: readsIf(plain),
    transparent: plain && command.length > 0,
    cwd: values("-C --chdir").at(-1),
    runs: [command],
  };
};

const XARGS_VALUED = "-I -n -P -L -d -s -E -a --max-args --max-procs --delimiter --arg-file";

const xargs: Program = (args) => {
  const { operands, only, open, values } = parseOptions(args, `${XARGS_VALUED} -i?`, true);
  const mark = values("-I -i --replace").map(({ text }) => text || "{}")[0];
  const command = operands.length > 0 ? operands : [literal("echo")];
  const transparent = !open && only(`${XARGS_VALUED} -i -0 -r -t --null --no-run-if-empty`);
  return {
    nature: readsIf(transparent),
    transparent,
    files: uses("read", values("-a --arg-file")),
    runs: [
      mark
        ? command.map((arg) => (arg.text.includes(mark) ? { text: arg.text, known: false } : arg))
        : [...command, UNKNOWN],
    ],
  };
};

const shell: Program = (args, input) => {
  const { operands, has, only } = parseOptions(args, "-o -O --rcfile --init-file", true);
  if (!has("-c -s") && operands.length > 0 && !/^(-|\+.*|\/dev\/.*)$/.test(operands[0]?.text ?? "")) {
    return { nature: "unknown", mentions: args };
  }
  const transparent = only("-c -l -e -u -x -o --login --norc --noprofile");
  const code = has("-c") ? operands[0] : operands.length === 0 ? input : undefined;
  return {
    nature: readsIf(transparent),
    transparent,
    script: code?.text.startsWith("+") ? UNKNOWN : (code ?? UNKNOWN),
    mentions: operands.slice(1),
  };
};

const command: Program = (args, input) =>
  parseOptions(args, "", true).has("-v -V") ? { nature: "reads" } : wrapper("", "-p")(args, input);

export const WRAPPERS: Programs = {
  ...each("sh bash zsh dash ksh ash", shell),
  ...each("builtin busybox noglob", wrapper("")),
  ...each("sudo doas", launcher("-u -g -h -p -C -D -R -T -U --user --group")),
  ...each("nohup setsid chronic caffeinate npx bunx", launcher("-p --package")),
  ...each("su script", (args) => ({
    nature: "unknown",
    script: parseOptions(args, "-c --command").values("-c --command")[0],
  })),
  ...each("source .", (args) => ({
    nature: "unknown",
    files: uses("read", args.slice(0, 1)),
    script: args[0]?.text.startsWith("/dev/") ? UNKNOWN : undefined,
  })),
  ...each("uv poetry pipenv", runner("run")),
  ...each("yarn bundle", runner("exec dlx")),
  timeout: wrapper("-s -k --signal --kill-after", "--foreground --preserve-status", 1),
  nice: wrapper("-n --adjustment"),
  ionice: wrapper("-c -n"),
  stdbuf: wrapper("-i -o -e"),
  time: wrapper("-f", "-p -v"),
  exec: wrapper("-a"),
  flock: launcher("-w -E", 1),
  eval: (args) => ({ nature: "changes", transparent: true, script: joined(args) }),
  trap: ([code]) => ({ nature: "changes", script: code?.text.startsWith("-") ? undefined : code }),
  watch: (args) => ({ nature: "unknown", script: joined(parseOptions(args, "-n --interval", true).operands) }),
  alias: (args) => ({ nature: "changes", script: args.length > 0 ? UNKNOWN : undefined }),
  command,
  env,
  xargs,
};
