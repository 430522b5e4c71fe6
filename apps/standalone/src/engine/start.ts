import { getAgentDir } from "@earendil-works/pi-coding-agent/config.js";
import { SessionManager } from "@earendil-works/pi-coding-agent/core/session-manager.js";
import { SettingsManager } from "@earendil-works/pi-coding-agent/core/settings-manager.js";
import type { SessionFlags } from "../flags.ts";
import { connectModels, type Models, savedModel } from "./models.ts";
import { prepareProcess } from "./prepare-process.ts";
import type { UserConversation } from "./user-conversation.ts";

const userSettings = (): SettingsManager =>
  SettingsManager.create(process.cwd(), getAgentDir(), { projectTrusted: false });

export const userDefaultModel = (): string | undefined => savedModel(userSettings());

export async function startEngine(): Promise<{ models: Models; settings: SettingsManager }> {
  const settings = userSettings();
  await prepareProcess(settings);
  return { settings, models: await connectModels() };
}

export function openHistory({ sessionId, continueLast }: SessionFlags): SessionManager {
  const cwd = process.cwd();
  if (continueLast && sessionId !== undefined) throw new Error("Give --continue or --session-id, not both.");
  if (continueLast) return SessionManager.continueRecent(cwd);
  if (sessionId === undefined) return SessionManager.create(cwd);
  const file = SessionManager.findById(cwd, sessionId);
  if (!file) throw new Error(`There is no session ${sessionId} for ${cwd}.`);
  return SessionManager.open(file);
}

export function applyFlags(conversation: UserConversation, models: Models, { agent, model }: SessionFlags): void {
  if (agent !== undefined) conversation.switchAgent(agent);
  if (model !== undefined) conversation.pick(models.parse(model));
}
