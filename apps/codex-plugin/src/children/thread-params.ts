import { type Harness, type ModelSettings, paragraphs, type Session, splitModel } from "@omo/core";
import { effectiveConfig, layer } from "../codex-config.ts";
import type { Json } from "../json-rpc.ts";
import { SERVER_NAME } from "../places.ts";
import type { Policy } from "../sandbox/child-policy.ts";
import type { ThreadSettings } from "../threads.ts";

const PROFILE = "omo-child";

export interface ChildSetup {
  session: Session;
  policy: Policy;
  /** With the approval policy that the child gets. */
  parent: ThreadSettings;
  settings: ModelSettings;
}

/**
 * What `thread/start` and `thread/resume` need to run a child as its agent. The folder is named with each turn instead:
 * named here, Codex would record the project as trusted, and load its config.
 */
export async function threadParams(base: Json, harness: Harness, setup: ChildSetup): Promise<Json> {
  const { session, policy, parent, settings } = setup;
  const withheld = harness.tools.filter(({ name, like }) => !harness.offers({ tool: name, like }, session));
  const disabled = base.mcp_servers[SERVER_NAME].disabled_tools ?? [];
  const permissions = policy !== "full-access" && {
    filesystem: { ...policy.filesystem, glob_scan_max_depth: policy.globDepth },
    network: { enabled: policy.network },
  };
  const prompt = harness.team.find(session.agent)?.prompt;
  const instructions = await harness.instructions(session);
  return {
    model: session.model && splitModel(session.model).model,
    modelProvider: parent.provider,
    serviceTier: parent.serviceTier,
    approvalPolicy: parent.approvalPolicy,
    approvalsReviewer: "user",
    permissions: permissions ? PROFILE : ":danger-full-access",
    baseInstructions: prompt && paragraphs([prompt, instructions]),
    developerInstructions: prompt ? undefined : paragraphs([effectiveConfig().developer_instructions, instructions]),
    config: layer(base, {
      permissions: permissions ? { [PROFILE]: permissions } : undefined,
      mcp_servers: { [SERVER_NAME]: { disabled_tools: [...disabled, ...withheld.map(({ name }) => name)] } },
      shell_environment_policy: { set: harness.shellEnv },
      model_verbosity: settings.textVerbosity,
      web_search: harness.offers({ tool: "websearch" }, session) ? undefined : "disabled",
    }),
  };
}
