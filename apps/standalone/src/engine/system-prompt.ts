import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Binding } from "./binding.ts";

const BARE_PROMPT = "You are a coding agent. Use your tools to do what the user asks, and reply briefly.";

/** The agent's prompt, omo's instructions, AGENTS.md and the folder: nothing that changes from step to step. */
export function connectSystemPrompt(pi: ExtensionAPI, { harness, session }: Binding): void {
  pi.on("before_agent_start", async (event) => {
    const options = event.systemPromptOptions;
    const { team } = harness;
    const prompt = team.find(session().agent)?.prompt ?? team.find("build")?.prompt ?? BARE_PROMPT;
    options.customPrompt = [prompt, await harness.instructions(session())].filter(Boolean).join("\n\n");
    options.sections.platform = process.platform;
    options.model = undefined;
    options.forceSystemPrompt = undefined;
    // Returned whole, or pi would send another agent's prompt as an amendment to the first one's.
    return { systemPrompt: event.systemPrompt };
  });
}
