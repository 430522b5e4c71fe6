import type { Json } from "../model/request.ts";
import type { ToolCall } from "../model/script.ts";
import { built, type Driver, flag, type Launcher, NO_EDITS } from "./driver.ts";

export function standalone(): Driver {
  return {
    defaultModel: "scripted",
    formats: ["chat", "responses", "anthropic"],
    async install(): Promise<void> {},
    async setUp({ home, env, url, options }): Promise<Launcher> {
      if (options.bare) throw new Error("The standalone is omo itself, so it cannot run bare.");
      if (options.format === "chat") env.OMO_BASE_URL = url;
      else {
        // Anthropic's client adds the `/v1` itself.
        const endpoint =
          options.format === "anthropic"
            ? { api: "anthropic-messages", baseUrl: url.replace(/\/v1$/, "") }
            : { api: "openai-responses", baseUrl: url };
        const models = options.models.map((id) => ({
          id,
          reasoning: /^(gpt-[5-9]|claude-)/.test(id),
          maxTokens: 32_000,
        }));
        home.write({ ".omo/agent/models.json": { providers: { local: { ...endpoint, apiKey: "none", models } } } });
      }
      const settings = { defaultProvider: "local", defaultModel: options.models[0], ...options.hostConfig };
      home.write({ ".omo/agent/settings.json": settings });
      if (options.forbidEdits) {
        const { permission, ...config }: Json = options.config ?? {};
        home.write({ ".omo/omo.jsonc": { ...config, permission: { ...permission, edit: NO_EDITS } } });
      }
      return {
        command: [process.execPath, built("apps/standalone/dist/omo/dist/omo.js")],
        args: ({ prompt, agent, model, resume, args = [] }) => [
          "run",
          ...flag("--agent", agent),
          ...flag("--model", model && `local/${model}`),
          ...(resume ? ["--continue"] : []),
          ...args,
          prompt,
        ],
      };
    },
    translate(call): ToolCall {
      if (call.tool === "shell") return { tool: "bash", input: call.input };
      if (call.tool !== "edit") return call;
      const { path, ...change } = call.input;
      return { tool: "edit", input: { path, edits: [change] } };
    },
  };
}
