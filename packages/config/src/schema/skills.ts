import * as z from "zod";
import { text } from "./fields.ts";
import { disableSwitch, nameList, restricting } from "./restriction.ts";

export const skillDefinition = z.lazy(() =>
  z.strictObject({
    description: text("What the model sees in its list of skills."),
    template: text("The body."),
    from: text("A file that holds the body."),
    model: text("The model for `/skill-id`."),
    agent: text("The agent for `/skill-id`."),
    subtask: z.boolean().optional().describe("Runs in a child session."),
    "argument-hint": text("Shown beside the command."),
    license: text("Its licence."),
    compatibility: text("What it needs."),
    metadata: z.record(z.string(), z.unknown()).optional().describe("Free-form data."),
    "allowed-tools": restricting(z.array(z.string()), { closed: () => [] })
      .optional()
      .describe("Limits a subtask's tools. It grants none."),
    disable: disableSwitch("Removes it."),
  }),
);

export const skillsSchema = z.lazy(() => {
  const source = z.strictObject({
    path: z.string().describe("A folder, from the project root, or the URL of a catalogue."),
    recursive: z.boolean().default(true).describe("False looks only in the folder and its direct subfolders."),
    glob: text("Selects the files, such as `*.md`."),
  });
  const lists = z.object({
    sources: z
      .array(z.union([z.string(), source]))
      .default([])
      .describe("More places to find skills. Added up across files."),
    enable: nameList("When not empty, the only skills that load."),
    disable: nameList("Skills that never load. Added up across files."),
  });
  const entry = restricting(z.union([z.boolean(), skillDefinition]), { closed: () => false, open: true });
  return z.union([
    z.array(z.string()),
    lists.catchall(entry.describe("Switches a skill on or off, patches it, or defines it with `template` or `from`.")),
  ]);
});
