import { describeTask, printable } from "@omo/background-tasks";
import type { Command } from "../command.ts";
import { storedTasks, taskFigures, taskJson } from "../stored-tasks.ts";
import { formatTable } from "../table.ts";

export const command: Command = {
  arguments: "<id>",
  options: { json: { type: "boolean", description: "Print JSON" } },
  run({ values, positionals: [id, ...rest] }, context): undefined {
    const hint = "`omo tasks list` shows the ids.";
    if (!id || rest.length > 0) throw new Error(`Give one task's id. ${hint}`);
    const task = storedTasks(context).get(id);
    if (!task) throw new Error(`There is no task "${id}". ${hint}`);
    const [time, tokens, cost] = taskFigures(task);
    const facts = [
      ["Project", task.project ?? ""],
      ["Created", new Date(task.createdAt).toLocaleString()],
      ["Time", time],
      ["Tokens", `${tokens} (${task.usage.input} in, ${task.usage.output} out)`],
      ["Cost", cost],
    ].filter(([, value]) => value);
    const parts = [formatTable(facts), task.prompt && `Prompt:\n${task.prompt}`, describeTask(task)];
    if (values.json) context.printJson(taskJson(task));
    else context.print(printable(parts.filter(Boolean).join("\n\n")));
  },
};
