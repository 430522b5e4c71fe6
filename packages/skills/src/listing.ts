import type { Skill } from "./skill.ts";

/** In bytes, which follow tokens more closely than characters do: about 3,000 tokens, and 1,500 for ids alone. */
const BUDGET = { described: 12_000, ids: 6000 };
/** The longest description that the Agent Skills format allows, then shorter ones. */
const LENGTHS = [1024, 250, 120];
const MAX_HITS = 12;

export const isAdvertised = ({ description, autoinvoke }: Skill): boolean =>
  description !== undefined && autoinvoke !== false;

function lineOf({ id, name, description = "" }: Skill, length: number): string {
  const text = description.slice(0, 2 * length).replace(/\s+/g, " ");
  const title =
    name && name.toLowerCase().replaceAll(" ", "-") !== id.slice(id.indexOf(":") + 1)
      ? ` (${name.slice(0, 64).replace(/\s+/g, " ")})`
      : "";
  return `- ${id}${title}: ${text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…` : text}`;
}

export const describeSkills = (skills: readonly Skill[], length = 1024): string =>
  skills.map((skill) => lineOf(skill, length)).join("\n");

/**
 * The list for a system prompt, in the fullest form that fits: descriptions, shorter ones, ids, or only a count.
 * `besideHost` is for a prompt that holds a host's list already, where there is less room and the tool is behind the gateway.
 */
export function listSkills(skills: readonly Skill[], { besideHost = false } = {}): string | undefined {
  if (skills.length === 0) return undefined;
  const fits = (text: string, budget: number): boolean => Buffer.byteLength(text) <= budget;
  const tool = besideHost ? "use_tool skill" : "skill";
  const ids = skills.map(({ id }) => id).join(", ");
  if (besideHost && skills.every(({ source }) => source === "built-in")) return `More skills (${tool} {name}): ${ids}`;
  for (const length of fits(ids, BUDGET.described) ? LENGTHS : []) {
    const list = describeSkills(skills, length);
    if (fits(list, BUDGET.described)) return `When a task matches a skill, load it first with ${tool} {name}:\n${list}`;
  }
  const advice = `Before a specialised task, look for one with ${tool} {search}.`;
  return !besideHost && fits(ids, BUDGET.ids)
    ? `Skills: ${ids}\n${advice}`
    : `There are ${skills.length} skills. ${advice}`;
}

/** Scripts that put no spaces between words are matched two characters at a time. */
function termsOf(query: string): string[] {
  const words =
    query
      .toLowerCase()
      .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  const terms = words.flatMap((word) =>
    /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]./u.test(word)
      ? Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2))
      : word.replace(/(?<=\w{3})(?:ing|ed|es|s)$/, ""),
  );
  return [...new Set(terms)].slice(0, 32);
}

/** The best matches first. A rare word counts for more than a common one, and a word in the id most. */
export function searchSkills(skills: readonly Skill[], query: string): Skill[] {
  const entries = skills.map((skill) => ({
    skill,
    title: `${skill.id} ${skill.name ?? ""}`.toLowerCase(),
    text: skill.description?.toLowerCase() ?? "",
    score: skill.id === query ? 1000 : 0,
  }));
  for (const term of termsOf(query)) {
    const word = new RegExp(/^\w/.test(term) ? `(?<![a-z0-9])${term}` : term);
    const hits = entries.filter(({ title, text }) => word.test(title) || word.test(text));
    const rarity = Math.log(1 + entries.length / hits.length);
    for (const hit of hits) hit.score += rarity * (word.test(hit.title) ? 2 : 1);
  }
  return entries
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_HITS)
    .map(({ skill }) => skill);
}
