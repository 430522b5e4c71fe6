import type { RequestPlan } from "./agent.ts";
import { type Children, createChildren } from "./children.ts";
import { createContinuation } from "./continuation.ts";
import { createDispatch } from "./dispatch.ts";
import type { Feature } from "./feature.ts";
import type { Hooks } from "./harness.ts";
import type { Host } from "./host.ts";
import type { Inbox } from "./inbox.ts";
import { hasRoomForNews, markedNote } from "./notes.ts";
import { createOwnCalls, type OwnCalls } from "./own-calls.ts";
import { paragraphs } from "./paragraphs.ts";
import { type CommandOptions, createPrompts } from "./prompts.ts";
import type { ToolHooks } from "./run-tool.ts";
import type { Session } from "./session.ts";
import type { Files } from "./tool.ts";
import { createToolbox } from "./toolbox.ts";

/** What features share. Use `spawn` and `switchModel` from here, not the host's. */
export interface Services extends OwnCalls, Pick<Children, "spawn" | "switchModel">, Pick<Hooks, "emit" | "offers"> {
  host: Host;
  inbox: Inbox;
  /** Nothing resumes or wakes the session until the user writes. Its messages wait for that. */
  halt(session: Session): void;
}

export interface ComposeOptions {
  host: Host;
  /** For calls to which the host lends none. */
  files: Files;
  commands?: CommandOptions;
  features(services: Services): readonly Feature[] | Promise<readonly Feature[]>;
}

/** Joins features into the hooks that an adapter calls. Features run in the order given. */
export async function compose({
  host,
  files,
  commands = {},
  features: createFeatures,
}: ComposeOptions): Promise<Hooks> {
  const features: Feature[] = [];
  const dispatch = createDispatch(features, host);
  const continuation = createContinuation(host, {
    onStop: (ending, session) => dispatch.collect((feature) => feature.onStop?.(ending, session)),
    carryOn: async (...turn) => paragraphs([await dispatch.first((feature) => feature.carryOn?.(...turn))]),
    onIdle: (session) => emit({ type: "idle" }, session),
  });

  const emit: Hooks["emit"] = (event, session) => {
    if (event.type === "usage" && event.usage.output > 0) children.requestSucceeded(session);
    dispatch.each((feature) => feature.onEvent?.(event, session));
    if (event.type === "closed") continuation.forget(session);
  };
  const onStop: Hooks["onStop"] = continuation.stopped;
  const children = createChildren(host, { started: continuation.prompted, onStop, emit });

  const { offers } = dispatch;
  const { spawn, switchModel } = children;
  const shellEnv = (): Hooks["shellEnv"] => Object.assign({}, ...features.map((feature) => feature.shellEnv));
  const ownCalls = createOwnCalls(host, { beforeTool: dispatch.guard, shellEnv }, files);
  const { inbox, halt } = continuation;
  features.push(...(await createFeatures({ ...ownCalls, host, inbox, halt, spawn, switchModel, emit, offers })));

  const prunes = features.some((feature) => feature.prune);
  const toolHooks: ToolHooks = {
    beforeTool: dispatch.guard,
    rewriteCall: (call, session) => dispatch.first((feature) => feature.rewriteCall?.(call, session)),
    async afterTool(exchange, session): Promise<{ text?: string; note?: string }> {
      const { text, notes } = await dispatch.rewrite(exchange, session);
      const news = hasRoomForNews(text ?? exchange.result.text) ? continuation.news(session) : undefined;
      const note = paragraphs([...notes, news]);
      return { text, note: note && prunes ? markedNote(note) : note };
    },
  };
  const toolbox = createToolbox(features, { ...toolHooks, offers }, files, host.seldomUses);
  const prune: Hooks["prune"] = async (outgoing, session) =>
    (await dispatch.collect((feature) => feature.prune?.(outgoing, session))).flat();

  const instructionPieces: Hooks["instructionPieces"] = async (session) => {
    const pieceOf = async (feature: Feature): Promise<{ name: string; text: string }> => ({
      name: feature.name,
      text: (await feature.instructions?.(session)) ?? "",
    });
    const pieces = await dispatch.collect((feature) => feature.instructions && pieceOf(feature));
    return [...pieces, { name: "rare-tools", text: toolbox.instructions(session) ?? "" }].filter(({ text }) => text);
  };

  return {
    ...toolHooks,
    ...toolbox,
    ...createPrompts(dispatch, commands),
    emit,
    onStop,
    shellEnv: shellEnv(),
    prune: prunes ? prune : undefined,
    instructionPieces,
    instructions: async (session) => paragraphs((await instructionPieces(session)).map(({ text }) => text)),
    async onCompact(trigger, session): Promise<string | undefined> {
      const kept = await dispatch.collect((feature) => feature.onCompact?.(trigger, session));
      return paragraphs(kept.map(({ keep }) => keep));
    },
    async onPrompt(text, session): Promise<string | undefined> {
      continuation.prompted(session);
      const notes = await dispatch.collect((feature) => feature.onPrompt?.(text, session));
      return paragraphs([...notes.map(({ note }) => note), continuation.news(session)]);
    },
    beforeRequest(session, step = {}): Promise<RequestPlan> {
      continuation.working(session);
      return dispatch.plan(session, step);
    },
    async onModelError(error, session): Promise<void> {
      await dispatch.collect((feature) => feature.onModelError?.(error, session));
      children.requestFailed(error, session);
    },
    async dispose(): Promise<void> {
      await dispatch.collect((feature) => feature.dispose?.());
    },
  };
}
