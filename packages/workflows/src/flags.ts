// Word processors and chat clients turn quotes into curly ones, and two hyphens into a dash.
const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"|“[^”]*”|'[^']*'(?!\w)`;
const CODE = "`[^`]*`";
const TOKEN = new RegExp(String.raw`(?<!\S)(?:(?:--|[–—])([a-z][\w-]*)(=)?|${QUOTED})|${CODE}`, "g");
const VALUE = new RegExp(String.raw`${QUOTED}|\S*`, "y");
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})$`);

export function unquote(text: string): string {
  if (!WHOLLY_QUOTED.test(text)) return text;
  return text.startsWith('"') ? text.slice(1, -1).replace(/\\(["\\])/g, "$1") : text.slice(1, -1);
}

function valueAt(args: string, name: string, from: number, isJoined: boolean): { value: string; end: number } {
  const start = isJoined ? from : from + (/^\s*/.exec(args.slice(from))?.[0].length ?? 0);
  VALUE.lastIndex = start;
  const written = VALUE.exec(args)?.[0] ?? "";
  const value = unquote(written);
  if (/^["“']/.test(written) && value === written) throw new Error(`The value of --${name} has no closing quote.`);
  if (!value.trim() || (!isJoined && written.startsWith("--"))) throw new Error(`--${name} needs a value.`);
  return { value, end: start + written.length };
}

/**
 * Takes a command's flags out of free text. A shell's word splitting would mangle the text, which may hold
 * apostrophes and line breaks. A flag that the command does not have is refused unless it is in quotes.
 */
export function takeFlags(
  args: string,
  known: Readonly<Record<string, "value" | "switch">>,
): { text: string; flags: Record<string, string | undefined> } {
  const flags: Record<string, string> = {};
  const tokens = new RegExp(TOKEN);
  let [text, kept] = ["", 0];
  for (let token = tokens.exec(args); token; token = tokens.exec(args)) {
    const [written, name, equals] = token;
    if (!name) continue;
    if (!Object.hasOwn(known, name)) {
      if (!written.startsWith("--")) continue;
      const choices = Object.keys(known).map((each) => `--${each}`);
      throw new Error(`There is no --${name}. The flags are ${choices.join(", ")}. Put other text in quotes.`);
    }
    if (known[name] === "switch" && equals) throw new Error(`--${name} takes no value.`);
    const { value, end } =
      known[name] === "value" ? valueAt(args, name, tokens.lastIndex, !!equals) : { value: "", end: tokens.lastIndex };
    flags[name] = value;
    text += args.slice(kept, token.index);
    kept = tokens.lastIndex = end;
  }
  return { text: (text + args.slice(kept)).trim(), flags };
}

export function wholeNumber(name: string, value: string, most: number): number {
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= most) return Number(value);
  throw new Error(`--${name} must be a whole number from 1 to ${most}, not ${value}.`);
}
