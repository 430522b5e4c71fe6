import type { RequestPlan } from "./agent.ts";
import type { ToolResult } from "./call.ts";
import { type Children, createChildren } from "./children.ts";
import { createContinuation } from "./continuation.ts";
import { createDispatch } from "./dispatch.ts";
import type { Feature } from "./feature.ts";
import type { Hooks } from "./harness.ts";
import type { Host } from "./host.ts";
import type { Inbox } from "./inbox.ts";
import { runTool } from "./run-tool.ts";
import type { Files } from "./tool.ts";

/** What features share. Use `spawn` and `switchModel` from here, not the host's. */
export interface Services extends Pick<Children, "spawn" | "switchModel">, Pick<Hooks, "emit" | "offers"> {
  host: Host;
  inbox: Inbox;
}

export interface ComposeOptions {
  host: Host;
  /** For calls to which the host lends none. */
  files: Files;
  features(services: Services): readonly Feature[] | Promise<readonly Feature[]>;
}

const paragraphs = (texts: (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join("\n\n") || undefined;

/** Joins features into the hooks that an adapter calls. Features run in the order given. */
export async function compose({ host, files, features: createFeatures }: ComposeOptions): Promise<Hooks> {
  const features: Feature[] = [];
  const dispatch = createDispatch(features, host);
  const continuation = createContinuation(host);

  const emit: Hooks["emit"] = (event, session) => {
    if (event.type === "usage" && event.usage.output > 0) children.requestSucceeded(session);
    dispatch.each((feature) => feature.onEvent?.(event, session));
    if (event.type === "closed") continuation.forget(session);
  };
  const onStop: Hooks["onStop"] = (ending, session, options = {}) =>
    continuation.stopped(ending, session, options, async (how) => {
      const [wish] = await dispatch.collect((feature) => feature.onStop?.(how, session));
      return wish?.resume;
    });
  const children = createChildren(host, { started: continuation.prompted, onStop, emit });

  const { offers } = dispatch;
  const { spawn, switchModel } = children;
  features.push(...(await createFeatures({ host, inbox: continuation.inbox, spawn, switchModel, emit, offers })));
  const tools = features.flatMap((feature) => feature.tools ?? []);

  const hooks: Hooks = {
    tools,
    offers,
    emit,
    onStop,
    beforeTool: dispatch.guard,
    async instructions(session): Promise<string | undefined> {
      return paragraphs(await dispatch.collect((feature) => feature.instructions?.(session)));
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
    async afterTool(exchange, session): Promise<{ text?: string; note?: string }> {
      const { text, notes } = await dispatch.rewrite(exchange, session);
      return { text, note: paragraphs([...notes, continuation.news(session)]) };
    },
    async runTool(name, input, session, access): Promise<ToolResult> {
      const tool = tools.find((candidate) => candidate.name === name);
      if (!tool) return { text: `There is no tool named ${name}.`, failed: true };
      return runTool(tool, input, session, { ...access, files: access.files ?? files }, hooks);
    },
    async onModelError(error, session): Promise<void> {
      await dispatch.collect((feature) => feature.onModelError?.(error, session));
      children.requestFailed(error, session);
    },
    async dispose(): Promise<void> {
      await dispatch.collect((feature) => feature.dispose?.());
    },
  };
  return hooks;
}
