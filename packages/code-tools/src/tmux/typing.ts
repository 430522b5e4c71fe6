import { parse } from "unbash";
import type { TmuxCommand } from "./commands.ts";

/** Stands for a line that history, completion or editing keys made, which a rule cannot be checked against. */
const UNKNOWN_LINE = 'eval "$line_edited_in_the_terminal"';
const EDITED = "\0";
/** After it, a shell may read a fresh line, or go on with the same one. */
const BREAK = "\x04";
/** A break after which a shell also forgets the lines before it. */
const CANCEL = "\x03";
const KEYS: readonly [RegExp, string][] = [
  [/^(Enter|KPEnter|(C-|\^)[mj])$/i, "\n"],
  [/^Space$/i, " "],
  [/^(C-|\^)c$/i, CANCEL],
  [/^(C-|\^)[dz]$/i, BREAK],
  [/^(C-|\^)l$/i, ""],
  // These run the line as well as change it.
  [/^(C-|\^)[oex]$|^0x[\da-f]+$|^(?:[CMS]-){2}|^M-/i, `${EDITED}\n`],
  [
    /^([CS]-.+|\^.+|F\d+|KP.+|Up|Down|Left|Right|Home|End|B?Tab|BSpace|Escape|[ID]C|Insert|Delete|[NP]Page|Page(Up|Down)|Pg(Up|Dn))$/i,
    EDITED,
  ],
];

/** What `send-keys` puts on a command line. */
export function typedBy({ flags, operands }: TmuxCommand): string {
  return operands
    .map((word) => {
      const key = flags.has("l") ? undefined : KEYS.find(([pattern]) => pattern.test(word));
      return (
        key?.[1] ??
        word.replaceAll("\r", "\n").replace(/[^\P{Cc}\n]/gu, (control) => (control === "\t" ? EDITED : `${EDITED}\n`))
      );
    })
    .join("");
}

/** The shell commands that typed text amounts to. */
export function commandsIn(typed: string): string[] {
  const pieces = typed.replaceAll(EDITED, "").replaceAll(CANCEL, BREAK).split(BREAK);
  const texts = pieces.map((_, index) => pieces.slice(index).join("").trim()).filter(Boolean);
  return [...texts, ...(typed.includes(EDITED) && typed.includes("\n") ? [UNKNOWN_LINE] : [])];
}

/** A shell waits for more: a quote, a block, a pipe or a here-document is open, or the last line ends in a backslash. */
function isOpen(lines: string): boolean {
  const messages = parse(lines).errors?.map(({ message }) => message) ?? [];
  if (messages.some((message) => message.startsWith("unterminated"))) return true;
  // At a real mistake it drops what it has read.
  if (messages.some((message) => message.startsWith("unexpected"))) return false;
  return parse(`${lines}next\n`).commands.at(-1)?.pos !== lines.length;
}

/** What a shell has yet to run of the typed text. */
function unsent(typed: string): string {
  let start = 0;
  for (const { index } of typed.matchAll(/\n/g)) {
    const lines = typed.slice(Math.max(start, typed.lastIndexOf(CANCEL, index) + 1), index + 1);
    if (!isOpen(lines.replaceAll(EDITED, "").replaceAll(BREAK, ""))) start = index + 1;
  }
  return typed.slice(start);
}

/** What was typed and has not run yet, by the target that it was begun in. */
export type Unsent = ReadonlyMap<string, string>;

/** A pane goes by many names, so any keys may add to a line. Only an Enter under the same name is sure to end it. */
export function unsentAfter(lines: Unsent, command: TmuxCommand): Unsent {
  const target = command.flags.get("t") ?? "";
  const typed = typedBy(command);
  const after = new Map(lines).set(target, unsent((lines.get(target) ?? "") + typed));
  for (const [name, line] of after) {
    if (line === "") after.delete(name);
    else if (name === target) continue;
    else if (!typed.includes("\n")) after.set(name, line + typed);
    else if (unsent(line + typed) !== unsent(typed)) after.set(name, line + EDITED);
  }
  return after;
}

/** When tmux fails, there is no telling which of the keys it sent, except to a session that is not there. */
export function inDoubt(before: Unsent, after: Unsent, complaint: string): Unsent {
  const gone = /^can't find (?:session|pane): (.+)/.exec(complaint)?.[1];
  const names = new Set([...before.keys(), ...after.keys()].filter((name) => name.split(":")[0] !== gone));
  const lineOf = (name: string): string =>
    before.get(name) === after.get(name) ? `${before.get(name)}` : `${before.get(name) ?? after.get(name)}${EDITED}`;
  return new Map(Array.from(names, (name) => [name, lineOf(name)]));
}

/** A line goes with its session, to a new name or to its end, unless the same call went on to type. */
export function followSessions(lines: Unsent, commands: readonly TmuxCommand[]): Unsent {
  const killed = commands
    .slice(commands.findLastIndex(({ name }) => name === "send-keys") + 1)
    .flatMap(({ name, flags }) => (name === "kill-session" && !flags.has("a") && flags.get("t")) || []);
  const left = new Map([...lines].filter(([target]) => !killed.includes(target)));
  for (const { name, flags, operands } of commands) {
    const line = name === "rename-session" && left.get(flags.get("t") ?? "");
    if (line) left.set(operands[0] ?? "", line);
  }
  return left;
}
