import { PLACEHOLDER, type Placeholders } from "./placeholders.ts";

const HEREDOC = /(?<!<)<<-?[ \t]*(?<quote>['"]?)(?<end>\w+)\k<quote>.*\n(?<body>[\s\S]*?)^\t*\k<end>$/;
const TOKEN = new RegExp(`${HEREDOC.source}|${PLACEHOLDER.source}|\\$\\(|[\\\\()'"]`, "gm");
/** Means the same in any quoting. It is written out, so that permission rules can judge it. */
const PLAIN = /^[\w./:=@+-]+$/;
/** Wherever bash expects a number, it evaluates a subscript, even one from a quoted parameter. */
const RUNS_AS_NUMBER = /\w\[[^\]]{0,999}(?:\$\(|`)/;

const isQuote = (mark: string | undefined): boolean => mark === "'" || mark === '"';

/** Follows quotes, brackets and backslashes. `consumes` is true for those, and for a token that is escaped. */
function createQuoting(): { inside(): string | undefined; consumes(token: string, at: number): boolean } {
  const open: string[] = [];
  let escaped = -1;

  function follow(token: string, at: number, inside: string | undefined): void {
    if (token === (inside === "(" ? ")" : inside)) open.pop();
    else if (inside === "'") return;
    else if (token === "\\") escaped = at + 1;
    else if (token === "$(") open.push("(");
    else if (inside !== '"' && token !== ")") open.push(token);
  }

  return {
    inside: () => open.at(-1),
    consumes(token, at): boolean {
      if (at === escaped) return true;
      const isSyntax = token.length === 1 || token === "$(";
      if (isSyntax) follow(token, at, open.at(-1));
      return isSyntax;
    },
  };
}

/** Turns a snippet's placeholders into shell parameters, so that the shell never parses what the user typed. */
export function bindSnippet(snippet: string, { fill }: Placeholders): { command: string; parameters: string[] } {
  const parameters: string[] = [];

  function refer(text: string, quotes: [string, string]): string {
    if (PLAIN.test(text)) return text;
    if (RUNS_AS_NUMBER.test(text)) throw new Error(`The shell could run part of this argument: ${text}`);
    return quotes.join(`\${${parameters.push(text)}}`);
  }

  function bind(match: string, inside: string | undefined): string {
    const filling = fill(match);
    if (!filling) return filling === null ? "" : match;
    if (inside === '"') return refer(filling.text, ["", ""]);
    if (inside === "'") return refer(filling.text, [`'"`, `"'`]);
    return (filling.words ?? [filling.text]).map((word) => refer(word, ['"', '"'])).join(" ");
  }

  function heredoc(whole: string, { quote, end, body = "" }: Record<string, string | undefined>): string {
    const start = whole.indexOf("\n") + 1;
    // A quoted delimiter turns parameters off, but also every other expansion.
    const filled = body.replace(PLACEHOLDER, (match) => (quote ? (fill(match)?.text ?? match) : bind(match, '"')));
    // Inside `$(…)`, bash also ends at a line that starts with the delimiter and has a bracket.
    if (new RegExp(`^\\s*${end}(?:$|.*\\))`, "m").test(filled)) {
      throw new Error(`An argument cannot have a line that says only ${end}.`);
    }
    const head = whole.slice(0, start).replace(/^(<<\S*\s*['"]?\w+['"]?)(.*)/s, (_, from, rest) => from + scan(rest));
    return `${head}${filled}${whole.slice(start + body.length)}`;
  }

  function scan(source: string): string {
    const quoting = createQuoting();
    return source.replace(TOKEN, (token, quote, end, body, at: number) => {
      const inside = quoting.inside();
      if (quoting.consumes(token, at) || isAnotherLanguage(source, token, at, inside)) return token;
      if (!end) return bind(token, inside);
      return isQuote(inside) ? token : heredoc(token, { quote, end, body });
    });
  }

  return { command: scan(snippet), parameters };
}

/** In single quotes `$1` is awk's or perl's, unless it is all that they hold. */
function isAnotherLanguage(source: string, token: string, at: number, inside: string | undefined): boolean {
  return inside === "'" && /^\$\d/.test(token) && !source.startsWith(`'${token}'`, at - 1);
}
