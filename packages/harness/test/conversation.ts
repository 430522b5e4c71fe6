import { started } from "./started.ts";

/** The whole harness, driven as an adapter drives it. */
export async function conversation(config = {}, options = {}) {
  const failures = [];
  const run = await started(config, { ...options, host: { failRun: () => failures.push(true), ...options.host } });
  const { harness, session } = run;

  async function type(text, who = session) {
    const plan = (await harness.beforePrompt(text, who)) ?? { text };
    if (plan.agent) who.agent = plan.agent;
    return "text" in plan ? { ...plan, note: await harness.onPrompt(text, who) } : plan;
  }

  return {
    ...run,
    type,
    failed: () => failures.length > 0,
    stop: (reply = "Stopping.", who = session) => harness.onStop({ why: "done", reply }, who),
    useTool: (text = "") =>
      harness.afterTool({ id: "1", tool: "bash", input: {}, actions: [], result: { text } }, session),
    todos: (...todos) =>
      harness.emit({ type: "todos", todos: todos.map(([content, status]) => ({ content, status })) }, session),
  };
}
