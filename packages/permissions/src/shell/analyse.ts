import { resolve } from "node:path";
import {
  type AndOr,
  type Assignment,
  type Command,
  type For,
  forEachChild,
  parse,
  type Redirect,
  type SyntaxNode,
} from "unbash";
import { type List, listFolder } from "../listings.ts";
import { statOf } from "../paths.ts";
import { type Arg, literal, type ShellEffects } from "./effects.ts";
import { envFilesNamed, locate, pathsOf } from "./file-uses.ts";
import { invoke } from "./invoke.ts";
import { parseOptions, words } from "./options.ts";
import { joined } from "./programs/wrappers.ts";
import { riskOf } from "./risky-syntax.ts";
import { isHarmless, isHeeded } from "./variables.ts";
import { expand, type Scope, textOf } from "./words.ts";

const MAX_COMMANDS = 20_000;
const MAX_DEPTH = 16;
const MAX_ROUNDS = 100;
const MAX_FOLDERS = 8;
const DECLARES = words("export declare local readonly typeset");

interface Walk extends Scope {
  effects: ShellEffects;
  source: string;
  depth: number;
  /** What is being walked may not run, so its assignments are uncertain. */
  conditional: boolean;
  /** Where the shell is left if the current statement fails part way. */
  fallbacks: Scope["cwds"];
}

const subshell = (walk: Walk): Walk => ({ ...walk, variables: new Map(walk.variables), fallbacks: [] });

function mayAlsoBeIn(walk: Walk, cwds: Scope["cwds"]): void {
  const all = [...new Set([...walk.cwds, ...cwds])];
  walk.cwds = all.length > MAX_FOLDERS ? [undefined] : all;
}

function perhaps(node: SyntaxNode, walk: Walk): void {
  const { conditional } = walk;
  walk.conditional = true;
  visit(node, walk);
  walk.conditional = conditional;
}

function branches(node: SyntaxNode, walk: Walk): void {
  const { cwds } = walk;
  forEachChild(node, (child) => {
    perhaps(child, walk);
    mayAlsoBeIn(walk, cwds);
  });
}

function chain({ commands, operators }: AndOr, walk: Walk): void {
  for (const [index, command] of commands.entries()) {
    if (index > 0) walk.fallbacks = [...new Set([...walk.fallbacks, ...walk.cwds])];
    if (operators[index - 1] === "||") mayAlsoBeIn(walk, walk.fallbacks);
    (index === 0 ? visit : perhaps)(command, walk);
  }
}

function assign(name: string, value: Arg | undefined, walk: Walk): void {
  if (value?.known && !walk.conditional) walk.variables.set(name, value.text);
  else walk.variables.delete(name);
  if (!isHeeded(name) || isHarmless(`${name}=${value?.text ?? "?"}`)) return;
  walk.effects.risky ??= `setting ${name}`;
  walk.effects.reconfigures = true;
}

function assigned({ value, append, index }: Assignment, walk: Walk): Arg | undefined {
  if (index || value.type !== "Word") walk.effects.risky ??= "an array";
  return value.type === "Word" && !append && !index ? textOf(value, walk) : undefined;
}

/** Whether a stretch of code names a variable other than to read it. */
const maySet = (code: string, name: string): boolean =>
  new RegExp(`(?<![\\w$./-]|\\$\\{)${name}(?![\\w./-])`).test(code);

function loop(node: SyntaxNode, walk: Walk): void {
  const code = walk.source.slice(node.pos, node.end);
  for (const name of walk.variables.keys()) if (maySet(code, name)) walk.variables.delete(name);
  branches(node, walk);
  // A second round starts where the first one ended.
  if (walk.cwds.length > 1 && /\b(cd|pushd)\b/.test(code)) walk.effects.risky ??= "changing folders in a loop";
}

function forLoop({ name, wordlist, body }: For, walk: Walk): void {
  for (const word of wordlist ?? []) visit(word, walk);
  const values = wordlist?.flatMap((word) => expand(word, walk)) ?? [];
  const listed = values.length > 0 && values.length <= MAX_ROUNDS && values.every(({ known }) => known);
  assign(name.value, undefined, walk);
  if (!listed) loop(body, walk);
  for (const { text } of listed ? values : []) {
    const { cwds } = walk;
    walk.variables.set(name.value, text);
    perhaps(body, walk);
    mayAlsoBeIn(walk, cwds);
  }
  walk.variables.delete(name.value);
}

function redirect({ operator, target }: Redirect, walk: Walk): void {
  if (!target || (operator.endsWith("&") && /^(\d+-?|-)$/.test(target.value))) return;
  const kind = operator === "<" ? "read" : operator.endsWith(">>") || operator === "<>" ? "edit" : "write";
  for (const path of expand(target, walk)) {
    walk.effects.files.push(...locate({ kind, path }, walk.cwds));
    if (operator === "<>") walk.effects.files.push(...locate({ kind: "read", path }, walk.cwds));
  }
}

function changeFolder(name: string, args: readonly Arg[], walk: Walk): void {
  const home = walk.variables.get("HOME");
  const [target = { text: home ?? "", known: name === "cd" && home !== undefined }] = parseOptions(args).operands;
  const targets = pathsOf(/^[-+]\d*$/.test(target.text) ? { ...target, known: false } : target, walk.cwds);
  if (!targets.every((path) => path && statOf(path)?.isDirectory())) walk.fallbacks = [...walk.fallbacks, ...walk.cwds];
  walk.cwds = targets.map((path) => path && resolve(path));
  for (const path of walk.cwds) walk.effects.files.push({ kind: "visit", path });
}

/** Follows a builtin that changes the shell itself, and says whether it is a harmless one. */
function followBuiltin(name: string, args: readonly Arg[], node: Command, walk: Walk): boolean {
  if (["cd", "pushd", "popd"].includes(name)) changeFolder(name, args, walk);
  else if (name === "read") {
    const { operands, only } = parseOptions(args, "-d -n -p -t");
    for (const { text } of operands) assign(text, undefined, walk);
    return only("-r -d -n");
  } else if (DECLARES.includes(name)) {
    for (const arg of node.args) if (arg.type === "Assignment") assign(arg.name, assigned(arg, walk), walk);
    return name === "export" && args.every(({ text }) => isHarmless(text));
  } else if (name === "set") return /^([-+][eux]*(o pipefail)? ?)+$/.test(joined(args).text);
  else return false;
  return true;
}

function inputOf({ redirects }: Command, walk: Walk): Arg | undefined {
  const last = redirects.findLast(({ operator }) => operator.startsWith("<"));
  if (!last || last.descriptor) return undefined;
  if (last.type === "HereString") return last.target && textOf(last.target, walk);
  if (last.type !== "HereDoc") return undefined;
  return { text: last.body.text, known: last.delimiter?.quoted === true || !/[$`\\]/.test(last.body.text) };
}

function simpleCommand(node: Command, walk: Walk): void {
  forEachChild(node, (child) => visit(child, walk));
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  if (!node.name) {
    for (const item of assignments) assign(item.name, assigned(item, walk), walk);
    return;
  }
  const toArgs = (item: Command["args"][number]): Arg[] =>
    item.type === "Word" ? expand(item, walk) : [literal(item.text)];
  const command = [node.name, ...node.args].flatMap(toArgs);
  const name = command[0]?.text ?? "";
  const { effects } = walk;
  if (followBuiltin(name, command.slice(1), node, walk)) {
    const { text } = joined(command);
    if (assignments.some((item) => item.name !== "IFS" || name !== "read"))
      effects.risky ??= `a variable set for ${name}`;
    const words = command.map((arg) => arg.text);
    effects.commands.push({ text, words, aliases: [], family: `${name} *`, transparent: true, nature: "reads" });
    return;
  }
  const source = walk.source.slice(node.pos, node.end);
  const runScript = (code: string, scope: Scope): void =>
    script(code, { ...subshell(walk), ...scope, conditional: false });
  invoke({ args: [...assignments.flatMap(toArgs), ...command], source, input: inputOf(node, walk) }, walk, {
    effects,
    runScript,
  });
  // These can run a builtin in this very shell.
  if (["eval", "command", "builtin"].includes(name) && /\b(cd|pushd)\b/.test(source)) mayAlsoBeIn(walk, [undefined]);
}

function visit(node: SyntaxNode, walk: Walk): void {
  const { effects } = walk;
  if (effects.commands.length > MAX_COMMANDS) throw new RangeError("too many commands");
  effects.risky ??= riskOf(node, walk);
  const children = (scope: () => Walk): void => forEachChild(node, (child) => visit(child, scope()));
  switch (node.type) {
    case "Script": {
      if (node.errors?.[0]) effects.unclear ??= `it has a syntax error (${node.errors[0].message})`;
      const inner = { ...subshell(walk), source: node.source ?? walk.source };
      children(() => inner);
      break;
    }
    case "Statement": {
      const inner = node.background ? subshell(walk) : walk;
      const outer = inner.fallbacks;
      inner.fallbacks = [];
      visit(node.command, inner);
      mayAlsoBeIn(inner, inner.fallbacks);
      inner.fallbacks = outer;
      break;
    }
    case "Command":
      simpleCommand(node, walk);
      break;
    case "AndOr":
      chain(node, walk);
      break;
    case "Pipeline":
    case "Subshell":
      children(() => (node.type === "Pipeline" && node.commands.length === 1 ? walk : subshell(walk)));
      break;
    case "Redirected":
      for (const child of [...node.redirects, node.command]) visit(child, walk);
      break;
    case "If":
    case "Case":
    case "Function":
      branches(node, walk);
      break;
    case "While":
    case "ArithmeticFor":
      loop(node, walk);
      break;
    case "For":
      forLoop(node, walk);
      break;
    default:
      children(() => walk);
      if (node.type === "Redirect") redirect(node, walk);
  }
}

function script(source: string, walk: Walk): void {
  if (walk.depth > MAX_DEPTH) throw new RangeError("nested too deeply");
  visit(parse(source), { ...walk, source, depth: walk.depth + 1 });
}

export interface ShellPlace {
  cwd: string;
  /** The values of variables that paths are often built from, such as `HOME`. */
  variables?: Readonly<Record<string, string>>;
  /** Lists a folder, for globs. */
  list?: List;
}

/** Finds every command of a script and the files that they name, without running any of it. */
export function analyseShell(command: string, { cwd, variables = {}, list = listFolder }: ShellPlace): ShellEffects {
  const effects: ShellEffects = { commands: [], files: [], urls: [] };
  const scope = { list, cwds: [cwd], variables: new Map(Object.entries(variables)) };
  try {
    script(command, { ...scope, effects, source: command, depth: 0, conditional: false, fallbacks: [] });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    effects.unclear = "it is too long or too deeply nested to judge";
  }
  const computes = effects.files.some(({ kind, path }) => kind === "read" && path === undefined);
  if (computes) effects.files.push(...envFilesNamed(command, cwd));
  return effects;
}
