import type { Command, PromptPlan, Team } from "@omo/core";

export function agentCommand(team: Team): Command {
  return {
    name: "agent",
    description: "Switch to another agent and keep the conversation",
    argumentHint: "<name> [message]",
    source: "built-in",
    run(args, session): PromptPlan {
      const [name = ""] = args.split(/\s/, 1);
      if (!name) {
        const names = team.agents.filter(({ mode }) => mode !== "subagent").map((agent) => agent.name);
        return { notice: `The agent is ${session.agent}. Choose from: ${names.join(", ")}.` };
      }
      const agent = team.lead(name).name;
      const text = args.slice(name.length).trim();
      return text ? { agent, text } : { agent, notice: `Switched to ${agent}.` };
    },
  };
}
