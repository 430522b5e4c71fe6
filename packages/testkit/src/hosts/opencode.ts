import { delimiter } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tree } from "../folder.ts";
import type { WireFormat } from "../model/request.ts";
import type { ToolCall } from "../model/script.ts";
import { opencodeBinary, ripgrepFolder } from "./binaries.ts";
import { built, type Driver, flag, type Launcher, NO_EDITS, type Site } from "./driver.ts";
import { asPatch } from "./patch.ts";

const PROVIDER_PACKAGES: Record<WireFormat, string> = {
  chat: "@ai-sdk/openai-compatible",
  responses: "@ai-sdk/openai",
  anthropic: "@ai-sdk/anthropic",
};

/** OpenCode 1 installs its plugin SDK into every config folder that does not look as if it had it. */
function looksInstalled(folder: string): Tree {
  const dependencies = { "@opencode-ai/plugin": "*" };
  return {
    [`${folder}/node_modules/.keep`]: "",
    [`${folder}/package.json`]: { dependencies },
    [`${folder}/package-lock.json`]: { lockfileVersion: 3, packages: { "": { dependencies } } },
  };
}

function hostConfig({ url, options }: Site): object {
  const describe = (name: string): object => ({
    tool_call: true,
    temperature: true,
    reasoning: /^(gpt-[5-9]|claude-)/.test(name),
    limit: { context: 200_000, output: 32_000 },
  });
  return {
    autoupdate: false,
    share: "disabled",
    enabled_providers: ["local"],
    model: `local/${options.models[0]}`,
    provider: {
      local: {
        npm: PROVIDER_PACKAGES[options.format],
        options: { baseURL: url, apiKey: "none" },
        models: Object.fromEntries(options.models.map((name) => [name, describe(name)])),
      },
    },
    plugin: options.bare ? [] : [pathToFileURL(built("apps/opencode-plugin")).href],
    ...(options.forbidEdits && { permission: { edit: NO_EDITS } }),
    ...options.hostConfig,
  };
}

export function opencode(major: 1 | 2): Driver {
  const names = major === 1 ? { path: "filePath", patch: "apply_patch" } : { path: "path", patch: "patch" };
  const install = (): Promise<[string, string]> => Promise.all([opencodeBinary(major), ripgrepFolder()]);
  return {
    defaultModel: "scripted",
    formats: ["chat", "responses", "anthropic"],
    install,
    async setUp(site): Promise<Launcher> {
      const { home, project, env, options } = site;
      const [binary, ripgrep] = await install();
      env.PATH = [ripgrep, env.PATH].join(delimiter);
      for (const name of ["MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "FREE_MODELS"]) {
        env[`OPENCODE_DISABLE_${name}`] = "1";
      }
      home.write({ ...looksInstalled(".config/opencode"), ".config/opencode/opencode.json": hostConfig(site) });
      if (Object.keys(options.files ?? {}).some((name) => name.startsWith(".opencode/"))) {
        project.write(looksInstalled(".opencode"));
      }
      return {
        command: [binary],
        // As an argument, a prompt with a space in it would reach the model in quotes.
        promptOnStdin: true,
        args: ({ agent, model, resume, args = [] }) => [
          "run",
          // Without it, OpenCode 2 leaves a shared service running.
          ...(major === 2 ? ["--standalone"] : []),
          ...(resume ? ["--continue"] : ["--title", "test"]),
          ...flag("--agent", agent),
          ...flag("--model", model && `local/${model}`),
          ...args,
        ],
      };
    },
    translate(call, { toolNames }): ToolCall {
      const { path, oldText, newText, ...rest } = call.input;
      const changesFile = call.tool === "write" || call.tool === "edit";
      if (changesFile && toolNames.includes(names.patch))
        return { tool: names.patch, input: { patchText: asPatch(call) } };
      if (changesFile || call.tool === "read") {
        return { tool: call.tool, input: { [names.path]: path, oldString: oldText, newString: newText, ...rest } };
      }
      if (call.tool === "shell" && major === 1) return { tool: "bash", input: { description: "Run", ...rest } };
      return call;
    },
  };
}
