import { grid } from "./report.ts";

const SUMMARY = "missed budgets";
const BLOCK = /^<!-- begin (.+) -->\n([\s\S]*?)^<!-- end \1 -->$/gm;
const UNMET = /^(\*\*missed\*\*|not measured)/;

const blocksOf = (page: string): Map<string, string> =>
  new Map(Array.from(page.matchAll(BLOCK), ([, name = "", text = ""]) => [name, text]));

function replaceBlock(page: string, name: string, text: string): string {
  return page.replace(BLOCK, (block, found) =>
    found === name ? `<!-- begin ${name} -->\n\n${text.trim()}\n\n<!-- end ${name} -->` : block,
  );
}

function unmetBudgets(topic: string, section: string): Record<string, string>[] {
  return section.split("\n").flatMap((line) => {
    const cells = line.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
    const [, Budget = "", Measured = "", Limit = "", Verdict = ""] = cells;
    return UNMET.test(Verdict) ? [{ Topic: `\`${topic}\``, Budget, Measured, Limit, Verdict }] : [];
  });
}

/** Throws unless the page has a place for each of these topics. */
export function requireSections(page: string, topics: readonly string[]): void {
  const blocks = blocksOf(page);
  const absent = [SUMMARY, ...topics].find((name) => !blocks.has(name));
  if (absent) throw new Error(`The page needs the lines <!-- begin ${absent} --> and <!-- end ${absent} -->.`);
}

/** Puts a topic's report between its marks, and lists again the budgets that any section shows as unmet. */
export function withSection(page: string, topic: string, report: string): string {
  requireSections(page, [topic]);
  const filled = replaceBlock(page, topic, report);
  const unmet = [...blocksOf(filled)].flatMap(([name, text]) => (name === SUMMARY ? [] : unmetBudgets(name, text)));
  return replaceBlock(filled, SUMMARY, unmet.length > 0 ? grid(unmet) : "None.");
}
