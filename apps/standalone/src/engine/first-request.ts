import { getAgentDir } from "@earendil-works/pi-coding-agent/config.js";
import { loadProjectContextFiles } from "@earendil-works/pi-coding-agent/core/resource-loader.js";
import { SettingsManager } from "@earendil-works/pi-coding-agent/core/settings-manager.js";
import { createAllToolDefinitions } from "@earendil-works/pi-coding-agent/core/tools/index.js";
import type { Edition, PromptPiece } from "@omo/cli";
import { PI_TOOLS } from "./pi-tools.ts";
import { shellTool } from "./shell.ts";
import { isOffered } from "./tools.ts";

/** What pi adds to the first request: its tools, and the project's AGENTS.md files. */
export const firstRequest: NonNullable<Edition["firstRequest"]> = async ({ session, offers }) => {
  const { cwd } = session;
  const own = Object.values({ ...createAllToolDefinitions(cwd), bash: shellTool(cwd, {}, SettingsManager.inMemory()) });
  const tools = own
    .filter(({ name }) => name in PI_TOOLS && isOffered({ offers, tools: [] }, name, session))
    .map(({ name, description, parameters }): PromptPiece => {
      return { kind: "tool", name, description, parameters, setting: "disabled_tools" };
    });
  const files = loadProjectContextFiles({ cwd, agentDir: getAgentDir() }).map(
    ({ path, content }): PromptPiece => ({ kind: "file", name: path, text: content }),
  );
  return {
    pieces: [...files, ...tools],
    notCounted: ["a few lines on the folder and the platform", "what your extensions and hooks add"],
  };
};
