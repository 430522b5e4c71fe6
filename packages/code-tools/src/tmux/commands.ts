import { parse } from "unbash";

export interface TmuxCommand {
  name: string;
  flags: Map<string, string | undefined>;
  operands: string[];
}

interface Grammar {
  alias?: string;
  /** The letters of its flags. One with a value is followed by `:`. */
  flags: string;
  /** What its operands are, when they are not names or formats. */
  takes?: "program" | "keys";
}

/** The rest of tmux can run commands and write files where no permission rule would see it. */
const COMMANDS: Readonly<Record<string, Grammar>> = {
  "new-session": { alias: "new", flags: "dPc:F:n:s:x:y:", takes: "program" },
  "new-window": { alias: "neww", flags: "abdkPc:F:n:t:", takes: "program" },
  "split-window": { alias: "splitw", flags: "bdfhvPc:F:l:t:", takes: "program" },
  "send-keys": { alias: "send", flags: "lt:", takes: "keys" },
  "capture-pane": { alias: "capturep", flags: "aeJNpqE:S:t:" },
  "display-message": { alias: "display", flags: "pt:" },
  "list-sessions": { alias: "ls", flags: "F:" },
  "list-windows": { alias: "lsw", flags: "aF:t:" },
  "list-panes": { alias: "lsp", flags: "asF:t:" },
  "has-session": { alias: "has", flags: "t:" },
  "select-window": { alias: "selectw", flags: "lnpt:" },
  "select-pane": { alias: "selectp", flags: "DLlRUt:" },
  "resize-window": { alias: "resizew", flags: "t:x:y:" },
  "resize-pane": { alias: "resizep", flags: "DLRUZt:x:y:" },
  "rename-session": { alias: "rename", flags: "t:" },
  "rename-window": { alias: "renamew", flags: "t:" },
  "clear-history": { alias: "clearhist", flags: "t:" },
  "wait-for": { alias: "wait", flags: "S" },
  "kill-pane": { alias: "killp", flags: "at:" },
  "kill-window": { alias: "killw", flags: "at:" },
  "kill-session": { flags: "at:" },
  "kill-server": { flags: "" },
};

export const COMMAND_NAMES: readonly string[] = Object.keys(COMMANDS);
export const operandKind = ({ name }: TmuxCommand): Grammar["takes"] => COMMANDS[name]?.takes;

/** The words of each command. Quotes work as in a shell, but nothing is expanded. */
function wordsOf(line: string): string[][] {
  const script = parse(line);
  const words = script.commands.flatMap(({ command, background }) => {
    const simple = command.type === "Command" && !background && command.prefix.length === 0 ? command : undefined;
    const all = simple?.name && [simple.name, ...simple.suffix];
    if (script.errors?.length || !all?.every((word) => word.type === "Word"))
      throw new Error("Give tmux commands only, joined by `;`. Put what a pane should run in quotes.");
    return [...all.map(({ text, value }) => (text === "\\;" ? undefined : value)), undefined];
  });
  const commands: string[][] = [[]];
  for (const word of words) word === undefined ? commands.push([]) : commands.at(-1)?.push(word);
  return commands.map((each) => (each[0] === "tmux" ? each.slice(1) : each)).filter((each) => each.length > 0);
}

/** Takes the leading flags out of `words`. */
function takeFlags(words: string[], name: string, letters: string): TmuxCommand["flags"] {
  const flags: TmuxCommand["flags"] = new Map();
  while (/^-./.test(words[0] ?? "")) {
    const word = words.shift() as string;
    if (word === "--") break;
    const [flag, attached] = [word.charAt(1), word.slice(2)];
    if (flag === ":" || !letters.includes(flag))
      throw new Error(`${name} takes only these flags here: ${letters.replace(/(\w):?/g, "-$1 ").trim()}`);
    const hasValue = letters.includes(`${flag}:`);
    if (hasValue && !attached && words.length === 0) throw new Error(`-${flag} of ${name} needs a value.`);
    flags.set(flag, hasValue ? attached || words.shift() : undefined);
    if (!hasValue && attached) words.unshift(`-${attached}`);
  }
  return flags;
}

function commandOf([given = "", ...rest]: readonly string[]): TmuxCommand {
  const [name, grammar] = Object.entries(COMMANDS).find(([name, { alias }]) => given === name || given === alias) ?? [];
  if (!name || !grammar) throw new Error(`${given} is not available. Choose from: ${COMMAND_NAMES.join(", ")}.`);
  const flags = takeFlags(rest, name, grammar.flags);
  // Formats can run commands, directly or by expanding a value a second time.
  const formats = [...flags.values(), ...(grammar.takes ? [] : rest)];
  const risky = formats.find((text, index) => {
    const isOutput = name === "display-message" || [...flags.keys()][index] === "F";
    return (isOutput ? text?.replace(/#\{\w+\}|#[A-Z]/g, "") : text)?.includes("#");
  });
  if (risky) throw new Error(`"${risky}": a # is allowed only in an output format, as in #{pane_id}.`);
  if (name === "new-session") flags.set("d", undefined);
  if (name === "capture-pane" || name === "display-message") flags.set("p", undefined);
  return { name, flags, operands: rest };
}

export function parseTmux(line: string): TmuxCommand[] {
  const commands = wordsOf(line).map(commandOf);
  if (commands.length === 0) throw new Error("Give a tmux command, such as `new-session -s dev`.");
  return commands;
}

export function argumentsOf({ name, flags, operands }: TmuxCommand): string[] {
  const options = [...flags].flatMap(([flag, value]) => (value === undefined ? `-${flag}` : [`-${flag}`, value]));
  // To tmux, a word that ends in a bare `;` ends the command.
  return [name, ...options, ...(operands.length > 0 ? ["--", ...operands] : [])].map((word) =>
    word.replace(/;$/, "\\;"),
  );
}
