import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { stringify } from "smol-toml";
import type { ModelRequest } from "../model/request.ts";
import type { ToolCall } from "../model/script.ts";
import { codexBinary } from "./binaries.ts";
import { built, type Driver, flag, type Launcher, type Site } from "./driver.ts";
import { asPatch } from "./patch.ts";

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

function hostConfig({ url, options, project }: Site): string {
  return stringify({
    model: options.models[0],
    model_provider: "local",
    check_for_update_on_startup: false,
    approval_policy: "never",
    sandbox_mode: options.forbidEdits ? "read-only" : "workspace-write",
    // The scratch machine lies in the temporary folder, which the sandbox would leave open.
    sandbox_workspace_write: { exclude_slash_tmp: true },
    model_providers: {
      local: { name: "local", base_url: url, wire_api: "responses", request_max_retries: 0, stream_max_retries: 0 },
    },
    analytics: { enabled: false },
    notice: { model_migrations: { "gpt-5.5": "gpt-6-sol" } },
    feedback: { enabled: false },
    projects: { [project.root]: { trust_level: "trusted" } },
    ...options.hostConfig,
    // The TUI would leave a daemon running, which updates itself.
    features: { daemon_auto_start: false, daemon_updates: false, ...options.hostConfig?.features },
  });
}

function inCodexTerms(call: ToolCall, { toolNames }: ModelRequest): ToolCall {
  const { tool, input } = call;
  const command = (cmd: string): ToolCall => ({ tool: "exec_command", input: { cmd } });
  if (tool === "shell") return command(input.command);
  if (tool === "grep") return command(`rg -n ${quoted(input.pattern)} ${quoted(input.path)}`);
  if (tool === "write" || tool === "edit") return { tool: "apply_patch", input: asPatch(call) };
  if (tool === "look_at" || tool === "todowrite") return { tool: "use_tool", input: { name: tool, arguments: input } };
  if (tool !== "read") return call;
  if (toolNames.includes("hashline_read")) return { tool: "hashline_read", input };
  const { path, offset = 1, limit } = input;
  return command(`sed -n '${offset},${limit ? offset + limit - 1 : "$"}p' ${quoted(path)}`);
}

/** The model's name decides the tool style: direct calls, or JavaScript for one `exec` tool. */
export function codex(defaultModel: string): Driver {
  return {
    defaultModel,
    formats: ["responses"],
    install: codexBinary,
    async setUp(site): Promise<Launcher> {
      const { home, env, options } = site;
      const binary = await codexBinary();
      env.CODEX_HOME = home.path(".codex");
      home.write({ ".codex/config.toml": hostConfig(site) });
      env.OMO_CODEX_BIN = binary;
      if (!options.bare) {
        const install = [built("apps/codex-plugin/dist/cli.js"), "install", "--trust-hooks"];
        await promisify(execFile)(process.execPath, install, { cwd: home.root, env });
      }
      return {
        command: [binary],
        args: ({ prompt, agent, model, resume, args = [] }) => [
          "exec",
          ...flag("--model", model),
          ...args,
          ...(resume ? ["resume", "--last"] : []),
          agent ? `$omo:${agent} ${prompt}` : prompt,
        ],
      };
    },
    translate(neutral, request): ToolCall {
      const call = inCodexTerms(neutral, request);
      const offered = request.tools.find(({ name }) => name === call.tool);
      if (offered) return { ...call, namespace: offered.namespace };
      const builtIn = call.tool === "exec_command" || call.tool === "apply_patch";
      const exec = request.tools.find(({ name }) => name === "exec");
      if (!builtIn) return { ...call, namespace: "mcp__omo" };
      if (!exec) return call;
      const source = `const result = await tools.${call.tool}(${JSON.stringify(call.input)}); text(result.output ?? result);`;
      return { tool: "exec", namespace: exec.namespace, input: source };
    },
  };
}
