import { type Arg, literal } from "../effects.ts";
import { parseOptions } from "../options.ts";
import { each, type Program, type Programs, readsIf, uses } from "./program.ts";
import { runner } from "./wrappers.ts";

/** A reader but for the `unsafe` options, and the `output` ones that name a file to write. */
function reader({ valued = "", unsafe = "", output = "", kind = "read" as "read" | "visit" }): Program {
  return (args) => {
    const { has, open, operands, options, values } = parseOptions(args, `${valued} ${output}`);
    const written = values(output);
    const others = options.flatMap(({ value }) => (value && !written.includes(value) ? value : []));
    return {
      nature: readsIf(!(unsafe || output) || !(open || has(unsafe))),
      files: [...uses(kind, operands), ...uses("write", written)],
      mentions: others.filter(({ text }) => text.length > 1),
    };
  };
}

/** Its second operand is a file to write. */
function filter(valued: string): Program {
  return (args) => {
    const { operands, open } = parseOptions(args, valued, true);
    const files = [...uses("read", operands.slice(0, 1)), ...uses("write", operands.slice(1))];
    return { nature: readsIf(!open), files };
  };
}

/** Its first operand is a program in a language that cannot write. */
function query(valued: string, editing = ""): Program {
  return (args) => {
    const { operands, has, open, values } = parseOptions(args, valued);
    const inputs = operands.slice(1);
    const edited = has("-i --inplace --in-place") && editing ? uses("edit", inputs) : [];
    const mentions = [...operands, ...values(valued)].filter(({ text }) => text !== "..");
    return { nature: readsIf(!editing || !(open || has(editing))), files: edited, mentions };
  };
}

/** Safe with these subcommands alone. */
function subcommands(reading: RegExp, unsafe = ""): Program {
  return (args) => {
    const { has, open } = parseOptions(args);
    const safe = reading.test(args.map(({ text }) => text).join(" ")) && !open && !has(unsafe);
    return { nature: safe ? "reads" : "unknown", mentions: args };
  };
}

const CURL_VALUED =
  "-H --header -A --user-agent -m --max-time --connect-timeout --retry --max-redirs --url -X --request -w --write-out";
const CURL_PLAIN = `-s -S -L -f -i -I -v -k -g --silent --show-error --location --fail --include --head --compressed
  -o --output ${CURL_VALUED}`;

const curl: Program = (args) => {
  const { operands, only, open, values } = parseOptions(args, `${CURL_VALUED} -o --output -d --data -F -u -T`);
  const urls = [...operands, ...values("--url")];
  const isWeb = urls.every(({ text }) => /^https?:\/\//i.test(text));
  const gets = values("-X --request").every(({ text }) => text === "GET" || text === "HEAD");
  const reports = values("-w --write-out").every(({ text, known }) => known && !/^@|%output/.test(text));
  return {
    nature: only(CURL_PLAIN) && gets && reports && isWeb && !open ? "reads" : "unknown",
    files: uses("write", values("-o --output")),
    mentions: args
      .flatMap(({ text }) => /(?:@|^file:\/\/)(.+)/.exec(text)?.slice(1) ?? [])
      .map(literal)
      .concat(values("-T")),
    urls,
  };
};

const wget: Program = (args) => {
  const { operands, values } = parseOptions(args, "-O --output-document -P --directory-prefix -o -T -t -U --header");
  const [target = literal(".")] = values("-O --output-document -P --directory-prefix");
  return { nature: "unknown", files: uses("write", [target]), urls: operands };
};

const diff: Program = (args) => {
  const { operands, values } = parseOptions(args, "-U -C -x -I -L --exclude --label");
  return { nature: "reads", files: uses("read", [...operands, ...values("--to-file --from-file")], true) };
};

/** `-v` evaluates an array subscript, and with it any command inside. An unknown argument may be `-v` too. */
const test: Program = (args) => {
  const isOperator = (arg?: Arg): boolean => !arg || (arg.known && /^(-\w+|[!=]=?|\])$/.test(arg.text));
  const safe = args.every(({ text, known, single }, at) =>
    known ? !/^-[vR]$/.test(text) : single && isOperator(args[at + 1]),
  );
  return { nature: readsIf(safe) };
};

/** `flag` is its short way to ask for its version. */
function interpreter(flag: string): Program {
  return (args, input) => {
    const isVersion = args.length === 1 && [flag, "--version"].includes(args[0]?.text ?? "");
    return { nature: isVersion ? "reads" : "unknown", mentions: input ? [...args, input] : args };
  };
}

/** The paths after `exec`, and after the colon of a mount, are a container's. */
function remote(program: Program): Program {
  return (args) => {
    const { nature } = program(args);
    const isInside = args.slice(0, 2).some(({ text }) => text === "exec");
    return { nature, mentions: isInside ? [] : args.map((arg) => ({ ...arg, text: arg.text.replace(/:\/.*/, "") })) };
  };
}

const gh: Program = (args) => {
  const methods = parseOptions(args, "-X --method -H --header -q --jq -t --template -p --preview").values(
    "-X --method",
  );
  // Fields make a request a POST, unless it names its method.
  const gets = methods.length > 0 && methods.every(({ text }) => text === "GET");
  return subcommands(
    /^((pr|issue|repo|release|run|workflow) (view|list|diff|checks|status)|search|api|auth status$)( |$)/,
    `${gets ? "" : "-X --method -f --raw-field"} -F --field --input -w --web --cache`,
  )(args);
};

export const READERS: Programs = {
  ...each(
    `echo true false : pwd whoami id uname basename dirname seq sleep expr tr which whereis type printenv nproc uptime
    ps pgrep free groups locale tty getconf exit return break continue shift`,
    () => ({ nature: "reads" }),
  ),
  ...each(
    `cat tac nl rev od hexdump strings cmp comm paste join fold fmt expand unexpand column zcat md5sum sha1sum sha256sum
    sha512sum shasum cksum`,
    reader({}),
  ),
  ...each("head tail", reader({ valued: "-n -c" })),
  ...each("ls stat du df wc realpath readlink", reader({ kind: "visit" })),
  ...each("test [", test),
  // Both `-v` and `%n` set a variable.
  printf: ([format]) => ({
    nature: readsIf(format?.known === true && !/^-v|%[^a-zA-Z%]*[hjlLtz]*n/.test(format.text)),
  }),
  date: (args) => {
    const { operands, has, open } = parseOptions(args, "-d --date -r -I?");
    return { nature: readsIf(!open && !has("-s --set") && operands.every(({ text }) => text.startsWith("+"))) };
  },
  cut: reader({ valued: "-d -f -c -b" }),
  base64: reader({ output: "-o --output" }),
  sort: reader({ valued: "-k -t -S", output: "-o --output", unsafe: "--compress-program -T --temporary-directory" }),
  tree: reader({ kind: "visit", unsafe: "-o -R" }),
  file: reader({ kind: "visit", unsafe: "-C --compile" }),
  uniq: filter("-f -s -w"),
  xxd: filter("-l -s -c -g"),
  jq: query("-f --from-file --indent"),
  yq: query("-o -p -I", "-i --inplace --in-place -s --split-exp --split-exp-file"),
  diff,
  curl,
  wget,
  ...each(
    "npm pnpm",
    runner(
      "exec dlx",
      subcommands(
        /^((-r )?(ls|list|view|info|why|explain|outdated)|root|config get \w+$|run$|-v$|--version$)( |$)/,
        "--cache --logs-dir",
      ),
    ),
  ),
  ...each("node ruby tsc", interpreter("-v")),
  ...each("python python3 rustc cargo", interpreter("-V")),
  java: interpreter("-version"),
  go: subcommands(/^(version|env( [A-Z\d_]+)*)$/),
  ...each(
    "pip pip3",
    subcommands(/^(list|show|freeze|--version$)( |$)/, "--log --log-file --local-log --python --cache-dir"),
  ),
  hostname: subcommands(/^(-[fsiI])?$/),
  lsof: subcommands(/^/, "-D"),
  ss: subcommands(/^/, "-K --kill -D --diag"),
  unzip: subcommands(/^-l [^-\s]\S*$/),
  tar: subcommands(/^-?t[vzjJ]*f [^-:\s][^:\s]*$/),
  ...each("docker podman", remote(subcommands(/^(ps|images|logs|inspect|version|compose (ps|logs))( |$)/))),
  kubectl: remote(
    subcommands(
      /^(get|describe|logs)( |$)/,
      "--kubeconfig --cache-dir --profile --profile-output --log-file --log-dir",
    ),
  ),
  ssh: () => ({ nature: "unknown" }),
  gh,
};
