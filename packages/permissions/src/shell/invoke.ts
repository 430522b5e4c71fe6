import { basename, dirname, resolve } from "node:path";
import { type Arg, literal, type ShellCommand, type ShellEffects } from "./effects.ts";
import { locate, mentioned, pathsOf } from "./file-uses.ts";
import { words } from "./options.ts";
import { behaviourOf } from "./programs/index.ts";
import type { Behaviour } from "./programs/program.ts";
import { joined } from "./programs/wrappers.ts";
import { isHarmless } from "./variables.ts";
import type { Scope } from "./words.ts";

const SYSTEM_FOLDERS = words("/bin /usr/bin /usr/local/bin /opt/homebrew/bin");
const HAS_SUBCOMMANDS = words(`git gh npm pnpm yarn bun npx cargo go docker kubectl pip uv poetry make brew apt apt-get
  terraform helm dotnet gradle mvn systemctl aws gcloud sudo`);
const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;

export interface Invocation {
  /** Assignments first, then the program and its arguments. */
  args: readonly Arg[];
  /** As written, with quotes and redirections. */
  source?: string;
  input?: Arg;
  /** It is started by a command such as `npx`, whose own permission covers it. */
  covered?: boolean;
}

export interface Recorder {
  effects: ShellEffects;
  runScript(code: string, scope: Scope): void;
}

function describe(settings: readonly Arg[], program: Arg, args: readonly Arg[], does: Behaviour): ShellCommand {
  const name = basename(program.text);
  const all = [...settings, program, ...args];
  const plain = [literal(name), ...(does.plainArgs ?? args)];
  const unknownAt = plain.findIndex(({ known }) => !known);
  const subcommand = HAS_SUBCOMMANDS.includes(name) ? plain.slice(1, plain[1]?.text === "run" ? 3 : 2) : [];
  // `./cat` is the project's own program, whatever its name.
  const genuine = settings.length === 0 && (name === program.text || SYSTEM_FOLDERS.includes(dirname(program.text)));
  return {
    text: joined(all).text,
    words: [program, ...args].map(({ text }) => text),
    aliases: [joined([program, ...args]).text, joined([literal(name), ...args]).text, joined(plain).text],
    knownStart: unknownAt < 0 ? undefined : `${joined(plain.slice(0, unknownAt)).text} `,
    family: `${joined([...settings, program, ...subcommand]).text} *`,
    transparent: genuine && does.transparent === true,
    nature: genuine || does.nature === "changes" ? does.nature : "unknown",
  };
}

/** Records one command, the files that it names and the commands that it starts. */
export function invoke({ args: all, source, input, covered }: Invocation, scope: Scope, recorder: Recorder): void {
  const { effects } = recorder;
  const start = all.findIndex(({ text }) => !ASSIGNMENT.test(text));
  const [program, ...args] = start < 0 ? [] : all.slice(start);
  if (!program) return;
  if (!program.known) effects.unclear ??= `the program ${program.text} is only known when it runs`;

  const settings = all.slice(0, start).filter(({ text }) => !isHarmless(text));
  const does = behaviourOf(basename(program.text), args, input);
  const command = describe(settings, program, args, does);
  const nature = covered && command.nature === "unknown" ? "reads" : command.nature;
  effects.commands.push({ ...command, source, nature, transparent: covered || command.transparent });

  const cwds = does.cwd ? pathsOf(does.cwd, scope.cwds) : scope.cwds;
  const uses = [
    ...(does.cwd ? locate({ kind: "visit", path: does.cwd }, scope.cwds) : []),
    ...(does.files ?? []).flatMap((use) => locate(use, cwds)),
    ...(does.mentions ?? []).flatMap((arg) => mentioned(arg, cwds)),
  ];
  for (const use of uses) effects.files.push(use);
  for (const { text } of does.urls ?? []) effects.urls.push(text);

  // Another process sees only the variables that were exported.
  const home = settings.length === 0 ? [...scope.variables].filter(([name]) => name === "HOME") : [];
  const inner: Scope = { list: scope.list, cwds: cwds.map((cwd) => cwd && resolve(cwd)), variables: new Map(home) };
  for (const run of does.runs ?? []) invoke({ args: run, input, covered: does.covers }, inner, recorder);
  if (does.script?.known === false) {
    effects.unclear ??= `the code that ${program.text} runs is only known when it runs`;
    // So it could name any file.
    effects.files.push({ kind: "read", path: undefined }, { kind: "edit", path: undefined });
  }
  if (does.script) recorder.runScript(does.script.text, inner);
}
