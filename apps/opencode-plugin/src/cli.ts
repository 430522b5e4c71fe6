#!/usr/bin/env node
import { type Context, runCli } from "@omo/cli";
import { TRAITS } from "./bridge/traits.ts";
import { release } from "./release.ts";
import { checkOpenCode } from "./setup/checks.ts";
import { installer } from "./setup/installer.ts";
import { configuredModel, listModels, type Survey, surveyOpenCode } from "./setup/program.ts";

let surveyed: Promise<Survey> | undefined;
const survey = (context: Context): Promise<Survey> => (surveyed ??= surveyOpenCode(context));

process.exitCode = await runCli(process.argv.slice(2), {
  id: "opencode",
  name: "omo-opencode",
  version: release.version,
  traits: TRAITS,
  installer,
  checks: async (context) => checkOpenCode(context, await survey(context)),
  models: async (context) => listModels(context, await survey(context)),
  hostModel: async (context) => configuredModel(context),
});
