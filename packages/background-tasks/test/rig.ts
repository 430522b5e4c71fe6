import { createTasks, fileTaskStore } from "@omo/background-tasks";
import { type TasksFeatureOptions, tasksFeature } from "@omo/background-tasks/feature";
import type { Session } from "@omo/core";
import { type FakeHarnessOptions, fakeHarness, testFolder } from "@omo/testkit/fake";

const agents = [
  { name: "explore", description: "Searches" },
  { name: "general", description: "Does anything" },
];
const categories = [
  { name: "quick", description: "small jobs" },
  { name: "shaky", description: "" },
];

const team: TasksFeatureOptions["team"] = {
  targets: () => ({ agents, categories }),
  canDelegate: ({ agent }) => agent !== "explore",
  limitsOf: ({ agent }) => ({ readOnly: agent === "explore", tools: {}, rules: [] }),
  async assign(_parent, target) {
    const model = { model: "local/vendor/model" };
    if ("category" in target && target.category.includes("/"))
      return { agent: "junior", model: { model: target.category }, unstable: false };
    if ("category" in target) return { agent: "junior", ...target, model, unstable: target.category === "shaky" };
    if (!agents.some(({ name }) => name === target.agent)) throw new Error(`No agent "${target.agent}".`);
    return { ...target, model, unstable: false };
  },
};

export const idIn = (text: string) => /bg_[a-z0-9]+/.exec(text)?.[0] ?? "";

/** The feature on a fake host. */
export async function rig(options: Partial<TasksFeatureOptions> = {}, harnessOptions: FakeHarnessOptions = {}) {
  const { folder = testFolder().root } = options;
  const harness = await fakeHarness(
    (services) => [tasksFeature({ team, folder, ...options }, services)],
    harnessOptions,
  );
  const delegate = (input: object = {}, access: Parameters<typeof harness.call>[2] = {}) =>
    harness.call("delegate_task", { prompt: "Do it", subagent_type: "general", ...input }, access);
  return {
    ...harness,
    folder,
    delegate,
    background: async (input: object = {}, session?: Session) =>
      idIn((await delegate({ run_in_background: true, ...input }, { session })).text),
    stop: (hold = false) => harness.hooks.onStop({ why: "done", reply: "" }, harness.session, { hold }),
    records: () => createTasks({ store: fileTaskStore(folder) }).list(),
  };
}
