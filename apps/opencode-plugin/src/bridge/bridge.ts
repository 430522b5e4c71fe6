import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  type Child,
  childSession,
  type Ending,
  type Host,
  type HostAccess,
  type HostSkill,
  type Rule,
  type Session,
  type SpawnRequest,
} from "@omo/core";
import { type ConfiguredHarness, createHarness } from "@omo/harness";
import { effectOf } from "@omo/harness/rule-lists";
import { release } from "../release.ts";
import { hostName } from "./calls.ts";
import { type Conversations, createConversations, update } from "./conversations.ts";
import { type Conversation, hostAgent, type Link } from "./link.ts";
import { accessFor } from "./permissions.ts";
import { bars } from "./tool-rules.ts";
import { TRAITS } from "./traits.ts";

/** A harness with the sessions that it serves. */
export interface Bridge {
  harness: ConfiguredHarness;
  conversations: Conversations;
}

/**
 * The folders of isolated children, by real path. The host starts the plugin again in each, and that copy must serve
 * the harness of the child's parent.
 */
export type Places = Map<string, { bridge: Bridge; home: Link; link?: Link; onLoad?(): void }>;

/** What an adapter's hooks work with in one folder. */
export interface Site extends Bridge {
  link: Link;
  /** Set in the folder of an isolated child: where its parent is. */
  home?: Link;
  dispose(): Promise<void>;
}

/** The host's rules for a session: its agent's, then its own. */
export async function hostRules(link: Link, { session, rules }: Conversation): Promise<Rule[]> {
  const agent = await hostAgent(link, session.agent);
  return [...(agent?.rules ?? []), ...rules];
}

const LOAD_MS = 30_000;

/** OpenCode 2 starts a folder's plugins some time after a session has moved there. */
function loadedIn(places: Places, folder: string): Promise<boolean> {
  const place = places.get(folder);
  return new Promise((resolve) => {
    if (!place || place.link) return resolve(place !== undefined);
    place.onLoad = () => resolve(true);
    setTimeout(resolve, LOAD_MS, false).unref();
  });
}

async function createBridge(link: Link, places: Places): Promise<Bridge> {
  const conversations = createConversations(link, () => ({ agent: harness.team.defaultAgent, root: harness.root }));
  const linkOf = ({ cwd }: Session): Link => (cwd === link.directory ? link : (places.get(cwd)?.link ?? link));

  async function spawn(from: Session, { agent, category, title, place, resume }: SpawnRequest): Promise<Child> {
    const parent = await conversations.of(from.id);
    if (!(await hostAgent(link, agent))) {
      throw new Error(`OpenCode's own config turns off the agent ${agent}.`);
    }
    // A rule for the host's own delegation holds for omo's.
    const request = { permission: hostName(link.dialect, "task"), patterns: [agent], always: [agent] };
    await linkOf(from).lend(parent, new AbortController().signal).permit(request);
    const cwd = place ? realpathSync(place.cwd) : from.cwd;
    if (place && !places.has(cwd)) places.set(cwd, { bridge, home: link });
    const earlier = resume === undefined ? undefined : await link.describe(resume);
    const record = await link.openChild(parent, { agent, title, directory: cwd, earlier });
    if (place && !(await loadedIn(places, cwd))) {
      throw new Error(`OpenCode did not load omo in ${cwd}. To isolate tasks, list the plugin in its global config.`);
    }
    const session = childSession(from, { id: record.id, agent, category, cwd, root: place?.root });
    const child = conversations.add(record, session, parent);
    return {
      session,
      async run(prompt, { model, signal }): Promise<Ending> {
        if (model) update(child, { model: model.model });
        child.run = { signal };
        try {
          return await link.runChild(child, prompt, model, signal);
        } finally {
          child.run = undefined;
        }
      },
      async close(): Promise<void> {
        conversations.forget(record.id);
        if (!place) return;
        places.get(cwd)?.link?.forget(session);
        if (!link.leave) return;
        await link.leave(cwd);
        places.delete(cwd);
      },
    };
  }

  const host: Host = {
    ...TRAITS,
    tools: link.dialect.tools,
    lacks: link.dialect.lacks,
    get plugins(): readonly string[] | undefined {
      return link.plugins;
    },
    // The host lets every agent read where it saves its own long outputs.
    outputFolder: join(
      process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"),
      "opencode",
      "tool-output",
      "omo",
    ),
    archive: link.archive,
    async skills(): Promise<HostSkill[]> {
      const [skills, all] = await Promise.all([link.skills(), link.agents()]);
      const leads = all.filter(({ selectable }) => selectable);
      return skills.filter(({ id }) => leads.some(({ rules }) => effectOf(rules, "skill", [id]) !== "deny"));
    },
    mcpServers: link.mcpServers,
    bars(tool, { id }): boolean {
      const rules = conversations.known(id)?.allRules;
      return rules !== undefined && bars(rules, link.dialect, harness.tools, tool);
    },
    async lend(session, signal): Promise<HostAccess> {
      const there = linkOf(session);
      return accessFor(there, randomUUID(), there.lend(await conversations.of(session.id), signal));
    },
    attended({ id }): boolean {
      const conversation = conversations.known(id);
      return conversation !== undefined && link.attends(conversation);
    },
    async interrupt(session): Promise<void> {
      if (!(await link.interrupt(session))) await harness.onStop({ why: "aborted" }, session);
    },
    failRun: link.failRun,
    notify: link.notify,
    models: link.models,
    spawn,
    wake: async ({ id }, message) => link.wake(await conversations.of(id), message),
    switchModel: async ({ id }, model) => link.switchModel(await conversations.of(id), model),
  };
  const harness = await createHarness({ host, edition: "opencode", cwd: link.directory, release });
  const bridge = { harness, conversations };
  return bridge;
}

export async function openSite(link: Link, places: Places): Promise<Site> {
  const place = places.get(link.directory);
  if (place) {
    place.link = link;
    place.onLoad?.();
    const dispose = async (): Promise<void> => {
      if (place.link === link) place.link = undefined;
    };
    return { ...place.bridge, link, home: place.home, dispose };
  }
  const bridge = await createBridge(link, places);
  return {
    ...bridge,
    link,
    async dispose(): Promise<void> {
      for (const { opened, session } of bridge.conversations.all()) {
        if (opened) bridge.harness.emit({ type: "closed" }, session);
      }
      await bridge.harness.dispose();
      for (const [folder, { home }] of places) if (home === link) places.delete(folder);
    },
  };
}
