import type { TmuxCommand } from "./commands.ts";

/** Stands for a line that history, completion or editing keys made, which a rule cannot be checked against. */
const UNKNOWN_LINE = 'eval "$line_edited_in_the_terminal"';
const EDITED = "\0";
/** After it, a shell may read a fresh line, or go on with the same one. */
const BREAK = "\x03";
const KEYS: readonly [RegExp, string][] = [
  [/^(Enter|KPEnter|(C-|\^)[mj])$/i, "\n"],
  [/^Space$/i, " "],
  [/^(C-|\^)[cdz]$/i, BREAK],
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
  const pieces = typed.replaceAll(EDITED, "").split(BREAK);
  const texts = pieces.map((_, index) => pieces.slice(index).join("").trim()).filter(Boolean);
  return [...texts, ...(typed.includes(EDITED) && typed.includes("\n") ? [UNKNOWN_LINE] : [])];
}

/** What is left on the command line, waiting for Enter. A final backslash carries a line on. */
const unsent = (typed: string): string => typed.replace(/^[\s\S]*(?<!\\)\n/, "");

/** What was typed without Enter, by the target that the line was begun in. */
export type Unsent = ReadonlyMap<string, string>;

/** A pane goes by many names, so any keys may add to a line. Only an Enter under the same name is sure to end it. */
export function unsentAfter(lines: Unsent, command: TmuxCommand): Unsent {
  const target = command.flags.get("t") ?? "";
  const typed = typedBy(command);
  const after = new Map(lines).set(target, unsent((lines.get(target) ?? "") + typed));
  for (const [name, line] of after) {
    if (line === "") after.delete(name);
    else if (name !== target && !typed.includes("\n")) after.set(name, line + typed);
  }
  return after;
}

/** A line goes with its session, unless the same call went on to type. */
export function withoutKilled(lines: Unsent, commands: readonly TmuxCommand[]): Unsent {
  const killed = commands
    .slice(commands.findLastIndex(({ name }) => name === "send-keys") + 1)
    .flatMap(({ name, flags }) => (name === "kill-session" && !flags.has("a") && flags.get("t")) || []);
  return new Map([...lines].filter(([target]) => !killed.includes(target)));
}
