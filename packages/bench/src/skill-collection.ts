import type { Tree } from "@omo/testkit";

const BODY = "Read the guide, run the checks, and report what changed.\n".repeat(120);

/** As people write them: some with folded descriptions and metadata, which need a YAML reader, and some with more files. */
export function skillCollection(count: number, folder: string): Tree {
  const files = Array.from({ length: count }, (_, n) => {
    const about = `Handles routine ${n} of the billing service. Use when the user asks to plan, run or review routine ${n}, or mentions its reports, alerts or schedule.`;
    const fields = n % 4 === 0 ? `description: >\n  ${about}\nmetadata:\n  version: "1.${n}"` : `description: ${about}`;
    const skill = [`${folder}/routine-${n}/SKILL.md`, `---\nname: routine-${n}\n${fields}\n---\n${BODY}`];
    return n % 3 === 0 ? [skill, [`${folder}/routine-${n}/references/guide.md`, "Guide"]] : [skill];
  });
  return Object.fromEntries(files.flat());
}
