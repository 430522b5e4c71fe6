import type { Edition, Installer } from "@omo/cli";
import { HOST_TRAITS } from "./host-traits.ts";
import { release } from "./places.ts";
import { configFile, hasIncumbent } from "./setup/codex-program.ts";
import { hostModel, hostModels } from "./setup/host-models.ts";
import { type Receipt, receiptSchema, register, unregister } from "./setup/installer.ts";

const installer: Installer<Receipt> = {
  host: "Codex",
  packageFolder: release().folder,
  options: { "trust-hooks": { type: "boolean", description: "Let Codex run omo's hooks, without asking" } },
  receipt: receiptSchema,
  incumbent: async (context) => (hasIncumbent(context) ? configFile(context) : undefined),
  register,
  unregister,
};

export const edition: Edition = {
  id: "codex",
  name: "omo-codex",
  version: release().version,
  firstRequest: async ({ agent }) => ({
    prompt: agent.supplement ?? "",
    notCounted: [
      "Codex's own system prompt, tools and list of skills",
      "AGENTS.md files, and the tools of its MCP servers",
    ],
  }),
  traits: HOST_TRAITS,
  installer,
  checks: async (context) => (await import("./setup/doctor.ts")).checks(context),
  hostModel: async (context) => hostModel(context),
  models: hostModels,
};
