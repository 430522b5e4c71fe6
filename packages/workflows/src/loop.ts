import type { Command, PromptPlan, Services, Session } from "@omo/core";
import { fill } from "./fill.ts";
import type { Goal, Round, Workflow } from "./goal.ts";
import { type LoopBudget, loopBudget, overspent } from "./loop-budget.ts";
import { failureOf, holdsPromise } from "./loop-check.ts";
import { LOOP_USAGE, parseLoopRequest } from "./loop-request.ts";
import loopPrompt from "./prompts/loop.md";
import challenge from "./prompts/loop-challenge.md";
import { type Loop, loopRecords, untilRecords } from "./records.ts";
import { ULTRAWORK } from "./ultrawork.ts";

export interface LoopOptions {
  /** Why the commands do not run, for the user. Undefined when they do. */
  off?: string;
  defaultIterations: number;
  /** Where loops are stored, if not with the rest. */
  stateFolder?: string;
}

interface Surroundings {
  folder: string;
  keeps: boolean;
  mayWork(session: Session): boolean;
}

export function loopWorkflow(
  options: LoopOptions & Surroundings,
  services: Services,
): Workflow & { budget: LoopBudget } {
  const { host } = services;
  const warn = (message: string): void => host.notify(message, "warning");
  const loops = loopRecords(options.stateFolder ?? options.folder, warn);
  const checks = untilRecords(options.folder, warn);
  const running = (id: string): Loop | undefined => (options.off ? undefined : loops.get(id));

  function end(id: string): void {
    loops.set(id, undefined);
    checks.set(id, undefined);
  }

  const brief = (id: string, { task, promise, iteration, maxIterations }: Loop, news?: string): string =>
    fill(loopPrompt, { task, promise, iteration, maxIterations, news, until: checks.get(id)?.command });
  const fullBrief = (id: string, loop: Loop): string => brief(id, loop) + (loop.ultrawork ? `\n\n${ULTRAWORK}` : "");

  function starter(name: string, description: string, ultrawork: boolean): Command {
    function run(args: string, session: Session): PromptPlan {
      if (options.off) return { notice: options.off, failed: true };
      if (!options.mayWork(session)) throw new Error(`${session.agent} cannot change files. Switch agent first.`);
      const { until, ...request } = parseLoopRequest(args, options.defaultIterations);
      const loop = { ...request, ultrawork, iteration: 1, tokens: 0, cost: 0, believed: false };
      checks.set(session.id, until === undefined ? undefined : { command: until });
      loops.set(session.id, loop);
      return { text: fullBrief(session.id, loop) };
    }
    return { name, description, argumentHint: LOOP_USAGE, source: "built-in", run };
  }

  const cancel: Command = {
    name: "cancel-ralph",
    description: "End this conversation's loop",
    source: "built-in",
    run(_, { id }): PromptPlan {
      const loop = loops.get(id);
      if (loop) end(id);
      return { notice: loop ? `Ended the loop in pass ${loop.iteration}.` : "No loop is running." };
    },
  };

  /** What stands in the way of ending the loop: a text for the model, which is empty when it has not promised. */
  async function objection(loop: Loop, round: Round): ReturnType<Goal["next"]> {
    if (!holdsPromise(round.reply, loop.promise)) return "";
    if (!loop.believed) return challenge.trim();
    const until = checks.get(round.session.id)?.command;
    return until === undefined ? undefined : failureOf(until, round, services.shell);
  }

  async function next(round: Round): ReturnType<Goal["next"]> {
    const { id } = round.session;
    const before = running(id);
    const news = before && (await objection(before, round));
    // The user may have cancelled or interrupted while the check ran.
    const loop = running(id);
    if (!loop || round.signal.aborted) return undefined;
    const { iteration, maxIterations } = loop;
    const cap =
      overspent(loop) ?? (iteration >= maxIterations ? `it is not done after ${iteration} passes.` : undefined);
    if (typeof news === "string" && !cap) {
      const again = { ...loop, iteration: iteration + 1, believed: loop.believed || news !== "" };
      loops.set(id, again);
      return brief(id, again, news || undefined);
    }
    end(id);
    if (news === undefined) return void host.notify(`The loop is done, in pass ${iteration}.`);
    return typeof news === "string" ? { gaveUp: cap ?? "" } : news;
  }

  return {
    budget: loopBudget({ get: running, set: loops.set }, end, host),
    goal: {
      label: "the loop",
      ignoresQuestions: true,
      capped: true,
      isOpen: ({ id }) => running(id) !== undefined,
      next,
      abandon: ({ id }) => end(id),
    },
    feature: {
      name: "loops",
      commands: () => [
        starter("ralph-loop", "Repeat a task until it is done", false),
        starter("ulw-loop", "Repeat a task until it is done, with ultrawork", true),
        cancel,
      ],
      afterTool(_, { id }): undefined {
        const loop = running(id);
        if (loop && !loop.believed) loops.set(id, { ...loop, believed: true });
      },
      onCompact(_, { id }): { keep: string } | undefined {
        const loop = options.keeps ? running(id) : undefined;
        return loop && { keep: fullBrief(id, loop) };
      },
    },
  };
}
