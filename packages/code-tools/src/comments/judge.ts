export type Fault = "restates the code" | "narrates the change";

const DIRECTIVE =
  /^[!@#$+<=%-]|^[\w-]+:\S|\b(?:eslint|biome|prettier|tslint|pylint|pyright|mypy|ruff|rubocop|shellcheck|istanbul|clang-\w+|swiftlint|noqa|nolint\w*|nosec|nosonar|noinspection|pragma|(?:end)?region|fall(?:s|ing)?[ -]?thr(?:ough|u))\b|^(?:type|fmt|isort|coding|vim|mark):/i;
const NOTICE =
  /copyright|licen[cs]e|spdx|©|https?:|\b(?:todo|fixme|hack|xxx|note|safety|warning|bug|deprecated)\b|#\d|\d\.\d/i;
const REASON =
  /\b(?:because|since|so|otherwise|unless|until|avoids?|prevents?|workaround|due|must|cannot|never|only|but|though|although|even|why|may|might|would|could|should|needs?|needed|requires?|required|see|e\.g|i\.e|in case|in order|to (?:allow|keep|ensure))\b|n't\b|\?/i;
const TEST_STEP = /^(?:given|when|then|arrange|act|assert)\b/i;
const CODE_LIKE = /[=;{}[\]]|\w\(|\w\.\w/;

const NARRATION = [
  /^(?:I|we)(?:'ve| have)? (?:just |also )?(?:added|changed|updated|removed|renamed|refactored|replaced|fixed) (?:this|the|a|an)\b/i,
  /^(?:added|removed|updated|changed|modified|refactored|replaced|renamed|fixed|switched) (?:this|the|a|an|new|old|to|from|for|with)\b/i,
  /^(?:added|removed|refactored) \w+(?: \w+)* (?:here|support|handling|check|validation|logging|import|parameter|logic)\b/i,
  /^(?:NEW|ADDED|CHANGED|UPDATED|MODIFIED|REMOVED|FIXED)(?::|$| -)|^(?:New|Added|Changed|Updated|Modified|Fixed):/,
  /^(?:now (?:uses|returns|supports|handles|accepts|takes)|newly added)\b/i,
  /\b(?:as (?:you |the user )?(?:requested|asked)$|per (?:your|the user's) request)/i,
  /^(?:\.{3}|…) ?(?:existing|rest of|previous|other) \w+|^rest of (?:the )?\w+ (?:is |remains |stays )?(?:unchanged|the same)/i,
];

const FILLER = new Set(
  "a an the this that these it its of to for from in into on at by with and as is are be we our all each every over through up out new now here then current given value variable function method result".split(
    " ",
  ),
);

/** Words that say in English what a piece of syntax says already. */
const SYNTAX: readonly [RegExp, string][] = [
  [/\+\+|\+= ?1\b|\+ ?1\b/, "increment increase add one 1"],
  [/--|-= ?1\b|- ?1\b/, "decrement decrease subtract one 1"],
  [/\+|\.(?:push|append|add)\b/, "add append sum"],
  [/\b(?:for|foreach|while|each|forEach)\b/, "loop iterate"],
  [/\bif\b/, "check whether"],
  [/(?<![=!<>])=(?![=>])/, "set assign initialize initialise create define declare store get"],
  [/= ?0\b/, "zero"],
  [/\w\(/, "call invoke"],
  [/\b(?:print\w*|log|echo|puts|WriteLine)\b/i, "print log output"],
  [/\b(?:import|require|use|using|include)\b/, "import module library"],
  [/\b(?:def|fn|func|fun|function|class)\b/, "define"],
];
const MAX_WORDS = 8;

const stem = (word: string): string => word.replace(/(?<=\w{3})(?:ing|ed|es|s|e)$/, "");
const wordsOf = (text: string): string[] =>
  text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

/** It is a sentence about what the line does, and each word that carries meaning is in that line. */
function restates(text: string, code: string): boolean {
  const words = wordsOf(text);
  const [verb = "", second = ""] = words;
  if (words.length < 2 || words.length > MAX_WORDS || CODE_LIKE.test(text) || TEST_STEP.test(text)) return false;
  const implied = SYNTAX.flatMap(([pattern, meaning]) => (pattern.test(code) ? meaning.split(" ") : []));
  const said = new Set([...wordsOf(code), ...implied].map(stem));
  // Without a verb it is a label, which heads a section or names a value.
  const isSentence = implied.includes(verb) || verb === "return" || /^(?:the|an?)$/.test(second);
  const meaningful = words.filter((word) => !FILLER.has(word));
  return isSentence && meaningful.length > 0 && meaningful.every((word) => said.has(stem(word)));
}

/** What is wrong with a comment's text, given the line of code that it is about. */
export function faultOf(text: string, code: string): Fault | undefined {
  if (DIRECTIVE.test(text) || NOTICE.test(text) || REASON.test(text)) return undefined;
  if (NARRATION.some((pattern) => pattern.test(text.replace(/\.$/, "")))) return "narrates the change";
  return restates(text, code) ? "restates the code" : undefined;
}
