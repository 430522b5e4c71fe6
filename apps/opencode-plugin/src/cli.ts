#!/usr/bin/env node
import { runCli } from "@omo/cli";
import { edition } from "./edition.ts";

process.exitCode = await runCli(process.argv.slice(2), edition);
