import { createTasks, fileTaskStore, tasksFolder } from "@omo/background-tasks";
import { runCli } from "@omo/cli";
import { testFolder } from "@omo/testkit/fake";
import { expect, test } from "vitest";

test("tasks list and show print this project's tasks, and name a damaged record", async () => {
  const home = testFolder({ ".omo/tasks/bg_bad.json": "{" });
  const project = testFolder({ ".git/HEAD": "", "src/a.ts": "" });
  const tasks = createTasks({ store: fileTaskStore(tasksFolder(home.root)) });
  const spec = { owner: "main", agent: "explore", description: "Find it", model: "local/m", prompt: "Where?" };
  const { id } = await tasks.start({ ...spec, project: project.root }, async (run) => {
    run.report({ type: "usage", usage: { input: 100, output: 20, cost: 0.0123 } });
    return "In a.ts\u001b[2J";
  }).ended;
  await tasks.start({ ...spec, project: home.root }, async () => "Elsewhere").ended;

  async function omo(...argv: string[]) {
    const [out, err]: [string[], string[]] = [[], []];
    const terminal = { cwd: project.path("src"), home: home.root, print: out.push.bind(out), warn: err.push.bind(err) };
    const code = await runCli(["tasks", ...argv], { id: "native", name: "omo", version: "0" }, terminal);
    return { code, out: out.join("\n"), err: err.join("\n") };
  }

  const listed = await omo("list", "--json");
  expect(JSON.parse(listed.out)).toMatchObject([
    { id, status: "completed", agent: "explore", model: "local/m", result: "In a.ts\u001b[2J" },
  ]);
  expect(listed.err).toContain(home.path(".omo/tasks/bg_bad.json"));
  expect(JSON.parse((await omo("list", "--json", "--all")).out)).toHaveLength(2);
  expect((await omo("list")).out).toMatch(/completed +explore +local\/m +\d+s +120 +\$0\.0123 +Find it/);
  expect((await omo("show", id)).out).toMatch(/100 in, 20 out.*Where\?.*completed\.\n\nIn a.ts\[2J$/s);
  expect(await omo("show", "bg_none")).toMatchObject({ code: 1, err: expect.stringContaining("tasks list") });
});
