import type { AgentSessionServices, ExtensionFactory } from "@earendil-works/pi-coding-agent";
import { getAgentDir } from "@earendil-works/pi-coding-agent/config.js";
import {
  DefaultResourceLoader,
  loadProjectContextFiles,
} from "@earendil-works/pi-coding-agent/core/resource-loader.js";
import { collectSettingsDiagnostics } from "@earendil-works/pi-coding-agent/core/settings-diagnostics.js";
import { SettingsManager } from "@earendil-works/pi-coding-agent/core/settings-manager.js";
import type { Session } from "@omo/core";
import { projectFiles } from "./project-files.ts";
import type { Workspace } from "./workspace.ts";

/** pi's settings and resources for one session, with `extension` after the user's own. */
export async function loadServices(
  workspace: Workspace,
  session: Session,
  extension: ExtensionFactory,
): Promise<AgentSessionServices> {
  const agentDir = getAgentDir();
  const modelRuntime = workspace.models.runtime;
  const isChild = session.ancestors.length > 0;
  // Settings and extensions come from the folder that the user trusted, even for a child that works in a copy.
  const settingsManager = SettingsManager.create(workspace.cwd, agentDir, { projectTrusted: false });
  const resourceLoader = new DefaultResourceLoader({
    cwd: workspace.cwd,
    agentDir,
    settingsManager,
    packageCommandOutput: "capture",
    extensionFactories: [{ name: "omo", factory: extension, hidden: true }],
    noSkills: true,
    noThemes: isChild || !workspace.user.attended,
    noPromptTemplates: isChild,
    noContextFiles: true,
    agentsFilesOverride: () => ({ agentsFiles: loadProjectContextFiles({ cwd: session.cwd, agentDir }) }),
  });
  const reload = resourceLoader.reload.bind(resourceLoader);
  // On /reload too, by when the files may have changed.
  resourceLoader.reload = async (options): Promise<void> => {
    const [files] = await projectFiles(workspace.cwd);
    settingsManager.setProjectTrusted(files !== undefined && workspace.harness.loaded.trust.allows(files));
    return reload(options);
  };
  await resourceLoader.reload();
  const diagnostics = collectSettingsDiagnostics(settingsManager);
  for (const { path, error } of resourceLoader.getExtensions().errors) {
    diagnostics.push({ type: "warning", message: `Cannot load the extension ${path}: ${error}` });
  }
  const modelsError = modelRuntime.getError();
  if (modelsError) diagnostics.push({ type: "warning", message: modelsError });
  return { cwd: session.cwd, agentDir, modelRuntime, settingsManager, resourceLoader, diagnostics };
}
