import { type Action, actionKey, type Call, type FileChange, type Question, type ToolResult } from "./call.ts";
import { errorMessage } from "./error-message.ts";
import type { Hooks } from "./harness.ts";
import type { Session } from "./session.ts";
import type { Files, HostAccess, Tool, ToolContext } from "./tool.ts";
import { wellFormed } from "./well-formed.ts";

export type ToolHooks = Pick<Hooks, "rewriteCall" | "beforeTool" | "afterTool">;

const changesFile = (action: Action): boolean => action.kind === "edit" || action.kind === "write";

/** One call of an omo tool, under the same guards as the host's own tools. */
export async function runTool(
  tool: Tool,
  rawInput: unknown,
  session: Session,
  access: HostAccess & { files: Files },
  hooks: ToolHooks,
): Promise<ToolResult> {
  const call: Call = { id: access.callId, tool: tool.name, like: tool.like, input: rawInput, actions: [] };
  /** Changes that the arguments did not show, such as the other files of a rename. */
  const laterChanges: Action[] = [];

  async function guard(actions: readonly Action[], change?: FileChange): Promise<Question | undefined> {
    const verdict = await hooks.beforeTool({ ...call, actions, ...(change && { change }) }, session);
    if (verdict && "deny" in verdict) throw new Error(verdict.deny);
    return verdict;
  }

  function take(input: unknown): void {
    call.input = input;
    call.actions = tool.actions?.(input, session) ?? [];
  }

  async function run(): Promise<ToolResult> {
    take(tool.repair?.(rawInput) ?? rawInput);
    const rewritten = await hooks.rewriteCall({ ...call }, session);
    if (rewritten) take(rewritten);
    const declared = new Set(call.actions.map(actionKey));
    let question = await guard(call.actions);
    // A change is put to the user later, by the tool, when there is a diff to show.
    if (!call.actions.some(changesFile)) {
      if (question || call.actions.length > 0) await access.permit(call.actions, { question });
      question = undefined;
    }
    const permit: ToolContext["permit"] = async (actions, change) => {
      const unjudged = actions.filter((action) => !declared.has(actionKey(action)));
      const asked = unjudged.length > 0 ? await guard(unjudged, change) : undefined;
      await access.permit(actions, { change, question: asked ?? (actions.some(changesFile) ? question : undefined) });
      laterChanges.push(...unjudged.filter(changesFile));
    };
    return tool.run(call.input, { ...access, session, permit });
  }

  const result = await run().catch((error): ToolResult => ({ text: errorMessage(error), failed: true }));
  const actions = [...call.actions, ...laterChanges];
  const { text = result.text, note } = await hooks.afterTool({ ...call, actions, result }, session);
  return { text: wellFormed(note ? `${text}\n\n${note}` : text), failed: result.failed, change: result.change };
}
