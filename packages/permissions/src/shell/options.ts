import { type Arg, literal } from "./effects.ts";

export const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

export interface Parsed {
  options: { name: string; value?: Arg }[];
  operands: Arg[];
  /** Whether any of these options is given. Long ones count when abbreviated too. */
  has(names: string): boolean;
  /** Whether no options but these are given. */
  only(names: string): boolean;
  values(names: string): Arg[];
  /** An unknown argument may turn out to be any option. */
  open: boolean;
}

const isCalled = (given: string, name: string): boolean =>
  given === name || (given.startsWith("--") && name.startsWith(given));

const mayBeOption = ({ text, known, operand }: Arg): boolean => (known ? text.startsWith("-") : !operand);

function readOption({ text, known }: Arg, valued: readonly string[], next: () => Arg | undefined): Parsed["options"] {
  if (text.startsWith("--")) {
    const equals = text.indexOf("=");
    if (equals < 0) return [{ name: text, value: valued.includes(text) ? next() : undefined }];
    return [{ name: text.slice(0, equals), value: { text: text.slice(equals + 1), known } }];
  }
  const options: Parsed["options"] = [];
  for (let at = 1; at < text.length; at++) {
    const name = `-${text[at]}`;
    const rest = text.slice(at + 1);
    if (valued.includes(name)) return [...options, { name, value: rest ? { text: rest, known } : next() }];
    // `-i?` takes a value only when it is attached.
    if (valued.includes(`${name}?`)) return [...options, { name, value: literal(rest) }];
    options.push({ name });
  }
  return options;
}

/** Reads arguments as getopt does. `valued` lists the options that take a value; `inOrder` stops at an operand. */
export function parseOptions(args: readonly Arg[], valued = "", inOrder = false): Parsed {
  const takesValue = words(valued);
  const options: Parsed["options"] = [];
  const operands: Arg[] = [];
  let ended = false;
  let open = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as Arg;
    // After a long option that is not listed, `--` or `-e` may be just its value, and what follows an option again.
    const mayBeValue =
      !ended && /^--[^=]+$/.test(args[at - 1]?.text ?? "") && (arg.text === "--" || takesValue.includes(arg.text));
    open ||= mayBeValue && args.slice(at + 1, arg.text === "--" ? undefined : at + 2).some(mayBeOption);
    if (!ended && arg.text === "--") ended = true;
    else if (!ended && /^-./s.test(arg.text)) {
      options.push(...readOption(arg, takesValue, () => args[++at]));
      open ||= !arg.known || !(args[at]?.known || args[at]?.single || at === args.length);
    } else {
      operands.push(arg);
      open ||= !ended && !arg.known && !arg.operand;
      ended ||= inOrder;
    }
  }
  const named = (names: string): Parsed["options"] => {
    const wanted = words(names);
    return options.filter((option) => wanted.some((name) => isCalled(option.name, name)));
  };
  return {
    options,
    operands,
    open,
    has: (names) => named(names).length > 0,
    only: (names) => options.every(({ name }) => words(names).includes(name)),
    values: (names) => named(names).flatMap(({ value }) => value ?? []),
  };
}
