#!/usr/bin/env node
import { runCli } from "@omo/cli";
import manifest from "../package.json" with { type: "json" };

process.exitCode = await runCli(process.argv.slice(2), {
  id: "opencode",
  name: "omo-opencode",
  version: manifest.version,
});
