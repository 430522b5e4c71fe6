import { childSession, type Harness, type Session } from "@omo/core";
import type { Json } from "./json-rpc.ts";
import type { Sandbox } from "./sandbox/state.ts";
import { readRecord } from "./thread-record.ts";
import { followTranscript, type Recorded, type Transcript } from "./transcript.ts";

/** What we know of one Codex thread. */
export interface Thread {
  /** `native` is a subagent that Codex started itself; `child` is one of omo's. */
  kind: "user" | "native" | "child";
  session: Session;
  transcript: Transcript;
  /** As of its latest call. */
  sandbox?: Sandbox;
  /** Set once the agent has used up its steps: what every further call is told. */
  finalStep?: string;
  /** The coming step was counted when its settings were chosen. */
  stepCounted?: boolean;
  /** For a child: why its sandbox must not be used. */
  fault?(sandbox: Sandbox | undefined): string | undefined;
}

export interface Caller {
  threadId: string;
  /** Differs from `threadId` in a native subagent. */
  rootId: string;
  sandbox?: Sandbox;
  model?: string;
  transcriptPath?: string;
}

export interface Threads {
  of(caller: Caller): Promise<Thread>;
  bySession(session: Session): Thread;
  /** Registers a child under the id that Codex gave it. */
  adopt(threadId: string, thread: Thread): void;
  all(): Thread[];
}

export type ThreadSettings = Recorded & { provider: string };

/** A thread without a transcript runs on what Codex was started with. */
export async function settingsOf({ transcript }: Thread): Promise<ThreadSettings> {
  const recorded = await transcript.read();
  if (recorded.provider) return { ...recorded, provider: recorded.provider };
  const [{ launchConfig, layer, readCodexConfig }, { launchFlags }] = await Promise.all([
    import("./codex-config.ts"),
    import("./launch-flags.ts"),
  ]);
  const config: Json = layer(readCodexConfig(), launchConfig(launchFlags()));
  return { provider: config.model_provider ?? "openai", approvalPolicy: config.approval_policy };
}

export function createThreads(cwd: string, harness: () => Harness): Threads {
  const threads = new Map<string, Thread>();

  function userThread(id: string): Thread {
    const { team, root } = harness();
    const known = threads.get(id);
    if (known) return known;
    const agent = team.find(readRecord(id).agent ?? team.defaultAgent)?.name ?? team.defaultAgent;
    const thread: Thread = {
      kind: "user",
      session: { id, agent, cwd, root, ancestors: [] },
      transcript: followTranscript(id),
    };
    threads.set(id, thread);
    return thread;
  }

  /** It acts as the agent that started it, so that agent's guards hold, also after a switch. */
  function nativeThread(id: string, { session: parent }: Thread): Thread {
    const session = childSession(parent, { id, agent: parent.agent, category: parent.category });
    const thread = threads.get(id) ?? { kind: "native", session, transcript: followTranscript(id) };
    thread.session = { ...session, model: thread.session.model };
    threads.set(id, thread);
    return thread;
  }

  return {
    async of({ threadId, rootId, sandbox, model, transcriptPath }): Promise<Thread> {
      const root = userThread(rootId);
      const thread = threadId === rootId ? root : nativeThread(threadId, root);
      thread.sandbox = sandbox;
      if (thread.kind === "child") return thread;
      if (thread === root) thread.transcript.path ??= transcriptPath;
      const { session } = thread;
      if (sandbox && sandbox.cwd !== session.cwd) thread.session = { ...session, cwd: sandbox.cwd };
      if (model && !session.model?.endsWith(`/${model}`)) {
        const { provider } = await settingsOf(thread);
        thread.session = { ...thread.session, model: `${provider}/${model}` };
      }
      return thread;
    },
    bySession({ id }): Thread {
      const thread = threads.get(id) ?? [...threads.values()].find(({ session }) => session.id === id);
      if (!thread) throw new Error(`The session ${id} has ended.`);
      return thread;
    },
    adopt: (threadId, thread): void => void threads.set(threadId, thread),
    all: (): Thread[] => [...threads.values()],
  };
}
