#!/usr/bin/env node
import { runCli } from "@omo/cli";
import manifest from "../package.json" with { type: "json" };
import { TRAITS } from "./bridge/traits.ts";
import { installer } from "./setup/installer.ts";

process.exitCode = await runCli(process.argv.slice(2), {
  id: "opencode",
  name: "omo-opencode",
  version: manifest.version,
  traits: TRAITS,
  installer,
  checks: async (context) => (await import("./setup/checks.ts")).checkOpenCode(context),
  models: async (context) => (await import("./setup/program.ts")).listModels(context),
  hostModel: async (context) => (await import("./setup/program.ts")).configuredModel(context),
});
