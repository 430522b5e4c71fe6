import { describeProblem, printable } from "@omo/config";
import type { Command } from "../command.ts";
import { inspectHarness } from "../inspect.ts";
import { formatList } from "../table.ts";

const WIDTH = 70;

export const command: Command = {
  options: { json: { type: "boolean", description: "Print JSON" } },
  async run({ values }, context): Promise<undefined> {
    const harness = await inspectHarness(context);
    const shelf = await harness.skills.library.shelf();
    await harness.dispose();
    const { root, team } = harness;
    const session = { id: "", agent: team.defaultAgent, cwd: context.cwd, root, ancestors: [] };
    const skills = shelf.skills
      .filter((skill) => harness.skills.effectOn(skill, session) !== "deny")
      .map(({ id, name = id, description = null, source, autoinvoke = true, license, compatibility, metadata }) => ({
        id,
        name,
        description,
        source,
        autoinvoke,
        license,
        compatibility,
        metadata,
      }));
    const rows = skills.map(({ id, description, source }) => {
      const text = description?.replace(/\s+/g, " ") ?? "(no description, so not advertised)";
      return [id, text.length > WIDTH ? `${text.slice(0, WIDTH - 1)}…` : text, source].map(printable);
    });
    if (values.json) context.printJson(skills);
    else context.print(formatList(["NAME", "DESCRIPTION", "FROM"], rows, "There are no skills."));
    for (const problem of shelf.problems) context.warn(describeProblem(problem));
  },
};
