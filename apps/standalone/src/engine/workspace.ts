import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { AgentSession, ExtensionError } from "@earendil-works/pi-coding-agent";
import { getPackageDir, VERSION } from "@earendil-works/pi-coding-agent/config.js";
import type { Archive, Host, Session, Usage } from "@omo/core";
import { type ConfiguredHarness, createHarness } from "@omo/harness";
import { CAPABILITIES } from "../capabilities.ts";
import { removeOldChildren, spawnChild } from "./children.ts";
import { type Consent, createConsent } from "./consent.ts";
import type { Conversation } from "./conversation.ts";
import type { Models } from "./models.ts";
import type { User } from "./user.ts";

/** omo at work in one folder: the harness, and pi as its host. */
export interface Workspace {
  cwd: string;
  harness: ConfiguredHarness;
  models: Models;
  user: User;
  consent: Consent;
  /** By every session, children included. */
  spent: Required<Usage>;
  /** The user's session. */
  current?: Conversation;
  /** Every session that is in memory, by id. */
  running: Map<string, AgentSession>;
  /** The user's sessions that have been open, by id. One that they leave may still have tasks at work. */
  opened: Map<string, () => Session>;
  reportExtensionError(error: ExtensionError): void;
  close(): Promise<void>;
}

export async function openWorkspace(cwd: string, models: Models, user: User): Promise<Workspace> {
  const consent = createConsent(user, (event, session) => harness.emit(event, session));
  let stored: Promise<Archive> | undefined;
  const archive = (): Promise<Archive> => (stored ??= import("./archive.ts").then((loaded) => loaded.createArchive()));
  const host: Host = {
    ...CAPABILITIES,
    notify: user.notify,
    wake: user.wake,
    showTask: user.showTask,
    question: consent.question,
    failRun: user.failRun,
    attended: () => user.attended,
    archive: {
      list: async (directory) => (await archive()).list(directory),
      read: async (id, directory) => (await archive()).read(id, directory),
    },
    lend: async (session, signal) => consent.access(session, randomUUID(), signal),
    // Not awaited: the caller may be a hook of the very turn that has to end.
    interrupt: async ({ id }) => void workspace.running.get(id)?.abort(),
    models: async () => models.list(),
    spawn: (parent, request) => spawnChild(workspace, parent, request),
    async switchModel({ id }, model): Promise<void> {
      if (workspace.current?.session().id === id) workspace.current.switchModel(model);
    },
  };
  const release = { version: VERSION, folder: join(getPackageDir(), "..", "..") };
  const harness = await createHarness({ host, edition: "native", cwd, release });
  const workspace: Workspace = {
    cwd,
    harness,
    models,
    user,
    consent,
    spent: { input: 0, output: 0, cost: 0 },
    opened: new Map(),
    running: new Map(),
    async close(): Promise<void> {
      for (const session of workspace.opened.values()) harness.emit({ type: "closed" }, session());
      await Promise.all([harness.dispose(), removeOldChildren(), models.runtime.settleCredentialWrites()]);
    },
    reportExtensionError: ({ extensionPath, error }) => user.notify(`${extensionPath} failed: ${error}`, "warning"),
  };
  return workspace;
}
