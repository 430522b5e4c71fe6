import { relative } from "node:path";
import {
  type Ending,
  errorMessage,
  headlineOf,
  type ModelChoice,
  type PromptPlan,
  type Rule,
  type SessionState,
} from "@omo/core";
import { type Cached, cached } from "../bridge/cached.ts";
import { update } from "../bridge/conversations.ts";
import type { Conversation, Dialect, HostAgent, Link, SessionRecord } from "../bridge/link.ts";
import { remember } from "../bridge/memory.ts";
import { CARRY_ON, choiceOf, refOf } from "../bridge/models.ts";
import { isSelectable, sessionRecord } from "../bridge/records.ts";
import { hostSkill } from "../bridge/skills.ts";
import { TOOLS } from "../bridge/traits.ts";
import { configuredPlugins } from "../setup/plugin-list.ts";
import type * as Api from "./api.ts";
import { createArchive } from "./archive.ts";
import type { Audience } from "./audience.ts";
import type { Permissions } from "./permissions.ts";

const DIALECT: Dialect = {
  names: { bash: "shell", task: "subagent" },
  tools: [...TOOLS, "websearch"],
  lacks: ["todowrite"],
  pathKey: "path",
  expandsHome: true,
};

export const GAVE_UP = "omo stopped before the work was done.";

export interface Turn {
  /** The text parts of the latest reply. */
  reply: string[];
  /** The next request repeats the step. */
  retry?: boolean;
  /** A request is out, and nothing has come of it yet. */
  unanswered?: boolean;
  /** Set while the host waits to hear whether to retry. */
  failure?: { switched?: boolean };
  /** The message of the last failure that the features saw. */
  reported?: string;
  /** Why the turn must not run. */
  refusal?: { notice: string; failed?: boolean };
  /** A command that has run, and whose message is on its way to the host. */
  command?: { typed: string; plan?: PromptPlan };
  /** The unattended run must end as a failure. */
  failed?: boolean;
  /** What the features keep from the compaction under way. */
  keep?: Promise<string | undefined>;
  /** The history is known to hold the summary that the kept text follows. */
  summarised?: boolean;
  /** The next request waits until that is stored. */
  keeping?: Promise<void>;
  /** omo interrupted the turn itself, to change model. */
  cut?: boolean;
  /** After an interrupt `run` waits for the session, but no longer answers its permission requests. */
  unheard?: boolean;
}

/** One folder of OpenCode 2. */
export interface Instance {
  context: Api.Context;
  audience: Audience;
  permissions: Permissions;
  turns: SessionState<Turn>;
  /** Dropped when the host says that they changed. */
  catalogue: { agents: Cached<HostAgent[]>; models: Cached<Api.ModelInfo[]> };
}

const fromHostRules = (rules: Api.HostRule[] = []): Rule[] =>
  rules.map(({ action, resource, effect }) => ({ permission: action, pattern: resource, effect }));

const recordOf = (info: Api.SessionInfo): SessionRecord => sessionRecord(info, fromHostRules(info.permissions));

export function createCatalogue({ agent, model }: Api.Context): Instance["catalogue"] {
  const agentOf = (info: Api.AgentInfo): HostAgent => ({
    name: info.id,
    prompt: info.system,
    selectable: isSelectable(info),
    rules: fromHostRules(info.permissions),
    model: info.model && choiceOf(info.model),
  });
  return {
    agents: cached(async () => (await agent.list()).data.map(agentOf)),
    models: cached(async () => (await model.list()).data.filter(({ enabled }) => enabled)),
  };
}

export function createLink(instance: Instance): Link {
  const { context, audience, permissions, turns, catalogue } = instance;
  const { session: sessions, location } = context;

  async function runChild(
    child: Conversation,
    text: string,
    model: ModelChoice | undefined,
    signal: AbortSignal,
  ): Promise<Ending> {
    const sessionID = child.session.id;
    const ended = new Promise<Ending>((end) => {
      child.run = { signal, end };
    });
    const interrupt = (): void => void sessions.interrupt({ sessionID }).catch(String);
    try {
      if (model) await sessions.switchModel({ sessionID, model: refOf(model) });
      if (signal.aborted) return { why: "aborted" };
      await sessions.prompt({ sessionID, text });
      if (signal.aborted) interrupt();
      signal.addEventListener("abort", interrupt);
      const ending = await ended;
      await sessions.wait({ sessionID });
      return signal.aborted ? { why: "aborted" } : ending;
    } catch (error) {
      return { why: "error", error: { message: errorMessage(error) } };
    } finally {
      signal.removeEventListener("abort", interrupt);
    }
  }

  const link: Link = {
    dialect: DIALECT,
    directory: location.directory,
    worktree: location.project.directory,
    notify: audience.notify,
    patternOf: (path, outside) => (outside ? path : relative(location.directory, path) || ".").replaceAll("\\", "/"),
    agents: catalogue.agents,
    describe: async (sessionID) => recordOf(await sessions.get({ sessionID })),
    saveMetadata: async ({ session, metadata }) => void (await sessions.update({ sessionID: session.id, metadata })),
    models: async () =>
      (await catalogue.models()).map(({ providerID, id, variants, limit, capabilities }) => ({
        id: `${providerID}/${id}`,
        variants: variants.map((variant) => variant.id),
        contextWindow: limit.context || undefined,
        maxOutputTokens: limit.output || undefined,
        acceptsTemperature: capabilities.temperature,
      })),
    // The host lists its plugins only once they have all started.
    get plugins(): readonly string[] | undefined {
      return configuredPlugins({ cwd: location.directory, edition: "opencode" });
    },
    archive: createArchive(context),
    skills: async () => (await context.skill.list()).data.map(hostSkill),
    mcpServers: async () =>
      (await context.mcp.list()).data.filter(({ status }) => status.status !== "disabled").map(({ name }) => name),
    lend: (conversation, signal) => permissions.lend(link, conversation, signal),
    attends: ({ session }) => audience.attends(session.ancestors[0]?.id ?? session.id),
    async interrupt({ id }): Promise<boolean> {
      const turn = turns.of({ id });
      // `run` exits with 0 after an interrupt.
      if (turn.failed && !audience.attends(id)) turn.refusal = { notice: GAVE_UP, failed: true };
      else await sessions.interrupt({ sessionID: id });
      return !turn.refusal;
    },
    failRun({ id, ancestors }): void {
      turns.of(ancestors[0] ?? { id }).failed = true;
    },
    async openChild(parent, { agent, title, directory, earlier }): Promise<SessionRecord> {
      const info = earlier
        ? await sessions.get({ sessionID: earlier.id })
        : await sessions.create({ parentID: parent.session.id, agent, title });
      const sessionID = info.id;
      if (info.agent !== agent) await sessions.switchAgent({ sessionID, agent });
      if (info.location.directory !== directory) {
        await sessions.move({ sessionID, directory });
        await sessions.wait({ sessionID });
      }
      return recordOf(info);
    },
    runChild,
    forget(session): void {
      turns.forget(session);
      audience.forget(session.id);
    },
    async wake({ session }, text): Promise<void> {
      await sessions.synthetic({ sessionID: session.id, text, description: headlineOf(text) });
    },
    async switchModel(conversation, chosen): Promise<void> {
      const sessionID = conversation.session.id;
      const turn = turns.of(conversation.session);
      if (chosen) {
        await sessions.switchModel({ sessionID, model: refOf(chosen) });
        await remember(link, conversation, { chosen });
        update(conversation, { model: chosen.model });
      }
      turn.retry = true;
      if (turn.failure) {
        turn.failure.switched = true;
        return;
      }
      // No request has failed yet, so the one that hangs must be dropped.
      await audience.flush(sessionID);
      await sessions.synthetic({ sessionID, text: CARRY_ON, resume: false });
      Object.assign(turn, { cut: true, unheard: !audience.attends(sessionID) });
      await sessions.interrupt({ sessionID, resume: true });
    },
  };
  return link;
}
