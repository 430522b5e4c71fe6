import { createTasks } from "@omo/background-tasks";
import { type TasksFeatureOptions, tasksFeature } from "@omo/background-tasks/feature";
import { childSession, compose, type Files, type Host, type HostAccess, type Session } from "@omo/core";
import { gate, temporaryFolder } from "@omo/testkit";
import { type Conditions, estimate, interleave, median, type Table, type Topic, time } from "../frame/index.ts";

const SIZES = [100, 1000, 10_000];

const team: TasksFeatureOptions["team"] = {
  targets: () => ({ agents: [], categories: [] }),
  canDelegate: () => true,
  limitsOf: () => ({ readOnly: false, tools: {}, rules: [] }),
  assign: async () => ({ agent: "worker", unstable: false }),
};

/** Its children answer at once, but only when every task has been queued. */
function instantHost(queued: Promise<void>): Host {
  let children = 0;
  return {
    tools: [],
    lacks: [],
    agents: [],
    hasPermissions: true,
    notify: console.error,
    models: async () => [],
    spawn: async (parent, { agent }) => ({
      session: childSession(parent, { id: `child-${children++}`, agent }),
      run: () => queued.then(() => ({ why: "done", reply: "Done." })),
      close: async () => {},
    }),
  };
}

function inMemory(count: number): Promise<number> {
  const tasks = createTasks();
  const spec = { owner: "user", agent: "worker", description: "A job" };
  return time(() => Promise.all(Array.from({ length: count }, () => tasks.start(spec, async () => "Done.").ended)));
}

async function throughTheTool(count: number): Promise<number> {
  const folder = temporaryFolder();
  const queued = gate();
  const hooks = await compose({
    host: instantHost(queued.opened),
    files: {} as Files,
    features: (services) => [tasksFeature({ team, folder: folder.root }, services)],
  });
  const session: Session = { id: "user", agent: "lead", cwd: folder.root, root: folder.root, ancestors: [] };
  const access: HostAccess = { callId: "call", signal: new AbortController().signal, permit: async () => {} };
  const input = { prompt: "A job", subagent_type: "worker", run_in_background: true };
  const news = (): Promise<string | undefined> => hooks.onStop({ why: "done", reply: "" }, session, { hold: true });
  let heard = 0;
  const ms = await time(async () => {
    for (let task = 0; task < count; task++) await hooks.runTool("delegate_task", input, session, access);
    queued.open();
    for (let text = await news(); text; text = await news()) heard += text.split("completed.").length - 1;
  });
  await hooks.dispose();
  folder.remove();
  if (heard !== count) throw new Error(`The parent heard of ${heard} tasks, not ${count}.`);
  return ms;
}

const WAYS = { "The queues alone": inMemory, "`delegate_task`, with records and notices": throughTheTool };

/** What omo itself spends on a task, with every task queued at once. */
async function scheduling({ quick }: Conditions): Promise<Table> {
  const table = { title: "Scheduling cost, µs a task", rows: [], budgets: [] } as Required<Omit<Table, "note">>;
  for (const [way, run] of Object.entries(WAYS)) {
    await run(500);
    const samples = await interleave(SIZES, quick ? 1 : 3, async (count) => (1000 * (await run(count))) / count);
    const cells = SIZES.map((count, index) => [`${count} tasks`, estimate(samples[index] ?? [])]);
    table.rows.push({ Through: way, ...Object.fromEntries(cells) });
    const value = median(samples.at(-1) ?? []) / median(samples[0] ?? []);
    table.budgets.push({ name: `${way}: cost at 10,000 against 100`, value, unit: "x", atMost: 1.5 });
  }
  return table;
}

export const topic: Topic = {
  run: async (conditions) => [await scheduling(conditions)],
};
