import type {
  Assignment,
  Call,
  Ending,
  Services,
  Session,
  SessionEvent,
  ToolContext,
  ToolResult,
  Verdict,
} from "@omo/core";
import { isInside } from "@omo/core";
import type { RunChild } from "../execution.ts";
import { hasEnded, type TaskRecord } from "../record.ts";
import { headline } from "../report.ts";
import type { FileTaskStore } from "../store.ts";
import { createTasks } from "../tasks.ts";
import { createFollowUp, type FollowUp, resultOf } from "./follow-up.ts";
import type { DelegateInput } from "./inputs.ts";
import { BY_INTERRUPT, createNotices } from "./notices.ts";
import type { TasksFeatureOptions } from "./options.ts";
import { lastTaskOf, requireIdle, targetOf, titleOf } from "./resolve-request.ts";
import { type Brief, runChild, type Worker } from "./run-child.ts";
import { tidy } from "./tidy.ts";
import { showTasks } from "./views.ts";

export interface Delegation extends FollowUp {
  delegate(input: DelegateInput, context: ToolContext): Promise<ToolResult>;
  /** True once for a call whose arguments named nothing that could be started. */
  wasRefused(callId: string): boolean;
  recover(session: Session): Promise<void>;
  /** The tasks whose ids a summary of the session must not lose. */
  worthKeeping(session: Session): { keep: string } | undefined;
  beforeRequest(session: Session): Promise<undefined>;
  guard(call: Call, session: Session): Verdict | undefined;
  onEvent(event: SessionEvent, session: Session): void;
  onStop(ending: Ending, session: Session): Promise<undefined>;
  dispose(): Promise<void>;
}

interface Plan extends Assignment {
  earlier?: TaskRecord;
  isolate: boolean;
  prompt: string;
}

const KEPT_IN_SUMMARY = 10;

const paragraphs = (...texts: (string | undefined)[]): string => texts.filter(Boolean).join("\n\n");

export function createDelegation(options: TasksFeatureOptions, store: FileTaskStore, services: Services): Delegation {
  const { team } = options;
  const problems = new Set<string>();
  const tasks = createTasks({ ...options, store, onProblem });
  const notices = createNotices(tasks, services.inbox, options.notices ?? true);
  const workers = new Map<string, Worker>();
  /** The latest task of each continued child, since two calls of one step may name the same. */
  const continuing = new Map<string, string>();
  const refused = new Set<string>();
  const hideTasks = showTasks(tasks, services.host, options.panes, onProblem);
  const tidying = tidy(tasks, store, onProblem);

  function onProblem(message: string): void {
    if (!problems.has(message)) services.host.notify(message, "warning");
    problems.add(message);
  }

  const projectOf = (session: Session): string => workers.get(session.id)?.project ?? session.root;
  const waiting = <Value>(session: Session, work: Promise<Value>): Promise<Value> =>
    workers.get(session.id)?.run.waiting(work) ?? work;

  async function skillsFor(input: DelegateInput, child: Assignment, context: ToolContext): Promise<string | undefined> {
    const ids = [...new Set(input.load_skills?.map((id) => id.trim()).filter(Boolean))];
    if (ids.length === 0) return undefined;
    if (!options.loadSkills) throw new Error("No skills are available. Leave load_skills out.");
    return options.loadSkills(ids, { agent: child.agent, category: child.category }, context);
  }

  async function plan(input: DelegateInput, context: ToolContext): Promise<Plan> {
    const { session } = context;
    const earlier = input.session_id ? lastTaskOf(tasks, input.session_id, session, projectOf(session)) : undefined;
    requireIdle(earlier);
    const assignment = await team.assign(session, targetOf(input, earlier));
    const isolate = input.isolate === true && !team.limitsOf({ id: "", ...assignment }).readOnly;
    if (isolate && earlier?.session && !earlier.isolated) {
      throw new Error("That child works in the project itself. Start a new one to isolate it.");
    }
    const neverSent = earlier?.session ? undefined : earlier?.prompt;
    const prompt = paragraphs(await skillsFor(input, assignment, context), neverSent, input.prompt);
    return { ...assignment, earlier, prompt, isolate: isolate || earlier?.isolated === true };
  }

  function childFor({ earlier, isolate }: Plan, given: Brief, context: ToolContext): RunChild {
    const { session } = context;
    const project = projectOf(session);
    const originals = workers.get(session.id)?.originals ?? [];
    return async (run) => {
      const brief = {
        ...given,
        prompt: paragraphs(...(given.resume ? notices.missed(given.resume) : []), given.prompt),
      };
      if (!isolate) return runChild(services, workers, { run, project, originals }, session, brief);
      const { runIsolated, salvage } = await import("../isolation/run-isolated.ts");
      if (earlier?.isolation) await salvage(earlier.isolation.folder, tasks);
      const worker = { run, project, originals: [...originals, session.root] };
      return runIsolated(
        {
          run,
          context,
          folder: store.folder,
          journal: options.journal,
          prompt: brief.prompt,
          earlier: earlier && tasks.get(earlier.id),
        },
        (prompt, place) => runChild(services, workers, worker, session, { ...brief, prompt, place }),
      );
    };
  }

  function launch(input: DelegateInput, planned: Plan, context: ToolContext): ReturnType<typeof tasks.start> {
    const { session } = context;
    const { agent, category, model, earlier, prompt } = planned;
    const resume = earlier?.session;
    const description = titleOf(input);
    if (resume) requireIdle(tasks.get(continuing.get(resume) ?? ""));
    const task = tasks.start(
      {
        owner: session.id,
        parent: workers.get(session.id)?.run.id,
        project: projectOf(session),
        description,
        prompt,
        agent,
        category,
        model: model?.model ?? session.model,
        background: input.run_in_background === true || planned.unstable,
        session: resume,
        // Should this task not start, the next one still finds the child's folder and unapplied work.
        isolation: earlier?.isolation && { folder: earlier.isolation.folder, patch: earlier.isolation.patch },
        isolated: planned.isolate || undefined,
      },
      childFor(planned, { agent, category, title: description, resume, prompt, model }, context),
    );
    if (resume) continuing.set(resume, task.id);
    return task;
  }

  async function delegate(input: DelegateInput, context: ToolContext): Promise<ToolResult> {
    const { session, signal } = context;
    const planned = await plan(input, context).catch((error) => {
      refused.add(context.callId);
      throw error;
    });
    if (signal.aborted) throw new Error(BY_INTERRUPT);
    const task = launch(input, planned, context);
    if (input.run_in_background) {
      notices.expect(session, task);
      const next =
        options.notices === false ? "Get its result with background_output." : "Its result will come as a message.";
      return { text: `Started task ${task.id}. ${next}` };
    }
    const cancel = (): void => void tasks.cancel(task.id, BY_INTERRUPT);
    signal.addEventListener("abort", cancel);
    const ended = await waiting(session, task.ended);
    signal.removeEventListener("abort", cancel);
    notices.seen(ended, session);
    return { text: resultOf(ended), failed: ended.status !== "completed" };
  }

  function cancelAll(session: Session, reason: string): void {
    for (const { id } of tasks.active(session.id)) void tasks.cancel(id, reason);
  }

  /** Core holds a child's turn until its tasks report. This waits first, so that the child's slot is free meanwhile. */
  async function untilNews(session: Session): Promise<void> {
    await new Promise<void>((resolve) => {
      const check = (): void => {
        if (tasks.active(session.id).length > 0 && !notices.ready(session)) return;
        unsubscribe();
        resolve();
      };
      // A notice is posted just after its task's last change.
      const unsubscribe = tasks.subscribe(({ owner, endedAt }) => {
        if (owner === session.id && endedAt) setImmediate(check);
      });
      check();
    });
  }

  return {
    ...createFollowUp({ tasks, notices, folder: store.folder, waiting, projectOf }),
    delegate,
    wasRefused: (callId): boolean => refused.delete(callId),
    async recover(session): Promise<void> {
      await tidying.salvaged;
      notices.recover(session);
    },
    worthKeeping(session): { keep: string } | undefined {
      const own = tasks.list(session.id);
      const kept = [...own.filter(hasEnded).slice(-KEPT_IN_SUMMARY), ...own.filter((task) => !hasEnded(task))];
      const title = "Delegated tasks (background_output has each result; an id also works as session_id):";
      return kept.length > 0 ? { keep: [title, ...kept.map(headline)].join("\n") } : undefined;
    },
    async beforeRequest(session): Promise<undefined> {
      // A fallback model has a queue of its own.
      if (session.model) await workers.get(session.id)?.run.useModel(session.model);
    },
    guard({ actions }, session): Verdict | undefined {
      const originals = workers.get(session.id)?.originals ?? [];
      const strays = actions.some(
        (action) =>
          (action.kind === "edit" || action.kind === "write") &&
          !isInside(action.path, session.root) &&
          originals.some((original) => isInside(action.path, original)),
      );
      return strays ? { deny: `You work in a copy of the project. Change the file under ${session.root}.` } : undefined;
    },
    onEvent(event, session): void {
      if (event.type !== "closed") workers.get(session.id)?.run.report(event);
      else if (!workers.has(session.id)) {
        notices.forget(session);
        // Hosts also close their sessions when they exit.
        for (const { id } of tasks.active(session.id)) tasks.interrupt(id, "Its session was closed.");
      }
    },
    async onStop({ why }, session): Promise<undefined> {
      const worker = workers.get(session.id);
      if (why === "aborted") {
        notices.interrupted(session);
        cancelAll(session, BY_INTERRUPT);
        // The user can stop a child in the host itself.
        if (worker) void tasks.cancel(worker.run.id, BY_INTERRUPT);
      } else if (worker && why === "done" && tasks.active(session.id).length > 0) {
        await worker.run.waiting(untilNews(session));
      }
    },
    async dispose(): Promise<void> {
      notices.silence();
      await tasks.close();
      await Promise.all([hideTasks(), tidying.done]);
    },
  };
}
