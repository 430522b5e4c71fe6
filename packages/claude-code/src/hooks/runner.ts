import { setTimeout as after } from "node:timers/promises";
import { printable } from "@omo/config";
import { errorMessage, type Services, type Session, type SessionState } from "@omo/core";
import type { Delegating } from "@omo/core/template";
import { type Fields, fieldsOf } from "../json-files.ts";
import { type Answer, joinAnswers, readAnswer } from "./answer.ts";
import { callHook, fillPaths } from "./call-hook.ts";
import { type Conversation, createConversations } from "./conversations.ts";
import { asksModel, describeHook, type Hook, type HookEvent } from "./definitions.ts";

export interface HookOptions extends Delegating {
  /** Gives the text of an MCP tool's result, and rejects when that is an error. */
  callTool(
    call: { server: string; tool: string; input: Fields },
    session: Session,
    signal: AbortSignal,
  ): Promise<string>;
  hooks: readonly Hook[];
  /** The hooks' environment. */
  env: NodeJS.ProcessEnv;
  home: string;
}

export interface Firing {
  /** What a matcher is tried on. The first that it accepts is passed to `fields`. */
  subjects?: readonly string[];
  fields(subject: string): Fields | Promise<Fields>;
  /** Judges a hook's `if`. Without it, such a hook does not run. */
  satisfies?(rule: string): Promise<boolean>;
  signal?: AbortSignal;
}

export interface Runner {
  conversations: SessionState<Conversation>;
  /** How often hooks may resume a session before the user writes again. */
  maxBlocks: number;
  /** Whether any hook is for one of these events and, if they are given, one of these subjects. */
  has(events: readonly HookEvent[], subjects?: readonly string[]): boolean;
  /** Runs the matching hooks at once, and joins what they say. */
  fire(event: HookEvent, session: Session, firing: Firing): Promise<Answer>;
  /** For an event that nothing can block, and that nobody need wait for. */
  announce(event: HookEvent, session: Session, subject: string, fields: Fields): Promise<Answer>;
  tell(message: string): void;
  dispose(): Promise<void>;
}

const DEFAULT_SECONDS: Partial<Record<HookEvent | Hook["handler"]["type"], number>> = {
  prompt: 30,
  agent: 60,
  UserPromptSubmit: 30,
  SessionEnd: 1.5,
};
const USUAL_SECONDS = 600;
const MAX_SECONDS = 86_400;
const DEFAULT_MAX_BLOCKS = 8;
const GRACE_MS = 1500;

function isFor(hook: Hook, event: HookEvent, { agent }: Session): boolean {
  if (hook.agent === undefined) return hook.event === event;
  // An agent's own Stop hook also runs when it is a child.
  const same = hook.event === event || (hook.event === "Stop" && event === "SubagentStop");
  return same && hook.agent.toLowerCase() === agent.toLowerCase();
}

const accepted = ({ matcher }: Hook, subjects: readonly string[]): string | undefined =>
  subjects.find((subject) => matcher?.test(subject) ?? true);

export function createRunner(options: HookOptions, services: Services): Runner {
  const { hooks, env } = options;
  const { host, inbox } = services;
  const conversations = createConversations();
  const ending = new AbortController();
  const running = new Map<Promise<unknown>, HookEvent>();
  const warned = new Set<string>();
  const maxBlocks = Math.max(Number(env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP) || DEFAULT_MAX_BLOCKS, 1);
  const tell = (message: string): void => host.notify(message.split(/\r?\n/).map(printable).join("\n"), "warning");

  function track<Value>(event: HookEvent, work: Promise<Value>): Promise<Value> {
    running.set(work, event);
    return work.finally(() => running.delete(work));
  }

  async function call(
    hook: Hook,
    session: Session,
    fields: Fields,
    seconds: number,
    signal: AbortSignal,
  ): Promise<Answer> {
    const { event, handler, variables } = hook;
    const input = JSON.stringify(fields);
    if (asksModel(handler)) {
      const limitTools: Delegating["limitTools"] = (child, allowed) => {
        conversations.of(child).judges = true;
        options.limitTools(child, allowed);
      };
      const { askModel } = await import("./ask-model.ts");
      return askModel(handler, { event, input, session, signal }, { ...options, limitTools }, services);
    }
    if (handler.type === "mcp_tool") {
      const filled = fieldsOf(fillPaths(handler.input, { ...variables, ...fields }));
      const stdout = await options.callTool({ ...handler, input: filled }, session, signal);
      return readAnswer(event, { code: 0, stdout, stderr: "" });
    }
    // A host may kill omo moments after it says that the session is over.
    const graceSeconds = event === "SessionEnd" ? seconds : 0;
    const place = { cwd: session.cwd, env: { ...env, CLAUDE_PROJECT_DIR: session.root } };
    return readAnswer(
      event,
      await callHook(handler, variables, { ...place, input: `${input}\n`, graceSeconds, signal }),
    );
  }

  async function run(hook: Hook, session: Session, input: Fields, signal = ending.signal): Promise<Answer> {
    const { event, handler } = hook;
    const usual = DEFAULT_SECONDS[handler.type] ?? DEFAULT_SECONDS[event] ?? USUAL_SECONDS;
    const seconds = Math.min(handler.timeout ?? usual, MAX_SECONDS);
    const limit = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      const answer = await call(hook, session, input, seconds, AbortSignal.any([signal, limit, ending.signal]));
      if (answer.message) tell(answer.message);
      return answer;
    } catch (error) {
      const cause = limit.aborted ? `no answer within ${seconds} s` : errorMessage(error);
      const warning = `A hook in ${hook.file} failed (${cause}). ${describeHook(hook).slice(0, 120)}`;
      if (!signal.aborted && !ending.signal.aborted && warned.size < warned.add(warning).size) tell(warning);
      return {};
    }
  }

  async function runInBackground(hook: Hook, session: Session, input: Fields, wakes: boolean): Promise<void> {
    const conversation = conversations.of(session);
    const { context, block } = await run(hook, session, input);
    conversation.notes.push(context);
    if (block && wakes && conversation.wakes++ < maxBlocks) inbox.reserve(session).fill(`${hook.event} hook: ${block}`);
    else if (block) tell(block);
  }

  function commonFields(event: HookEvent, session: Session): Fields {
    const [top] = session.ancestors;
    return {
      session_id: (top ?? session).id,
      transcript_path: conversations.of(top ?? session).transcript ?? "",
      cwd: session.cwd,
      permission_mode: "default",
      hook_event_name: event,
      ...(top && { agent_id: session.id, agent_type: session.agent }),
    };
  }

  async function fireNow(event: HookEvent, session: Session, firing: Firing): Promise<Answer> {
    const { subjects = [""], fields, satisfies, signal } = firing;
    const seen = new Set<string>();
    // A model that answers a hook is held to the guards on its tools, but sets off no other hook and no other model.
    const { judges } = conversations.of(session);
    const inForce = judges ? hooks.filter((hook) => hook.event === "PreToolUse" && !asksModel(hook.handler)) : hooks;
    const answers = inForce.map(async (hook): Promise<Answer> => {
      const { handler, variables } = hook;
      const subject = isFor(hook, event, session) ? accepted(hook, subjects) : undefined;
      if (subject === undefined) return {};
      // The same hook in two files runs once.
      const identity = JSON.stringify([describeHook(hook), handler.if, variables.CLAUDE_PLUGIN_ROOT]);
      if (seen.size === seen.add(identity).size) return {};
      if (handler.if && !(await satisfies?.(handler.if))) return {};
      const input = { ...commonFields(event, session), ...(await fields(subject)) };
      if (handler.type !== "command" || !(handler.async || handler.asyncRewake))
        return run(hook, session, input, signal);
      void track(event, runInBackground(hook, session, input, handler.asyncRewake === true));
      return {};
    });
    return joinAnswers(await Promise.all(answers));
  }

  const fire: Runner["fire"] = (event, session, firing) => track(event, fireNow(event, session, firing));

  return {
    conversations,
    maxBlocks,
    fire,
    tell,
    has: (events, subjects): boolean =>
      hooks.some((hook) => events.includes(hook.event) && (!subjects || accepted(hook, subjects) !== undefined)),
    async announce(event, session, subject, fields): Promise<Answer> {
      const answer = await fire(event, session, { subjects: [subject], fields: () => fields });
      if (answer.block) tell(answer.block);
      return answer;
    },
    async dispose(): Promise<void> {
      const farewells = [...running].flatMap(([work, event]) => (event === "SessionEnd" ? [work] : []));
      await Promise.allSettled(farewells);
      const grace = after(GRACE_MS, undefined, { signal: ending.signal }).catch(() => {});
      await Promise.race([Promise.allSettled(running.keys()), grace]);
      ending.abort();
    },
  };
}
