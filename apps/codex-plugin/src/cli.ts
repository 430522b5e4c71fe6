#!/usr/bin/env node
import { runCli } from "@omo/cli";
import manifest from "../package.json" with { type: "json" };

process.exitCode = await runCli(process.argv.slice(2), {
  id: "codex",
  name: "omo-codex",
  version: manifest.version,
  commands: {
    install: { summary: "Add omo to Codex, or update it", load: () => import("./setup/install.ts") },
  },
});
