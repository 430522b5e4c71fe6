import { type Arg, literal } from "../effects.ts";
import { nameMatcher } from "../glob.ts";
import { mayMatch } from "../may-match.ts";
import { type Parsed, parseOptions, words } from "../options.ts";
import { type Behaviour, each, type Program, type Programs, readsIf, uses } from "./program.ts";

const HERE = [literal(".")];
// Every option with a value is listed, since the value of another would be taken for the pattern.
const SHARED = "-e --regexp -f --file -A -B -C -m --max-count --context --after-context --before-context";
const GREP_VALUED = `${SHARED} -d -D --directories --devices --include --exclude --exclude-dir --exclude-from --label
  --binary-files --group-separator`;
const RG_VALUED = `${SHARED} -g --glob --iglob -t --type -T --type-not --type-add --type-clear -r --replace -M
  --max-columns -j --threads -d --max-depth --maxdepth --max-filesize -E --encoding --engine --sort --sortr --color
  --colors --ignore-file --context-separator --field-context-separator --field-match-separator --path-separator
  --hyperlink-format --dfa-size-limit --regex-size-limit --pre-glob`;
/** With no options but these, a search shows nothing of a file in which its pattern is not found. */
const SHOWS_HITS = words(`-r -R -n -i -w -x -E -F -G -P -H -h -I -s -S -o -a -e -A -B -C -m -g -t -T -u -. --recursive
  --line-number --ignore-case --smart-case --word-regexp --fixed-strings --extended-regexp --regexp --include --exclude
  --exclude-dir --color --glob --iglob --type --hidden --no-ignore --no-heading --context --max-count`);

function anyOf(globs: readonly Arg[]): (name: string) => boolean {
  const tests = globs.map(({ text }) => nameMatcher(text.replace(/^!?(\*\*\/)?/, ""), true));
  return (name) => tests.some((test) => test(name));
}

function search(parsed: Parsed, deep: ((name: string, isFolder: boolean) => boolean) | undefined): Behaviour["files"] {
  const { operands, has, values } = parsed;
  const paths =
    has("-e --regexp -f --file") || parsed.options.some(({ name }) => name === "--files")
      ? operands
      : operands.slice(1);
  const patterns = has("-e --regexp") ? values("-e --regexp") : operands.slice(0, 1);
  const isPlain =
    !parsed.open &&
    patterns.every(({ known }) => known) &&
    parsed.options.every(({ name }) => SHOWS_HITS.includes(name));
  const shows = isPlain ? mayMatch(patterns.map(({ text }) => text)) : undefined;
  const showsNoText = has("-l -c -q --files-with-matches --files-without-match --count --quiet");
  const targets = paths.length === 0 && deep ? HERE : paths;
  return [
    ...uses("read", values("-f --file")),
    ...(showsNoText ? uses("visit", targets) : targets.map((path) => ({ kind: "read" as const, path, deep, shows }))),
  ];
}

const grep: Program = (args) => {
  const parsed = parseOptions(args, GREP_VALUED);
  const named = (option: string): Arg[] =>
    parsed.options.flatMap(({ name, value }) => (name === option && value) || []);
  const included = named("--include");
  const [includes, excludes, skips] = [anyOf(included), anyOf(named("--exclude")), anyOf(named("--exclude-dir"))];
  const reaches = (name: string, isFolder: boolean): boolean =>
    isFolder ? !skips(name) : !excludes(name) && (included.length === 0 || includes(name));
  const recursive = parsed.has("-r -R -d --recursive --dereference-recursive --directories");
  return { nature: "reads", files: search(parsed, recursive ? reaches : undefined) };
};

const rg: Program = (args) => {
  const parsed = parseOptions(args, RG_VALUED);
  const globs = parsed.values("-g --glob --iglob");
  const included = globs.filter(({ text }) => !text.startsWith("!"));
  const byPath = included.some(({ text }) => text.replace(/^\*\*\//, "").includes("/"));
  const [includes, excludes] = [anyOf(included), anyOf(globs.filter((glob) => !included.includes(glob)))];
  const hidden = parsed.has("-. -u --hidden --unrestricted");
  const reaches = (name: string, isFolder: boolean): boolean => {
    if (excludes(name)) return false;
    if (!isFolder && included.length > 0 && !byPath) return includes(name);
    return hidden || !name.startsWith(".");
  };
  return { nature: readsIf(!parsed.open && !parsed.has("--pre --hostname-bin")), files: search(parsed, reaches) };
};

const FIND_RUNS = ["-exec", "-execdir", "-ok", "-okdir"];
const SHOWS_NO_TEXT = words("ls stat du wc file echo basename dirname realpath readlink");

/** The names of the files that `find` acts on, as far as a plain expression tells. */
function namesFound(args: readonly Arg[]): (name: string) => boolean {
  const all = args.map(({ text }) => text);
  const acts = all.findIndex((text) => FIND_RUNS.includes(text) || text === "-delete");
  // What comes before `-prune -o` only leaves things out.
  const start = all.findLastIndex((text, at) => at < acts && text === "-o" && all[at - 1] === "-prune") + 1;
  const tests = all.slice(start, acts);
  const widens = / (-prune|,|-or? (?!-i?name)|(!|-not) (-i?name|\())/.test(` ${all.slice(start).join(" ")}`);
  const globs = tests.filter((_, at) => /^-i?name$/.test(tests[at - 1] ?? ""));
  const hasOpenBranch = tests.some((text, at) => /^-or?$/.test(text) && !/^-i?name$/.test(tests[at - 2] ?? ""));
  const goesOn = all.slice(acts).some((text) => /^-or?$/.test(text));
  if (widens || hasOpenBranch || goesOn || globs.length === 0 || !args.slice(0, acts).every(({ known }) => known))
    return () => true;
  const fold = (text: string): string => (tests.includes("-iname") ? text.toLowerCase() : text);
  const isNamed = anyOf(globs.map((glob) => literal(fold(glob))));
  return (name) => isNamed(fold(name));
}

const find: Program = (all) => {
  const args = all.slice(all.findIndex(({ text }) => !/^-[HLP]$/.test(text)));
  const end = args.findIndex(({ text }) => /^[-(!]/.test(text));
  const starts = end === 0 || args.length === 0 ? HERE : args.slice(0, end < 0 ? undefined : end);
  const after = (flags: RegExp): Arg[] => args.filter((_, at) => flags.test(args[at - 1]?.text ?? ""));
  const isNamed = namesFound(args);
  const reaches = (name: string, isFolder: boolean): boolean => isFolder || isNamed(name);

  const runs = args.flatMap(({ text }, at) => {
    if (!FIND_RUNS.includes(text)) return [];
    const rest = args.slice(at + 1);
    const stop = rest.findIndex((arg, n) => arg.text === ";" || (arg.text === "+" && rest[n - 1]?.text === "{}"));
    const found = (arg: Arg): Arg =>
      arg.text.includes("{}") ? { ...arg, known: false, operand: arg.text === "{}" } : arg;
    return [rest.slice(0, stop < 0 ? undefined : stop).map(found)];
  });
  const movesAbout = args.some(({ text }) => text === "-execdir" || text === "-okdir");
  return {
    nature: readsIf(!movesAbout && args.every(({ known, operand }) => known || operand)),
    files: [
      ...(runs.every(([program]) => SHOWS_NO_TEXT.includes(program?.text ?? ""))
        ? uses("visit", starts)
        : uses("read", starts, reaches)),
      ...(args.some(({ text }) => text === "-delete") ? uses("edit", starts, reaches) : []),
      ...uses("write", after(/^-(fprint0?|fprintf|fls)$/)),
    ],
    runs,
  };
};

const fd: Program = (args) => {
  const { operands, has, open } = parseOptions(args, "-e -t -d -E");
  const at = args.findIndex(({ text }) => /^(-x|-X|--exec|--exec-batch)$/.test(text));
  return {
    nature: readsIf(!open && !has("-x -X --exec --exec-batch")),
    files: uses("visit", operands.slice(1)),
    runs: at < 0 ? [] : [[...args.slice(at + 1), { text: "{}", known: false }]],
  };
};

export const SEARCHERS: Programs = { ...each("grep egrep fgrep zgrep", grep), ...each("fd fdfind", fd), rg, find };
