#!/usr/bin/env node
import { runCli } from "@omo/cli";
import manifest from "../package.json" with { type: "json" };
import { HOST_TRAITS } from "./host-traits.ts";

process.exitCode = await runCli(process.argv.slice(2), {
  id: "codex",
  name: "omo-codex",
  version: manifest.version,
  traits: HOST_TRAITS,
  checks: async (context) => (await import("./setup/doctor.ts")).checks(context),
  hostModel: async () => (await import("./setup/host-models.ts")).hostModel(),
  models: async (context) => (await import("./setup/host-models.ts")).hostModels(context),
  commands: {
    install: { summary: "Add omo to Codex, or update it", load: () => import("./setup/install.ts") },
  },
});
