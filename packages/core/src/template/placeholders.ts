export interface Filling {
  text: string;
  /** Set for `$ARGUMENTS`, which an unquoted place in a command takes as several words. */
  words?: readonly string[];
}

export interface Placeholders {
  /** Undefined when the match only looks like a placeholder, and null for an argument that was not given. */
  fill(match: string): Filling | null | undefined;
  /** Some of what the user typed has been put nowhere. */
  leftOver(): boolean;
}

export interface PlaceholderOptions {
  /** Values for `${NAME}` and `$NAME`. */
  variables?: Readonly<Record<string, string>>;
  /** Names for the arguments, in order: `["issue"]` gives `$issue`. */
  names?: readonly string[];
}

export const PLACEHOLDER: RegExp = /\$(?:ARGUMENTS\[\d+]|\{\w+}|\d\d?(?!\w|[.,]\d)|[A-Za-z_]\w*)/g;

/** Quotes group words only at a word's edges, so that an apostrophe is just a letter. */
function splitWords(args: string): string[] {
  const words = args.matchAll(/([\w-]+=)?(?:"([^"]*)"|'([^']*)')(?=\s|$)|\S+/g);
  return Array.from(words, ([whole, key = "", double, single]) =>
    (double ?? single) === undefined ? whole : `${key}${double ?? single}`,
  );
}

/** `first` is the number that stands for the first argument. */
export function placeholdersFor(args: string, first: number, options: PlaceholderOptions): Placeholders {
  const { variables = {}, names = [] } = options;
  const words = splitWords(args);
  const unused = new Set(words.keys());

  function word(index: number): Filling | null {
    const text = words[index];
    unused.delete(index);
    return text === undefined ? null : { text };
  }

  return {
    leftOver: (): boolean => unused.size > 0,
    fill(match): ReturnType<Placeholders["fill"]> {
      const name = match.replace(/[${}]/g, "");
      if (/^\d+$/.test(name)) return word(Number(name) - first);
      if (name.endsWith("]")) return word(Number(name.replace(/\D/g, "")));
      if (names.includes(name)) return word(names.indexOf(name)) ?? { text: "", words: [] };
      if (name !== "ARGUMENTS") return Object.hasOwn(variables, name) ? { text: `${variables[name]}` } : undefined;
      unused.clear();
      return { text: args, words };
    },
  };
}
