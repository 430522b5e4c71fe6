import { randomBytes } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent/config.js";
import { SessionManager } from "@earendil-works/pi-coding-agent/core/session-manager.js";
import { type Child, childSession, type Ending, type Session, type SpawnRequest } from "@omo/core";
import { openConversation } from "./conversation.ts";
import type { Workspace } from "./workspace.ts";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Apart from the user's sessions, so that the list to resume from holds only theirs. */
export const childrenFolder = (): string => join(getAgentDir(), "children");
const storedFiles = (): Promise<string[]> => readdir(childrenFolder()).catch(() => []);

async function historyOf(cwd: string, parent: Session, resume: string | undefined): Promise<SessionManager> {
  const id = `ses_${randomBytes(6).toString("hex")}`;
  if (!resume) return SessionManager.create(cwd, childrenFolder(), { id, parentSession: parent.id });
  const file = (await storedFiles()).find((name) => name.endsWith(`Z_${resume}.jsonl`));
  if (!file) throw new Error(`There is no child session ${resume} to continue.`);
  return SessionManager.open(join(childrenFolder(), file), childrenFolder(), cwd);
}

export async function removeOldChildren(): Promise<void> {
  for (const name of await storedFiles()) {
    const file = join(childrenFolder(), name);
    const modified = (await stat(file).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (name.endsWith(".jsonl") && Date.now() - modified > KEPT_MS) await rm(file, { force: true });
  }
}

export async function spawnChild(workspace: Workspace, parent: Session, request: SpawnRequest): Promise<Child> {
  const { agent, category, place, resume, title } = request;
  const history = await historyOf(place?.cwd ?? parent.cwd, parent, resume);
  const session = childSession(parent, { id: history.getSessionId(), agent, category, ...place });
  if (!resume) history.appendSessionInfo(title);
  const conversation = await openConversation(workspace, { history, identity: () => session });
  const { pi } = conversation;
  await pi.bindExtensions({ onError: workspace.reportExtensionError });

  return {
    session,
    run(prompt, { model = parent.model ? { model: parent.model } : undefined, signal }): Promise<Ending> {
      return conversation.turn(async () => {
        if (model) conversation.useModel(model);
        await pi.prompt(prompt, { expandPromptTemplates: false, source: "extension" });
      }, signal);
    },
    close: conversation.close,
  };
}
