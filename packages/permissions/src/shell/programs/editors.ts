import { parseOptions } from "../options.ts";
import { each, type Program, type Programs, uses } from "./program.ts";

const BRACKET = String.raw`\[\^?\]?(?:\[:\w+:\]|\[(?![:.=])|[^\[\]\n])*\]`;
const ADDRESS = String.raw`(?:[+~]?\d+(?:~\d+)?|\$|/(?:\\.|${BRACKET}|[^\\/\[\n])*/[IM]*)`;
const SUBSTITUTE = String.raw`s([/|#,:@!%])(?:\\.|${BRACKET}|(?!\1)[^\\\[\n])*\1(?:\\.|(?!\1)[^\\\n])*\1[gpiImM\d]*`;
const SED_COMMAND = String.raw`[\s;]*(?:${ADDRESS}(?:, *${ADDRESS})? *)?(?:! *)?(?:[{}]|(?:${SUBSTITUTE}|y/[^/\\\n]*/[^/\\\n]*/|[pPdDnNgGhHxlz=]|[qQ]\d*) *(?=[;}\n]|$))`;

/** Whether a script is made only of commands that print, as against `w`, `e` and the flags of those names. */
function onlyPrints(script: string): boolean {
  const command = new RegExp(SED_COMMAND, "y");
  let end = 0;
  while (command.test(script)) end = command.lastIndex;
  return /^[\s;]*$/.test(script.slice(end));
}

const SED_PLAIN = `-n -E -r -s -u -z -e -i --quiet --silent --regexp-extended --separate --null-data --expression
  --in-place`;

const sed: Program = (args) => {
  const { operands, has, only, open, values } = parseOptions(args, "-e --expression -f --file -l -i? -I?");
  // BSD sed takes the suffix of a backup as an argument of its own, mostly an empty one.
  const given = operands.filter(({ text }) => text !== "" || !has("-i -I"));
  const inOptions = has("-e --expression -f --file");
  const scripts = inOptions ? values("-e --expression") : given.slice(0, 1);
  const inputs = given.slice(inOptions ? 0 : 1);
  const backsUp = values("-i --in-place").some(({ text }) => text !== "");
  const plain = !open && !backsUp && only(SED_PLAIN) && scripts.every(({ text, known }) => known && onlyPrints(text));
  return {
    nature: plain ? "reads" : "changes",
    files: [...uses("read", inputs), ...(has("-i -I --in-place") ? uses("edit", inputs) : [])],
  };
};

const AWK_STRING = /"(?:\\.|[^"\\])*"/g;
const AWK_RUNS = /system\s*\(|getline|@\s*(load|include|[\w:]+\s*\()|\\\r?\n/;

function awkOnlyPrints(program: string): boolean {
  // A quote or a brace in a comment or a pattern is none. With one in a pattern, some "string" holds its last slash.
  const isPlain = !program.includes("#") && !program.match(AWK_STRING)?.some((text) => text.includes("/"));
  const code = (isPlain ? program.replace(AWK_STRING, "s") : program).replaceAll("||", "");
  const redirects = isPlain ? /print[^}/]*([>|]|\/.*[>|])/s : /print.*[>|]/s;
  return !redirects.test(code) && !AWK_RUNS.test(program);
}

const awk: Program = (args) => {
  const { operands, has, only, open, values } = parseOptions(args, "-F -v -f -i", true);
  const [program] = operands;
  const inputs = operands.slice(has("-f") ? 0 : 1);
  const inPlace = values("-i").some(({ text }) => text.startsWith("inplace"));
  return {
    nature: !open && only("-F -v") && program?.known && awkOnlyPrints(program.text) ? "reads" : "changes",
    files: [...uses("read", inputs), ...(inPlace ? uses("edit", inputs) : [])],
  };
};

const perl: Program = (args) => {
  const { operands, has } = parseOptions(args, "-e -E -i? -M? -I?", true);
  const edited = has("-i") ? operands.slice(has("-e -E") ? 0 : 1) : [];
  return { nature: "unknown", files: uses("edit", edited), mentions: args };
};

export const EDITORS: Programs = { ...each("sed gsed", sed), ...each("awk gawk mawk", awk), perl };
