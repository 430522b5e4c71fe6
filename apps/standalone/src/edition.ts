import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Edition } from "@omo/cli";
import manifest from "../package.json" with { type: "json" };
import { CAPABILITIES } from "./capabilities.ts";

const USAGE = `Usage: omo [options]            Open the agent in this folder
       omo <command> [options]

Options:
  -a, --agent <name>      Start with this agent
  -m, --model <id>        Use this model, as provider/model[:variant]
  -d, --directory <path>  Work in this folder
  -c, --continue          Carry on the folder's last session
  -r, --resume            Choose a session to carry on
  -s, --session-id <id>   Carry on this session
  -p, --prompt <text>     Send this message first`;

const bundle = dirname(fileURLToPath(import.meta.url));

/** The standalone, as the shared subcommands see it. */
export const edition: Edition = {
  id: "native",
  name: "omo",
  version: manifest.version,
  usage: USAGE,
  package: { bundle, folder: join(bundle, "..", "..", "..") },
  commands: {
    run: { summary: "Do one job unattended, and print the answer", load: () => import("./run/command.ts") },
    models: { summary: "List the models that you can use", load: () => import("./models-command.ts") },
  },
  traits: CAPABILITIES,
  hostModel: async () => (await import("./engine/start.ts")).userDefaultModel(),
  models: async () => (await (await import("./engine/start.ts")).startEngine()).models.list(),
  firstRequest: async (of) => (await import("./engine/first-request.ts")).firstRequest(of),
  checks: async () => (await import("./checks.ts")).checks(),
  trustItems: async ({ cwd }) => (await import("./engine/project-files.ts")).projectFiles(cwd),
};
