import { codeTools, commentChecker } from "@omo/code-tools/feature";
import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

export function wireCodeTools({
  config,
  services,
  loaded,
  permissions,
  root,
  home,
  env,
  hookEnabled,
}: Setup): Feature[] {
  const tools = codeTools(services, {
    root,
    home,
    env,
    servers: config.lsp,
    trusts: loaded.trust.allows,
    readFilter: permissions.readFilter,
    trackTerminals: hookEnabled("interactive-bash-session"),
  });
  const customPrompt = config.comment_checker.custom_prompt;
  return hookEnabled("comment-checker") ? [...tools, commentChecker({ customPrompt })] : tools;
}
