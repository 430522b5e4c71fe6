import type { Feature, Services, Session } from "@omo/core";
import { initDeep } from "./init-deep.ts";
import { keepGoing } from "./keep-going.ts";
import { type LoopOptions, loopWorkflow } from "./loop.ts";
import { type PlanOptions, planWorkflow } from "./start-work.ts";
import { todoWorkflow } from "./todos.ts";
import { ultraworkFeature } from "./ultrawork.ts";

export interface WorkflowOptions {
  /** Where each session's plan and loop are stored. It must lie outside the project. */
  folder: string;
  /** False for a planning or read-only agent, which is never resumed. */
  mayWork(session: Session): boolean;
  loop: LoopOptions;
  plan: PlanOptions;
  /** Resume an agent that stops with open todos. */
  todos: boolean;
  /** Answer to the word `ultrawork`. */
  keyword: boolean;
  /** Carry the plan and the loop through a compaction. */
  keeps: boolean;
}

export function workflowFeatures(options: WorkflowOptions, services: Services): Feature[] {
  const { folder, mayWork, keeps } = options;
  const loop = loopWorkflow({ ...options.loop, folder, keeps, mayWork }, services);
  const plan = planWorkflow({ ...options.plan, folder, keeps }, services.host);
  const todos = todoWorkflow();
  const goals = [loop.goal, plan.goal, options.todos ? todos.goal : undefined].filter((goal) => goal !== undefined);
  const stateFolders = [folder, options.loop.stateFolder ?? folder];
  async function snapshot(session: Session): Promise<string> {
    const { fingerprint } = await import("./fingerprint.ts");
    return `${todos.mark(session)} ${await fingerprint(session.root, stateFolders)}`;
  }

  return [
    plan.feature,
    loop.feature,
    loop.budget,
    todos.feature,
    keepGoing({ goals, mayWork: (session) => mayWork(session) && !loop.budget.isSpent(session), snapshot }, services),
    { name: "init-deep", commands: () => [initDeep] },
    ...(options.keyword ? [ultraworkFeature(mayWork)] : []),
  ];
}
