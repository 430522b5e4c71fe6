import {
  type CreateAgentSessionRuntimeFactory,
  createAgentSessionRuntime,
  getAgentDir,
  InteractiveMode,
  initTheme,
  SessionManager,
  type SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { selectSession } from "@earendil-works/pi-coding-agent/cli/session-picker.js";
import { setThemeJsonValidator } from "@earendil-works/pi-coding-agent/modes/interactive/theme/theme.js";
import { validateThemeJson } from "@earendil-works/pi-coding-agent/modes/interactive/theme/theme-schema.js";
import { setCapabilityOverrides, takeProgramResumeToken } from "@earendil-works/pi-tui";
import { applyFlags, openHistory, startEngine } from "../engine/start.ts";
import { openUserConversation, type UserConversation } from "../engine/user-conversation.ts";
import { openWorkspace, type Workspace } from "../engine/workspace.ts";
import { enterDirectory, type TuiFlags } from "../flags.ts";
import { showAsTyped } from "./as-typed.ts";
import { tuiExtension } from "./extension.ts";
import { terminalUser } from "./terminal-user.ts";

async function pickHistory(settings: SettingsManager): Promise<SessionManager | undefined> {
  const file = await selectSession(
    (onProgress, signal) => SessionManager.list(process.cwd(), undefined, onProgress, signal),
    (onProgress, signal) => SessionManager.listAll(onProgress, signal),
    settings,
  );
  return file ? SessionManager.open(file) : undefined;
}

/** Runs until the user quits, when pi ends the process. */
export async function openTui(flags: TuiFlags): Promise<number> {
  // Taken out of the environment before any command can inherit it.
  const programResumeToken = takeProgramResumeToken();
  enterDirectory(flags);
  const { models, settings } = await startEngine();
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    const advice = models.list().length === 0 ? `\n\n${models.advice()}` : "";
    throw new Error(`omo needs a terminal. Without one, use omo run "<message>".${advice}`);
  }
  setThemeJsonValidator(validateThemeJson);
  setCapabilityOverrides(settings.getTerminalCapabilityOverrides());
  const history = flags.resume ? await pickHistory(settings) : openHistory(flags);
  if (!history) return 0;

  const user = terminalUser();
  // A resumed session may belong to another folder, with another config.
  const workspaces = new Map<string, Workspace>();
  const createRuntime: CreateAgentSessionRuntimeFactory = async ({ cwd, sessionManager, sessionStartEvent }) => {
    const workspace = workspaces.get(cwd) ?? (await openWorkspace(cwd, models, user));
    workspaces.set(cwd, workspace);
    const conversation: UserConversation = await openUserConversation(workspace, {
      history: sessionManager,
      sessionStartEvent,
      extension(pi): void {
        tuiExtension(pi, workspace, user, () => conversation);
        pi.on("session_shutdown", async ({ reason }) => {
          if (reason === "quit") await Promise.all([...workspaces.values()].map(({ close }) => close()));
        });
      },
    });
    showAsTyped(conversation);
    if (!sessionStartEvent) applyFlags(conversation, models, flags);
    const { pi: session, services } = conversation;
    return {
      session,
      services,
      diagnostics: services.diagnostics,
      extensionsResult: services.resourceLoader.getExtensions(),
    };
  };

  const runtime = await createAgentSessionRuntime(createRuntime, {
    cwd: history.getCwd(),
    agentDir: getAgentDir(),
    sessionManager: history,
  });
  initTheme(runtime.services.settingsManager.getTheme(), true);
  await new InteractiveMode(runtime, {
    programResumeToken,
    startupDiagnostics: runtime.takeUnreportedDiagnostics(),
    initialMessage: flags.message || undefined,
  }).run();
  return 0;
}
