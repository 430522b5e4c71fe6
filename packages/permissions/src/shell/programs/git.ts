import { type Arg, literal } from "../effects.ts";
import { parseOptions, words } from "../options.ts";
import { type Program, readsIf, uses } from "./program.ts";

const SHOWS_CONTENT = words("diff show log blame annotate grep cat-file diff-tree diff-index diff-files whatchanged");
const SHOWS_FACTS = words(`status ls-files ls-tree rev-parse rev-list describe shortlog merge-base name-rev show-ref
  for-each-ref show-branch check-ignore check-attr count-objects cherry range-diff version`);
const CHANGES_FILES = words(
  "checkout switch restore reset clean apply am rm mv stash merge rebase pull cherry-pick revert",
);

/** Settings that only change how output looks. */
const LOOKS = /^(color\.[\w.]+=\w+|core\.quotepath=\w+|core\.pager=(cat)?)$/i;
const FILTERS = "--contains --no-contains --merged --no-merged --points-at --sort --format";

/** Without `--list`, a name given to `branch` or `tag` creates one. */
function lists(args: readonly Arg[], flags: string): boolean {
  const { operands, only, has } = parseOptions(args, FILTERS);
  return only(`-l --list --color --no-color ${flags} ${FILTERS}`) && (operands.length === 0 || has("-l --list"));
}

function reads(subcommand: string, args: readonly Arg[]): boolean {
  const first = args[0]?.text ?? "";
  const { operands, has, only } = parseOptions(args);
  switch (subcommand) {
    case "branch":
      return lists(args, "-a -r -v --all --remotes --verbose --show-current");
    case "tag":
      return lists(args, "-n");
    case "remote":
      return operands.length === 0 || ["show", "get-url"].includes(first);
    case "stash":
    case "worktree":
    case "notes":
      return first === "list" || first === "show";
    case "submodule":
      return first === "status";
    case "reflog":
      return operands.length === 0 || first === "show";
    case "config":
      return (
        only("-l --list --get --get-all --get-regexp --global --local --system --show-origin") &&
        (first.startsWith("--get") ||
          operands.length === 0 ||
          (operands.length === 1 && /\./.test(operands[0]?.text ?? "")))
      );
    case "symbolic-ref":
      return only("--short -q --quiet") && operands.length === 1;
    case "ls-remote":
      return (
        only("-h -t -q --heads --tags --refs --symref") &&
        operands.every(({ text, known }) => known && !text.includes("::"))
      );
    case "grep":
      return !has("-O --open-files-in-pager");
    default:
      return SHOWS_CONTENT.includes(subcommand) || SHOWS_FACTS.includes(subcommand);
  }
}

export const git: Program = (all) => {
  const global = parseOptions(all, "-C -c --git-dir --work-tree --namespace --config-env", true);
  const [{ text: subcommand } = literal("version"), ...args] = global.operands;
  const { operands, open, values } = parseOptions(args, "-m --message -S -G -e --grep --output");
  const folders = global.values("-C");
  const reading = reads(subcommand, args);
  // Past `--` too, since that may itself be the value of an option.
  const { has } = parseOptions(args.filter(({ text }) => text !== "--"));
  const reconfigures = global.values("-c").some(({ text }) => !LOOKS.test(text));
  const unsafe =
    reconfigures ||
    has("--output --ext-diff --help") ||
    !global.only("-c -C -P --no-pager --no-optional-locks --version");
  const paths = operands.map((arg) => ({ ...arg, text: arg.text.replace(/^[^:/]*:/, "") }));
  return {
    nature: readsIf(reading && !unsafe && !open && !global.open),
    cwd: folders.length > 1 ? { text: "", known: false } : folders[0],
    plainArgs: global.operands,
    files: [
      ...uses("visit", global.values("--git-dir --work-tree")),
      ...uses("write", values("--output")),
      ...(CHANGES_FILES.includes(subcommand) && !reading ? uses("edit", [literal(".")]) : []),
      ...(["rm", "mv", "restore", "checkout", "clean"].includes(subcommand) ? uses("edit", operands, true) : []),
      ...(subcommand === "clone" ? uses("folder", operands.slice(1).slice(-1)) : []),
      ...(["clone", "init", "worktree"].includes(subcommand) ? uses("visit", operands) : []),
    ],
    mentions: SHOWS_CONTENT.includes(subcommand) ? paths : [],
  };
};
