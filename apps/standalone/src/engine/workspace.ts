import type { ExtensionError } from "@earendil-works/pi-coding-agent";
import type { Host, Usage } from "@omo/core";
import { type ConfiguredHarness, createHarness } from "@omo/harness";
import { CAPABILITIES } from "../capabilities.ts";
import { spawnChild } from "./children.ts";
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
  reportExtensionError(error: ExtensionError): void;
}

export async function openWorkspace(cwd: string, models: Models, user: User): Promise<Workspace> {
  const consent = createConsent(user, (event, session) => harness.emit(event, session));
  const host: Host = {
    ...CAPABILITIES,
    notify: user.notify,
    wake: user.wake,
    showTask: user.showTask,
    question: consent.question,
    models: async () => models.list(),
    spawn: (parent, request) => spawnChild(workspace, parent, request),
    async switchModel({ id }, model): Promise<void> {
      if (workspace.current?.session().id === id) workspace.current.switchModel(model);
    },
  };
  const harness = await createHarness({ host, edition: "native", cwd });
  const workspace: Workspace = {
    cwd,
    harness,
    models,
    user,
    consent,
    spent: { input: 0, output: 0, cost: 0 },
    reportExtensionError: ({ extensionPath, error }) => user.notify(`${extensionPath} failed: ${error}`, "warning"),
  };
  return workspace;
}
