import { join } from "node:path";
import type { Context, Edition } from "@omo/cli";
import { TRAITS } from "./bridge/traits.ts";
import { release } from "./release.ts";
import { checkOpenCode } from "./setup/checks.ts";
import { installer } from "./setup/installer.ts";
import { configuredModel, listModels, type Survey, surveyOpenCode } from "./setup/program.ts";

let surveyed: Promise<Survey> | undefined;
const survey = (context: Context): Promise<Survey> => (surveyed ??= surveyOpenCode(context));

export const edition: Edition = {
  id: "opencode",
  name: "omo-opencode",
  version: release.version,
  package: { folder: release.folder, bundle: join(release.folder, "dist") },
  traits: TRAITS,
  installer,
  firstRequest: async ({ agent }) => ({
    notCounted: [
      ...(agent.prompt ? [] : ["OpenCode's own system prompt, which this agent keeps"]),
      "OpenCode's own tools, which are the largest part, and its lines on the environment",
      "AGENTS.md files, skills that only OpenCode finds, and the tools of its MCP servers and other plugins",
      "on OpenCode 2, omo's todowrite",
    ],
  }),
  checks: async (context) => checkOpenCode(context, await survey(context)),
  models: async (context) => listModels(context, await survey(context)),
  hostModel: async (context) => configuredModel(context),
};
