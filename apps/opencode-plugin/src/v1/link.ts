import { relative } from "node:path";
import { type Ending, errorMessage, type ModelChoice, type ModelInfo, type Rule, type SessionState } from "@omo/core";
import { hostRules } from "../bridge/bridge.ts";
import { update } from "../bridge/conversations.ts";
import type { Conversation, Dialect, HostAgent, Link, Permission, SessionRecord } from "../bridge/link.ts";
import { CARRY_ON, choiceOf, refOf } from "../bridge/models.ts";
import { effectOf, intersect } from "../bridge/rules.ts";
import type * as Api from "./api.ts";
import type { Client } from "./client.ts";
import type { Mode } from "./mode.ts";
import type { Notices } from "./notices.ts";
import type { Services } from "./services.ts";
import { endingOfMessage, type Turn } from "./turn.ts";

const DIALECT: Dialect = {
  names: { patch: "apply_patch" },
  tools: [
    "bash",
    "read",
    "edit",
    "write",
    "patch",
    "glob",
    "grep",
    "task",
    "skill",
    "todowrite",
    "webfetch",
    "question",
  ],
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
  /** As the latest tool call had them. */
  services: Services;
}

export const fromHostRules = (rules: Api.HostRule[] = []): Rule[] =>
  rules.map(({ action, ...rule }) => ({ ...rule, effect: action }));
const toHostRules = (rules: readonly Rule[]): Api.HostRule[] =>
  rules.map(({ effect, ...rule }) => ({ ...rule, action: effect }));

export const fromMessageModel = ({ modelID, ...model }: Api.MessageModel): ModelChoice =>
  choiceOf({ ...model, id: modelID });

export function toMessageModel(choice: ModelChoice): Api.MessageModel {
  const { id, ...model } = refOf(choice);
  return { ...model, modelID: id };
}

export function askInput({ path, change, ...request }: Permission): Api.AskInput {
  return { ...request, metadata: path ? { filepath: path, ...(change && { diff: change.diff }) } : {} };
}

export function promptBody({ session }: Conversation, text: string, choice?: ModelChoice, synthetic = true): object {
  const { variant, ...model } = choice ? toMessageModel(choice) : { variant: undefined };
  return { agent: session.agent, ...(choice && { model, variant }), parts: [{ type: "text", text, synthetic }] };
}

function recordOf({ id, parentID, agent, model, permission, metadata = {} }: Api.SessionInfo): SessionRecord {
  return { id, parentId: parentID, agent, model: model && choiceOf(model), rules: fromHostRules(permission), metadata };
}

/** Session rules that keep a child within its parent's rights, which the host does not do itself. */
export async function confinement(
  link: Link,
  parent: Conversation,
  agent: string,
  rules: readonly Rule[] = [],
): Promise<Api.HostRule[]> {
  const own = (await link.agents()).find(({ name }) => name === agent)?.rules ?? [];
  return toHostRules(intersect([...own, ...rules], await hostRules(link, parent)));
}

export function createLink(instance: Instance): Link {
  const { client, config, directory, worktree, turns } = instance;
  let agents: Promise<HostAgent[]> | undefined;

  async function listAgents(): Promise<HostAgent[]> {
    return (await client<Api.AgentInfo[]>("GET", "/agent")).map(
      ({ name, mode, hidden, permission, model, variant }) => ({
        name,
        selectable: mode !== "subagent" && !hidden,
        rules: fromHostRules(permission),
        model: model ? fromMessageModel({ ...model, variant }) : undefined,
      }),
    );
  }

  function describeModel({ id, providerID, limit, capabilities, variants = {} }: Api.ModelInfo): ModelInfo {
    // Of a model from the user's config, the host takes whatever is left out as false.
    const declared = config.provider?.[providerID]?.models?.[id];
    return {
      id: `${providerID}/${id}`,
      maxOutputTokens: limit.output || undefined,
      acceptsTemperature: capabilities.temperature || (declared ? declared.temperature : false),
      reasons: capabilities.reasoning || (declared ? declared.reasoning : false),
      variants: Object.keys(variants),
    };
  }

  /** A message that the user did not type, under the session's own agent and model. */
  async function prompt(conversation: Conversation, text: string, model?: ModelChoice): Promise<void> {
    await client("POST", `/session/${conversation.session.id}/prompt_async`, promptBody(conversation, text, model));
  }

  async function switchModel(conversation: Conversation, model: ModelChoice): Promise<void> {
    const turn = turns.of(conversation.session);
    Object.assign(turn, { open: false, last: undefined, retry: true, cuts: turn.cuts + 1 });
    await client("POST", `/session/${conversation.session.id}/abort`);
    update(conversation, { model: model.model });
    await prompt(conversation, CARRY_ON, model);
  }

  const link: Link = {
    dialect: DIALECT,
    directory,
    worktree,
    notify: instance.notices.notify,
    patternOf: (path) => relative(worktree, path),
    agents: () => (agents ??= listAgents()),
    describe: async (id) => recordOf(await client("GET", `/session/${encodeURIComponent(id)}`)),
    saveMetadata: ({ session, metadata }) => client("PATCH", `/session/${session.id}`, { metadata }),
    async models(): Promise<ModelInfo[]> {
      const { providers } = await client<{ providers: { models: Record<string, Api.ModelInfo> }[] }>(
        "GET",
        "/config/providers",
      );
      return providers.flatMap(({ models }) => Object.values(models).map(describeModel));
    },
    async permit(conversation, request, tool): Promise<void> {
      const rules = await hostRules(link, conversation);
      if (effectOf(rules, request.permission, request.patterns) === "allow") return;
      const ask = { ...askInput(request), sessionID: conversation.session.id, tool, ruleset: toHostRules(rules) };
      await instance.services("Permission", "ask", [ask]);
    },
    async openChild(parent, { agent, title, directory: cwd, earlier }): Promise<SessionRecord> {
      const permission = await confinement(link, parent, agent, earlier?.rules);
      const body = { parentID: parent.session.id, title: `${title} (@${agent} subagent)`, agent, permission };
      return recordOf(
        earlier
          ? await client("PATCH", `/session/${earlier.id}`, { permission }, cwd)
          : await client("POST", "/session", body, cwd),
      );
    },
    async runChild(child, text, model, signal): Promise<Ending> {
      const { id, cwd } = child.session;
      let aborting: Promise<unknown> | undefined;
      const abort = (): void => {
        aborting = client("POST", `/session/${id}/abort`, undefined, cwd).catch(errorMessage);
      };
      signal.addEventListener("abort", abort);
      const body = promptBody(child, text, model, false);
      const ending = await client<Api.Message<Api.AssistantMessage>>("POST", `/session/${id}/message`, body, cwd)
        .then(endingOfMessage)
        .catch((error): Ending => ({ why: "error", error: { message: errorMessage(error) } }));
      signal.removeEventListener("abort", abort);
      await Promise.all([aborting, child.reporting]);
      return signal.aborted ? { why: "aborted" } : ending;
    },
    leave: (cwd) => client("POST", "/instance/dispose", undefined, cwd),
    wake: (conversation, text) => prompt(conversation, text, turns.of(conversation.session).model),
    // The switch passes through idle, at which `run` exits.
    switchModel: instance.mode === "run" ? undefined : switchModel,
  };
  return link;
}
