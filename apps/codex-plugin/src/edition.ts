import type { Edition, Installer } from "@omo/cli";
import { HOST_TRAITS } from "./host-traits.ts";
import { bundleFolder, release } from "./places.ts";
import { configFile, hasIncumbent } from "./setup/codex-program.ts";
import { hostModel, hostModels } from "./setup/host-models.ts";
import { type Receipt, receiptSchema, register, unregister } from "./setup/installer.ts";

const installer: Installer<Receipt> = {
  receipt: receiptSchema,
  incumbent: async (context) => (hasIncumbent(context) ? configFile(context) : undefined),
  register,
  unregister,
};

export const edition: Edition = {
  id: "codex",
  name: "omo-codex",
  version: release().version,
  package: { folder: release().folder, bundle: bundleFolder() },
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
