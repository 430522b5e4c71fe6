import { childSession, type Harness, type Session, splitModel } from "@omo/core";
import { effectiveConfig } from "./codex-config.ts";
import { limitsDomains, offline } from "./sandbox/network.ts";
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
  limitsDomains?: boolean;
  /** The agent whose instructions are in its history. */
  briefed?: string;
  /** For the model, with the next hook that can carry text. */
  unsent?: string[];
  /** For a child: the coming step was counted when its settings were chosen. */
  stepCounted?: boolean;
  /** For a child: why its sandbox must not be used. */
  fault?(sandbox: Sandbox | undefined): string | undefined;
  /** For a child: ends its turn. */
  interrupt?(): void;
}

export interface Caller {
  threadId: string;
  /** Differs from `threadId` in a native subagent. */
  rootId: string;
  sandbox?: Sandbox;
  model?: string;
  transcriptPath?: string;
  /** The call came from the children's app server. */
  relayed?: boolean;
}

export interface Threads {
  /** Throws for a child that has ended, so that a late call is not taken for one of a new conversation. */
  of(caller: Caller): Thread;
  bySession(session: Pick<Session, "id">): Thread;
  /** Registers a child under the id that Codex gave it. */
  adopt(threadId: string, thread: Thread): void;
  drop(threadId: string): void;
  all(): Thread[];
}

export function sendLater(thread: Thread, text: string | undefined): void {
  if (text) thread.unsent = [...(thread.unsent ?? []), text];
}

export const takeUnsent = (thread: Thread): string | undefined => thread.unsent?.splice(0).join("\n\n");

export type ThreadSettings = Recorded & { provider: string };

/** A thread without a transcript runs on what Codex was started with. */
export function settingsOf({ transcript }: Thread): ThreadSettings {
  const recorded = transcript.read();
  if (recorded.provider) return { ...recorded, provider: recorded.provider };
  const config = effectiveConfig();
  return { ...recorded, provider: config.model_provider ?? "openai", approvalPolicy: config.approval_policy };
}

export function createThreads(cwd: string, harness: () => Harness): Threads {
  const threads = new Map<string, Thread>();
  /** By session id, which a child has before Codex gives it a thread. */
  const children = new Map<string, Thread>();

  function agentOf(id: string): string {
    const { team } = harness();
    return team.find(readRecord(id).agent ?? team.defaultAgent)?.name ?? team.defaultAgent;
  }

  function userThread(id: string): Thread {
    const thread = threads.get(id) ?? {
      kind: "user",
      session: { id, agent: agentOf(id), cwd, root: harness().root, ancestors: [] },
      transcript: followTranscript(id),
    };
    threads.set(id, thread);
    return thread;
  }

  function childThread(id: string): Thread {
    const thread = threads.get(id);
    if (thread?.kind !== "child") throw new Error("this child has ended.");
    return thread;
  }

  /** It acts as the user's agent, so that agent's guards hold. The switch may have happened in another process. */
  function nativeThread(id: string, { session: parent }: Thread): Thread {
    const agent = agentOf(parent.id);
    const session = childSession({ ...parent, agent }, { id, agent });
    const thread = threads.get(id) ?? { kind: "native", session, transcript: followTranscript(id) };
    thread.session = { ...session, model: thread.session.model };
    threads.set(id, thread);
    return thread;
  }

  return {
    of({ threadId, rootId, sandbox, model, transcriptPath, relayed }): Thread {
      if (relayed) return Object.assign(childThread(threadId), { sandbox });
      const root = userThread(rootId);
      const thread = threadId === rootId ? root : nativeThread(threadId, root);
      thread.sandbox = sandbox;
      // A list of domains cannot be handed on, so what omo starts gets no network at all.
      if (sandbox?.profile.network === "enabled") {
        thread.limitsDomains ??= limitsDomains(sandbox.cwd);
        if (thread.limitsDomains) thread.sandbox = offline(sandbox);
      }
      if (thread === root) thread.transcript.path ??= transcriptPath;
      const { session } = thread;
      if (sandbox && sandbox.cwd !== session.cwd) thread.session = { ...session, cwd: sandbox.cwd };
      if (model && splitModel(session.model ?? "").model !== model) {
        const { provider } = settingsOf(thread);
        thread.session = { ...thread.session, model: `${provider}/${model}` };
      }
      return thread;
    },
    bySession({ id }): Thread {
      const thread = threads.get(id) ?? children.get(id);
      if (!thread) throw new Error(`The session ${id} has ended.`);
      return thread;
    },
    adopt(threadId, thread): void {
      threads.set(threadId, thread);
      children.set(thread.session.id, thread);
    },
    drop(threadId): void {
      children.delete(threads.get(threadId)?.session.id ?? "");
      threads.delete(threadId);
    },
    all: (): Thread[] => [...threads.values()],
  };
}
