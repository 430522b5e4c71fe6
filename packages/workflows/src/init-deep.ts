import type { Command, PromptPlan } from "@omo/core";
import { fill } from "./fill.ts";
import { takeFlags, wholeNumber } from "./flags.ts";
import prompt from "./prompts/init-deep.md";

const DEFAULT_DEPTH = 3;
const MOST_DEPTH = 20;
const UPDATE = "Where an AGENTS.md exists, update it: keep what is still true, above all the rules that people wrote.";
const REPLACE =
  "Where an AGENTS.md exists, read it, then write it anew. List in your reply the rules that you dropped.";

export const initDeep: Command = {
  name: "init-deep",
  description: "Write AGENTS.md for the project and for its complex folders",
  argumentHint: "[--create-new] [--max-depth=N]",
  source: "built-in",
  run(args): PromptPlan {
    const { text, flags } = takeFlags(args, { "create-new": "switch", "max-depth": "value" });
    const depth = flags["max-depth"] ? wholeNumber("max-depth", flags["max-depth"], MOST_DEPTH) : DEFAULT_DEPTH;
    const existing = flags["create-new"] === undefined ? UPDATE : REPLACE;
    return { text: fill(prompt, { depth, existing, wishes: text || undefined }) };
  },
};
