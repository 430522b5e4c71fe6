import { contentText } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { errorMessage, type FileChange, type Harness, type Session, type Todo, type Tool } from "@omo/core";
import type { Binding } from "./binding.ts";
import { callOf, PI_TOOLS, previewOf, quotesOf, refuseLossyEdit } from "./pi-tools.ts";

/** Stored with the result of an omo tool, for the TUI. */
export interface ToolDetails {
  change?: FileChange;
  todos?: readonly Todo[];
}

function definitionOf(tool: Tool, { harness, consent, session }: Binding): ToolDefinition {
  return {
    name: tool.name,
    label: tool.name,
    description: tool.description,
    parameters: tool.parameters,
    prepareArguments: tool.repair,
    async execute(callId, input, signal = new AbortController().signal): ReturnType<ToolDefinition["execute"]> {
      const access = consent.access(session(), callId, signal);
      const { text, failed, change } = await harness.runTool(tool.name, input, session(), access);
      const todos = tool.name === "todowrite" && !failed ? (input as ToolDetails).todos : undefined;
      return { content: [{ type: "text", text }], details: { change, todos } satisfies ToolDetails, isError: failed };
    },
  };
}

/** pi runs a tool with the very object that it showed to the guards. */
function overwrite(input: object, replacement: object): void {
  const fields = { ...replacement };
  for (const key of Object.keys(input)) Reflect.deleteProperty(input, key);
  Object.assign(input, fields);
}

export function isOffered(harness: Pick<Harness, "offers" | "tools">, name: string, session: Session): boolean {
  // The shell lists folders well enough.
  if (name === "ls" && isOffered(harness, "bash", session)) return false;
  const like = harness.tools.find((tool) => tool.name === name)?.like;
  return harness.offers({ tool: PI_TOOLS[name] ?? name, like }, session);
}

/** Adds omo's tools to a session, and puts pi's, and those of the user's extensions, under omo's guards. */
export function connectTools(pi: ExtensionAPI, binding: Binding): void {
  const { harness, consent, session } = binding;
  const ours = new Map(harness.tools.map((tool) => [tool.name, tool]));
  for (const tool of ours.values()) pi.registerTool(definitionOf(tool, binding));

  pi.on("before_agent_start", () => {
    const usable = pi
      .getAllTools()
      .filter(({ name, exposure, sourceInfo }) =>
        sourceInfo.source === "builtin" ? name in PI_TOOLS : exposure === "direct",
      );
    pi.setActiveTools(usable.map(({ name }) => name).filter((name) => isOffered(harness, name, session())));
  });

  pi.on("tool_call", async (event, { signal = new AbortController().signal }) => {
    if (ours.has(event.toolName)) return undefined;
    try {
      const rewritten = await harness.rewriteCall(callOf(event, session().cwd), session());
      if (rewritten) overwrite(event.input, rewritten);
      const call = callOf(event, session().cwd);
      const verdict = await harness.beforeTool(call, session());
      if (verdict && "deny" in verdict) return { block: true, reason: verdict.deny };
      await refuseLossyEdit(call);
      if (verdict)
        await consent.require({ session: session(), question: verdict, change: await previewOf(call) }, signal);
      return undefined;
    } catch (error) {
      return { block: true, reason: errorMessage(error) };
    }
  });

  pi.on("tool_result", async (event) => {
    if (ours.has(event.toolName)) return undefined;
    const call = callOf(event, session().cwd);
    const shown = contentText(event.content);
    const diff = (event.details as { patch?: string } | undefined)?.patch;
    const [action] = call.actions;
    const change = diff && action?.kind === "edit" ? { path: action.path, diff } : undefined;
    const result = { text: shown, failed: event.isError, quotes: quotesOf(call, event, shown), change };
    const { text, note } = await harness.afterTool({ ...call, result }, session());
    if (text === undefined && note === undefined) return undefined;
    const images = event.content.filter((part) => part.type === "image");
    return { content: [{ type: "text", text: [text ?? shown, note].filter(Boolean).join("\n\n") }, ...images] };
  });
}
