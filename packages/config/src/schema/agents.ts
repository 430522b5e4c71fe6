import * as z from "zod";
import { built, text } from "./fields.ts";
import { PERMISSION_HELP, PERMISSIONS_HELP, permissionList, permissionMap, toolSelection } from "./permissions.ts";
import { disableSwitch } from "./restriction.ts";

/** The only names that OpenCode accepts. */
export const THEME_COLOURS: Readonly<Record<string, string>> = {
  primary: "#3B82F6",
  secondary: "#A855F7",
  accent: "#06B6D4",
  success: "#22C55E",
  warning: "#F97316",
  error: "#EF4444",
  info: "#14B8A6",
};

export const COLOURS: Readonly<Record<string, string>> = {
  red: "#EF4444",
  orange: "#F97316",
  yellow: "#EAB308",
  green: "#22C55E",
  teal: "#14B8A6",
  cyan: "#06B6D4",
  blue: "#3B82F6",
  indigo: "#6366F1",
  purple: "#A855F7",
  violet: "#8B5CF6",
  magenta: "#D946EF",
  pink: "#EC4899",
  brown: "#A16207",
  gray: "#6B7280",
  grey: "#6B7280",
  black: "#000000",
  white: "#FFFFFF",
  ...THEME_COLOURS,
};

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

const modelSettings = z.lazy(() =>
  z.strictObject({
    variant: text("The model's variant, such as `high` or `max`."),
    reasoning: text("Another name for `variant`."),
    temperature: z.number().min(0).max(2).optional().describe("Sampling temperature."),
    top_p: z.number().min(0).max(1).optional().describe("Nucleus sampling."),
    maxTokens: z.int().min(1).optional().describe("The most tokens in one answer."),
    max_tokens: z.int().min(1).optional().describe("Another name for `maxTokens`."),
    thinking: z
      .union([
        z.strictObject({
          type: z.enum(["enabled", "disabled"]).describe("Whether the model thinks before it answers."),
          budgetTokens: z.int().min(0).optional().describe("The most tokens to think with."),
        }),
        z.enum(EFFORTS),
      ])
      .optional()
      .describe("Extended thinking. A level such as `high` is read as the `variant`."),
    reasoningEffort: z.enum(EFFORTS).optional().describe("How hard a reasoning model works."),
    textVerbosity: z.enum(["low", "medium", "high"]).optional().describe("How long its answers are."),
  }),
);

const preset = z.lazy(() => {
  const settings = built(modelSettings).shape;
  const choice = z.strictObject({ model: z.string().describe("`provider/model`."), ...settings });
  const chain = z.union([z.string(), z.array(z.union([z.string(), choice]))]).optional();
  return z.strictObject({
    description: text("Shown in lists, and to the agent that delegates."),
    model: text("`provider/model`, or a bare id that a connected provider serves."),
    ...settings,
    fallback_models: chain.describe("Models to move to, in order, when the model is absent or failing."),
    models: chain.describe("`model` and `fallback_models` in one list."),
    prompt_append: text("Added to the system prompt. `file://path` reads a file."),
    tools: toolSelection
      .optional()
      .describe("An object switches tools on or off. A list, or names joined by commas, allows only those."),
    disable: disableSwitch("Removes it."),
  });
});

export const categorySchema = z.lazy(() =>
  z.strictObject({
    ...built(preset).shape,
    is_unstable_agent: z.boolean().optional().describe("Always runs as a monitored background task."),
  }),
);

export const agentSchema = z.lazy(() =>
  z.strictObject({
    ...built(preset).shape,
    category: text("Takes its model and settings from this category. The agent's own fields win."),
    skills: z
      .union([z.array(z.string()), z.string()])
      .optional()
      .describe("Skills whose text joins the prompt."),
    prompt: text("Replaces the system prompt. `file://path` reads a file."),
    mode: z
      .enum(["primary", "subagent", "sub", "all"])
      .optional()
      .describe("Selectable by you, delegable (`sub` is `subagent`), or both. A new agent is `all`."),
    color: z
      .union([z.string().regex(/^#[0-9a-fA-F]{6}$/), z.enum(Object.keys(COLOURS))])
      .optional()
      .meta({ title: "#RRGGBB or a colour's name", description: "Its colour in the interface." }),
    maxSteps: z.int().min(1).optional().describe("Model steps for each message. The last has no tools."),
    steps: z.int().min(1).optional().describe("Another name for `maxSteps`."),
    permission: permissionMap.optional().describe(`${PERMISSION_HELP} Overrides the global setting.`),
    permissions: permissionList.optional().describe(PERMISSIONS_HELP),
  }),
);
