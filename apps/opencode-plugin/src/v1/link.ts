import { relative } from "node:path";
import {
  type Ending,
  errorMessage,
  headlineOf,
  type ModelChoice,
  type ModelInfo,
  type Rule,
  type SessionState,
} from "@omo/core";
import { intersect } from "@omo/harness/rule-lists";
import { hostRules } from "../bridge/bridge.ts";
import { cached } from "../bridge/cached.ts";
import { lineage, update } from "../bridge/conversations.ts";
import {
  type Conversation,
  type Dialect,
  type HostAgent,
  hostAgent,
  type Link,
  type SessionRecord,
} from "../bridge/link.ts";
import { CARRY_ON } from "../bridge/models.ts";
import { isSelectable, sessionRecord } from "../bridge/records.ts";
import type { Services } from "../bridge/services.ts";
import { hostSkill } from "../bridge/skills.ts";
import { TOOLS } from "../bridge/traits.ts";
import { pluginName } from "../setup/plugin-list.ts";
import type * as Api from "./api.ts";
import { createArchive } from "./archive.ts";
import type { Client } from "./client.ts";
import { childStarted } from "./drawing.ts";
import type { Mode } from "./mode.ts";
import type { Notices } from "./notices.ts";
import { createAsker } from "./permissions.ts";
import { fromHostRules, fromMessageModel, toHostRules, toMessageModel } from "./shapes.ts";
import { endingOfMessage, type Turn } from "./turn.ts";

const DIALECT: Dialect = {
  names: { patch: "apply_patch" },
  tools: [...TOOLS, "todowrite"],
  lacks: [],
  pathKey: "filePath",
  expandsHome: false,
};

/** One folder of OpenCode 1. */
export interface Instance extends Pick<Api.PluginInput, "directory" | "worktree"> {
  client: Client;
  config: Api.Config;
  mode: Mode;
  notices: Notices;
  turns: SessionState<Turn>;
  starting: boolean;
  /** As the latest message or tool call had them. */
  services: Services;
}

function promptBody(
  { session }: Conversation,
  text: string,
  choice?: ModelChoice,
  synthetic = true,
): { parts: object[] } {
  const { variant, ...model } = choice ? toMessageModel(choice) : { variant: undefined };
  const actor = { agent: session.agent, ...(choice && { model, variant }) };
  return { ...actor, parts: [{ type: "text", text, synthetic }] };
}

/** Adds a message to a running turn, whose loop finds it and takes another step. */
export function steer(client: Client, conversation: Conversation, text: string, model?: ModelChoice): Promise<void> {
  const body = { ...promptBody(conversation, text, model), noReply: true };
  return client("POST", `/session/${conversation.session.id}/message`, body);
}

const recordOf = (info: Api.SessionInfo): SessionRecord => sessionRecord(info, fromHostRules(info.permission));

/** Session rules that keep a child within its parent's rights, which the host does not do itself. */
export async function confinement(
  link: Link,
  parent: Conversation,
  agent: string,
  rules: readonly Rule[] = [],
): Promise<Api.HostRule[]> {
  const own = (await hostAgent(link, agent))?.rules ?? [];
  return toHostRules(intersect([...own, ...rules], await hostRules(link, parent)));
}

export function createLink(instance: Instance): Link {
  const { client, config, directory, worktree, turns } = instance;

  async function listAgents(): Promise<HostAgent[]> {
    return (await query<Api.AgentInfo[]>("/agent")).map(({ name, mode, hidden, permission, model, variant }) => ({
      name,
      selectable: isSelectable({ mode, hidden }),
      rules: fromHostRules(permission),
      model: model ? fromMessageModel({ ...model, variant }) : undefined,
    }));
  }

  function describeModel({ id, providerID, limit, capabilities, variants = {} }: Api.ModelInfo): ModelInfo {
    // Of a model from the user's config, the host takes whatever is left out as false.
    const declared = config.provider?.[providerID]?.models?.[id];
    return {
      id: `${providerID}/${id}`,
      contextWindow: limit.context || undefined,
      maxOutputTokens: limit.output || undefined,
      acceptsTemperature: capabilities.temperature || (declared ? declared.temperature : false),
      reasons: capabilities.reasoning || (declared ? declared.reasoning : false),
      variants: Object.keys(variants),
    };
  }

  async function listModels(): Promise<ModelInfo[]> {
    const { providers } = await query<{ providers: { models: Record<string, Api.ModelInfo> }[] }>("/config/providers");
    return providers.flatMap(({ models }) => Object.values(models).map(describeModel));
  }

  async function switchModel(conversation: Conversation, next?: ModelChoice): Promise<void> {
    const turn = turns.of(conversation.session);
    const model = next ?? turn.model;
    turn.retry = true;
    await steer(client, conversation, CARRY_ON, model);
    if (next) update(conversation, { model: next.model });
    turn.step.abort();
  }

  /** The host answers nothing until its plugins have started, so waiting then would hang it. */
  async function query<Data>(url: string): Promise<Data> {
    if (instance.starting) throw new Error(`OpenCode cannot answer ${url} while it starts.`);
    return client("GET", url);
  }

  const link: Link = {
    dialect: DIALECT,
    directory,
    worktree,
    notify: instance.notices.notify,
    patternOf: (path) => relative(worktree, path),
    // The host starts the plugin afresh when its agents or models change.
    agents: cached(listAgents),
    describe: async (id) => recordOf(await client("GET", `/session/${encodeURIComponent(id)}`)),
    saveMetadata: ({ session, metadata }) => client("PATCH", `/session/${session.id}`, { metadata }),
    models: cached(listModels),
    plugins: config.plugin?.map(pluginName),
    archive: createArchive(client),
    skills: async () =>
      (await query<Api.SkillInfo[]>("/skill")).map(({ name, description, location, content }) =>
        hostSkill({ id: name, description, path: location, content }),
      ),
    mcpServers: async () => Object.keys(config.mcp ?? {}).filter((name) => config.mcp?.[name]?.enabled !== false),
    lend: (conversation, signal) => createAsker(link, conversation, { services: instance.services, signal }),
    attends(conversation): boolean {
      // `run --attach` reaches a server, and is known there by the rule with which it makes its sessions.
      const rules = lineage(conversation).at(-1)?.rules ?? [];
      const madeByRun = rules.some(({ permission, effect }) => permission === "plan_enter" && effect === "deny");
      return instance.mode === "tui" || (instance.mode === "server" && !madeByRun);
    },
    interrupt: ({ id, cwd }) => client("POST", `/session/${id}/abort`, undefined, { directory: cwd }),
    failRun(): void {
      if (instance.mode === "run") process.exitCode = 1;
    },
    async openChild(parent, { agent, title, directory: cwd, earlier }): Promise<SessionRecord> {
      const permission = await confinement(link, parent, agent, earlier?.rules);
      const body = { parentID: parent.session.id, title: `${title} (@${agent} subagent)`, agent, permission };
      return recordOf(
        earlier
          ? await client("PATCH", `/session/${earlier.id}`, { permission }, { directory: cwd })
          : await client("POST", "/session", body, { directory: cwd }),
      );
    },
    async runChild(child, text, model, signal): Promise<Ending> {
      const { id, cwd } = child.session;
      if (child.parent) childStarted(client, turns.of(child.parent.session).delegations, child.session, text);
      let aborting: Promise<unknown> | undefined;
      const abort = (): void => {
        aborting = link.interrupt(child.session).catch(errorMessage);
      };
      signal.addEventListener("abort", abort);
      const body = promptBody(child, text, model, false);
      const ending = await client<Api.Message<Api.AssistantMessage>>("POST", `/session/${id}/message`, body, {
        directory: cwd,
      })
        .then(endingOfMessage)
        .catch((error): Ending => ({ why: "error", error: { message: errorMessage(error) } }));
      signal.removeEventListener("abort", abort);
      await aborting;
      return signal.aborted ? { why: "aborted" } : ending;
    },
    forget: turns.forget,
    leave: (cwd) => client("POST", "/instance/dispose", undefined, { directory: cwd }),
    wake(conversation, text): Promise<void> {
      const { parts, ...rest } = promptBody(conversation, text, turns.of(conversation.session).model);
      // Without a line for the user, the agent would seem to start by itself.
      const body = { ...rest, parts: [...parts, { type: "text", text: headlineOf(text), ignored: true }] };
      return client("POST", `/session/${conversation.session.id}/prompt_async`, body);
    },
    switchModel,
  };
  return link;
}
