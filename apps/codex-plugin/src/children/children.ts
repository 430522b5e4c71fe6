import { randomUUID } from "node:crypto";
import {
  type Child,
  childSession,
  type Ending,
  errorMessage,
  type Harness,
  type ModelChoice,
  type Question,
  type Session,
  type SpawnRequest,
  splitModel,
} from "@omo/core";
import type { Parts } from "../host.ts";
import type { Json } from "../json-rpc.ts";
import type { McpTools } from "../mcp.ts";
import { childPolicy, obeys } from "../sandbox/child-policy.ts";
import { required } from "../sandbox/state.ts";
import { readRecord, writeRecord } from "../thread-record.ts";
import { settingsOf, type Thread } from "../threads.ts";
import type { Engine } from "./engine.ts";
import { keepEngine, type Lease } from "./engine-keeper.ts";
import { threadParams } from "./thread-params.ts";
import { runTurn } from "./turn.ts";

export interface Children {
  spawn(parent: Session, request: SpawnRequest): Promise<Child>;
  /** Ends the app server, unless a child is open. */
  rest(): Promise<void>;
}

const WRONG_SANDBOX = "Codex gave the child a sandbox other than the caller's, so omo stopped it.";

/** Children are threads of an app server of our own, where each can have its own prompt, model and sandbox. */
export function createChildren(harness: Harness, { threads, approvals }: Parts, tools: McpTools): Children {
  const keeper = keepEngine(tools);
  const archiving = new Map<string, Promise<unknown>>();

  async function open(engine: Engine, threadId: string | undefined, params: Json): Promise<string> {
    if (!threadId) return (await engine.request("thread/start", params)).thread.id;
    await archiving.get(threadId);
    // A thread whose process was killed was never archived.
    await engine.request("thread/unarchive", { threadId }).catch(() => {});
    await engine.request("thread/resume", { ...params, threadId, excludeTurns: true });
    return threadId;
  }

  /** Archiving ends the thread's commands, frees its memory and keeps it out of the user's list of sessions. */
  function archive({ engine, release }: Lease, threadId: string): void {
    const done = engine.request("thread/archive", { threadId }).catch(() => {});
    archiving.set(threadId, done.then(() => archiving.delete(threadId)).then(release));
  }

  async function spawn(parent: Session, { agent, category, place, resume }: SpawnRequest): Promise<Child> {
    const caller = threads.bySession(parent);
    const sandbox = required(caller.sandbox);
    const session = childSession(parent, { id: resume ?? randomUUID(), agent, category, ...place });
    const readOnly = [...session.ancestors, session].some((actor) => harness.team.limitsOf(actor).readOnly);
    const policy = childPolicy(sandbox, { readOnly, move: place && { from: parent.root, to: place.root } });
    // An approval lifts the sandbox, which is what keeps a child read-only or in its copy.
    const mayAsk = !readOnly && session.root === harness.root && !approvals.whyNot(caller);
    const inherited = settingsOf(caller);
    // `untrusted` is stricter than `never`, so it carries over.
    if (!mayAsk && inherited.approvalPolicy !== "untrusted") inherited.approvalPolicy = "never";
    let threadId = resume && readRecord(resume).thread;
    if (resume && !threadId) throw new Error("omo has no history of that child. Start a new one, with a full brief.");
    const lease = await keeper.lease(sandbox);
    const { engine } = lease;
    let closed = false;
    let opened = false;
    let faulty = false;
    const thread: Thread = {
      kind: "child",
      session,
      transcript: { read: () => inherited },
      fault(given): string | undefined {
        faulty ||= !given || !obeys(given, policy);
        return faulty ? WRONG_SANDBOX : undefined;
      },
    };

    async function run(prompt: string, choice: ModelChoice | undefined, given: AbortSignal): Promise<Ending> {
      const own = new AbortController();
      const signal = AbortSignal.any([given, own.signal]);
      thread.interrupt = () => own.abort();
      session.model = choice?.model ?? parent.model;
      const { settings } = await harness.beforeRequest(session);
      thread.stepCounted = true;
      // The thread starts only now, because its model decides its tool style.
      if (!opened) {
        const params = await threadParams(engine.config, harness, { session, policy, parent: inherited, settings });
        threadId = await open(engine, threadId, params);
        opened = true;
        threads.adopt(threadId, thread);
        writeRecord(session.id, { thread: threadId });
      }
      if (signal.aborted) return { why: "aborted" };
      const ownEffort = settings.reasoningEffort ?? choice?.variant ?? settings.variant;
      const turn = {
        threadId,
        cwd: session.cwd,
        input: [{ type: "text", text: prompt }],
        model: session.model && splitModel(session.model).model,
        effort: ownEffort ?? (session.model === parent.model ? inherited.effort : undefined),
      };
      const approves = async (question: Question): Promise<boolean> =>
        mayAsk && !(await approvals.refusal(question, thread, signal).catch(errorMessage));
      const ending = await runTurn(turn, { engine, harness, session, signal, approves });
      if (faulty) throw new Error(WRONG_SANDBOX);
      return ending;
    }

    return {
      session,
      run: (prompt, { model, signal }) =>
        run(prompt, model, signal).catch(
          (error): Ending => ({ why: "error", error: { message: errorMessage(error) } }),
        ),
      async close(): Promise<void> {
        if (closed) return;
        closed = true;
        if (!opened || !threadId) return lease.release();
        threads.drop(threadId);
        archive(lease, threadId);
      },
    };
  }

  return {
    spawn,
    async rest(): Promise<void> {
      await Promise.all(archiving.values());
      await keeper.rest();
    },
  };
}
