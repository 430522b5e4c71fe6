import type { ToolName, ToolResult } from "./call.ts";
import { errorMessage } from "./error-message.ts";
import type { Feature } from "./feature.ts";
import { createGateway, describeTool, GATEWAY, type RareTools } from "./gateway.ts";
import type { Hooks } from "./harness.ts";
import { runTool, type ToolHooks } from "./run-tool.ts";
import type { Session } from "./session.ts";
import { type Files, INVALID_ARGUMENTS, type Tool } from "./tool.ts";

export interface Toolbox extends Pick<Hooks, "tools" | "offers" | "runTool"> {
  instructions(session: Session): string | undefined;
}

const asRare = (tool: Tool): RareTools => ({ names: [{ tool: tool.name, like: tool.like }], load: async () => [tool] });

/** The features' tools, with the rare ones behind the gateway. Guards and hooks see only the inner call. */
export function createToolbox(
  features: readonly Feature[],
  hooks: ToolHooks & Pick<Hooks, "offers">,
  files: Files,
  seldomUsed: readonly string[] = [],
): Toolbox {
  const all = features.flatMap((feature) => feature.tools ?? []);
  const direct = all.filter(({ name }) => !seldomUsed.includes(name));
  const groups = [
    ...features.flatMap((feature) => feature.rareTools ?? []),
    ...all.filter((tool) => !direct.includes(tool)).map(asRare),
  ];
  const served = features.flatMap((feature) => feature.servedTools ?? []);
  const gateway = createGateway(groups, served, hooks.offers);
  const named = (name: string): Tool | undefined => direct.find((tool) => tool.name === name);

  const run: Hooks["runTool"] = async (name, input, session, lent) => {
    const access = { ...lent, files: lent.files ?? files };
    const call = name === GATEWAY ? gateway.unwrap(input) : { name, input };
    const tool = call && (named(call.name) ?? (await gateway.find(call.name, session)));
    if (!call || !tool) {
      if (name !== GATEWAY) return { text: `There is no tool named ${name}.`, failed: true };
      return gateway.tool.run(input, { ...access, session, permit: async () => {} });
    }
    const result = await runTool(tool, call.input, session, access, hooks);
    const lacksSchema = name === GATEWAY && result.failed && result.text.startsWith(INVALID_ARGUMENTS);
    return lacksSchema ? { ...result, text: `${result.text}\n\n${describeTool(tool)}` } : result;
  };

  return {
    tools: groups.length + served.length > 0 ? [...direct, gateway.tool] : direct,
    instructions: gateway.instructions,
    offers: (name: ToolName, session): boolean =>
      name.tool === GATEWAY
        ? groups.some(({ names }) => names.some((rare) => hooks.offers(rare, session))) ||
          served.some((tools) => tools.offered(session))
        : hooks.offers(name, session),
    runTool: (...call): Promise<ToolResult> =>
      run(...call).catch((error) => ({ text: errorMessage(error), failed: true })),
  };
}
