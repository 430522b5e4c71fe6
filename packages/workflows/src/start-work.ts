import { join, relative, sep } from "node:path";
import { type Command, errorMessage, type Host, type PromptPlan, type Session, sessionState } from "@omo/core";
import { fill } from "./fill.ts";
import { unquote } from "./flags.ts";
import { type Goal, ownerOf, type Workflow } from "./goal.ts";
import { choosePlans, isUnfinished, PLANS, type Plan, readPlan } from "./plans.ts";
import notepadPrompt from "./prompts/notepad.md";
import roundPrompt from "./prompts/plan-round.md";
import startPrompt from "./prompts/plan-start.md";
import { planRecords } from "./records.ts";

export interface PlanOptions {
  /** The agent that carries plans out. */
  agent: string;
  /** The agent that it delegates items to. */
  executor: string;
  /** The agents whose prompts name the folder of plans. */
  readers: readonly string[];
  /** `/start-work` picks the plan and stores it. Otherwise the agent picks, and nothing resumes it. */
  selects: boolean;
  /** Resume the agent until every box is ticked. */
  continues: boolean;
  /** Point executors at the plan's notepad. */
  notepad: boolean;
}

const notepadOf = (path: string): string => path.replace("/plans/", "/notepads/").replace(/\.md$/i, "");
/** Tools read a path from the working folder, which may lie below the root. */
const fromCwd = ({ cwd, root }: Session, path: string): string => relative(cwd, join(root, path)).replaceAll(sep, "/");
const placesOf = (session: Session, path: string): { path: string; notepad: string } => ({
  path: fromCwd(session, path),
  notepad: `${fromCwd(session, notepadOf(path))}/`,
});
const describe = ({ name, done, total }: Plan): string => `${name} (${done} of ${total})`;

export function planWorkflow(options: PlanOptions & { folder: string; keeps: boolean }, host: Host): Workflow {
  const { agent, executor } = options;
  const active = planRecords(options.folder, (message) => host.notify(message, "warning"));
  // Fixed at a child's first request, so that its prompt does not change when the plan is finished or swapped.
  const notes = sessionState<{ text?: string }>(() => ({}));

  function begin(plan: Plan, session: Session): PromptPlan {
    if (plan.total === 0) throw new Error(`${plan.path} has no "- [ ]" items at its top level.`);
    if (!isUnfinished(plan)) return { notice: `Every item of ${plan.path} is ticked.` };
    active.set(session.id, { path: plan.path, agent });
    const { path, notepad } = placesOf(session, plan.path);
    return { agent, text: fill(startPrompt, { ...plan, path, notepad: options.notepad ? notepad : undefined }) };
  }

  const command: Command = {
    name: "start-work",
    description: "Carry out a written plan to its last item",
    argumentHint: "[plan]",
    source: "built-in",
    run(args, session): PromptPlan {
      const name = unquote(args).replace(/^@/, "");
      if (!options.selects)
        return { agent, text: `Carry out the plan${name && ` ${name}`} in ${fromCwd(session, PLANS)}/.` };
      const [plan, ...others] = choosePlans(session.root, { name, active: active.get(session.id)?.path });
      if (!plan) return { notice: 'No plan in .omo/plans/ has an open "- [ ]" item.' };
      if (others.length === 0) return begin(plan, session);
      const choices = [plan, ...others].map(describe).join(", ");
      return { notice: `Which plan? Run /start-work with one of: ${choices}.`, failed: true };
    },
  };

  const goal: Goal = {
    label: "the plan",
    isOpen: (session) => active.get(session.id)?.agent === session.agent,
    mark: (session) => String(current(session)?.done),
    async next({ session }): ReturnType<Goal["next"]> {
      try {
        const plan = current(session);
        if (plan && isUnfinished(plan)) return fill(roundPrompt, { ...plan, ...placesOf(session, plan.path) });
        if (plan?.total === 0) throw new Error(`${plan.path} no longer has any items.`);
        active.set(session.id, undefined);
        return void (plan && host.notify(`Every item of ${plan.path} is ticked.`));
      } catch (error) {
        active.set(session.id, undefined);
        return { gaveUp: errorMessage(error) };
      }
    },
  };

  function current({ id, root }: Session): Plan | undefined {
    const path = active.get(id)?.path;
    return path === undefined ? undefined : readPlan(root, path);
  }

  return {
    goal: options.continues ? goal : undefined,
    feature: {
      name: "plans",
      commands: () => [command],
      instructions(session): string | undefined {
        if (fromCwd(session, PLANS) !== PLANS && options.readers.includes(session.agent)) {
          return `${PLANS}/ is in the project's top folder. From your working folder it is ${fromCwd(session, PLANS)}/.`;
        }
        if (!options.notepad || session.agent !== executor) return undefined;
        const path = active.get(ownerOf(session))?.path;
        notes.of(session).text ??= path ? fill(notepadPrompt, placesOf(session, path)) : "";
        return notes.of(session).text;
      },
      onCompact(_, session): { keep: string } | undefined {
        const path = options.keeps ? active.get(session.id)?.path : undefined;
        return path
          ? { keep: `The plan under way is ${fromCwd(session, path)}. Its boxes show what is done.` }
          : undefined;
      },
      onEvent({ type }, session): void {
        if (type === "closed") notes.forget(session);
      },
    },
  };
}
