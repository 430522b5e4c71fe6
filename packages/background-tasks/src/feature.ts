import { defineTool, type Feature, type Services, type Session, type Target, type Tool } from "@omo/core";
import type { Delegation } from "./feature/delegation.ts";
import { cancelInput, delegateInput, outputInput, repairer } from "./feature/inputs.ts";
import type { TasksFeatureOptions } from "./feature/options.ts";
import { fileTaskStore } from "./store.ts";

export type { TasksFeatureOptions } from "./feature/options.ts";
export { tasksFolder } from "./store.ts";

const DELEGATE = { tool: "delegate_task", like: "task" };
const DEFAULT_MAX_DEPTH = 3;

const MAX_DESCRIPTION = 400;

/** Agent files often hold pages of examples in their description, which every request would pay for. */
function summary(description: string): string {
  const text = description
    .replace(/(?:Examples?:(?:\s|\\n){0,9})?<example>.*/s, "")
    .replace(/\s+/g, " ")
    .trim();
  return text.length > MAX_DESCRIPTION ? `${text.slice(0, MAX_DESCRIPTION)}…` : text;
}

function roster(title: string, targets: readonly Target[]): string[] {
  const lines = targets.map(({ name, description }) => `- ${name}${description && `: ${summary(description)}`}`);
  return lines.length > 0 ? [title, ...lines] : [];
}

/** `delegate_task`, `background_output` and `background_cancel`. The machinery behind them loads on first use. */
export function tasksFeature(options: TasksFeatureOptions, services: Services): Feature {
  const { team, maxDepth = DEFAULT_MAX_DEPTH, retryHints = true } = options;
  const store = fileTaskStore(options.folder, (message) => services.host.notify(message, "warning"));
  const greeted = new Set<string>();
  const rosters = new WeakMap<object, string>();
  let loading: Promise<Delegation> | undefined;
  let delegation: Delegation | undefined;

  function load(): Promise<Delegation> {
    loading ??= import("./feature/delegation.ts").then(({ createDelegation }) => {
      delegation = createDelegation(options, store, services);
      return delegation;
    });
    return loading;
  }

  function hint(session: Session): string {
    const { agents, categories } = team.targets(session);
    const example = agents[0] ? { subagent_type: agents[0].name } : { category: categories[0]?.name };
    return `Nothing was started. Call it again with a prompt and one listed target, as in ${JSON.stringify({ ...example, prompt: "…" })}.`;
  }

  const tools: Tool[] = [
    defineTool({
      name: DELEGATE.tool,
      like: DELEGATE.like,
      replaces: ["task"],
      description:
        "Give work to a child agent: set subagent_type or category. Returns its answer; in the background, the answer arrives later as a message.",
      input: delegateInput,
      repair: repairer(delegateInput, { task_id: "session_id", agent: "subagent_type" }),
      run: async (input, context) => (await load()).delegate(input, context),
    }),
    defineTool({
      name: "background_output",
      description: "A task's state or result. block waits for it.",
      readOnly: true,
      input: outputInput,
      repair: repairer(outputInput, { taskId: "task_id" }),
      run: async (input, context) => (await load()).output(input, context),
    }),
    defineTool({
      name: "background_cancel",
      description: "Stop one of your tasks, or all.",
      input: cancelInput,
      repair: repairer(cancelInput, { task_id: "taskId" }),
      run: async (input, context) => (await load()).cancel(input, context),
    }),
  ];

  return {
    name: "background-tasks",
    tools: services.spawn ? tools : [],
    instructions(session): string | undefined {
      if (!services.spawn || !services.offers(DELEGATE, session)) return undefined;
      const targets = team.targets(session);
      const text =
        rosters.get(targets) ??
        [
          ...roster("delegate_task subagent_type:", targets.agents),
          ...roster("delegate_task category (can edit):", targets.categories),
        ].join("\n");
      rosters.set(targets, text);
      return text;
    },
    hidesTool({ tool }, session): boolean {
      if (tool === "background_output" || tool === "background_cancel") return !services.offers(DELEGATE, session);
      if (tool !== DELEGATE.tool && tool !== DELEGATE.like) return false;
      return session.ancestors.length >= maxDepth || !team.canDelegate(session);
    },
    async onPrompt(_text, session): Promise<undefined> {
      if (greeted.has(session.id)) return;
      greeted.add(session.id);
      if (store.list(session.id).some(({ delivered }) => !delivered)) await (await load()).recover(session);
    },
    async onCompact(_trigger, session): Promise<{ keep: string } | undefined> {
      return loading || store.list(session.id).length > 0 ? (await load()).worthKeeping(session) : undefined;
    },
    beforeRequest: (session) => delegation?.beforeRequest(session),
    beforeTool: (call, session) => delegation?.guard(call, session),
    afterTool({ id, tool, input, result }, session): { note: string } | undefined {
      if (tool === "task" && !options.allowEmpty && !result.failed && !result.text.trim()) {
        return { note: "The child ended without an answer, so do not count its work as done." };
      }
      if (tool !== DELEGATE.tool || !result.failed) return undefined;
      const isBad = delegation?.wasRefused(id) || !delegateInput.safeParse(input).success;
      return isBad && retryHints ? { note: hint(session) } : undefined;
    },
    onEvent(event, session): void {
      if (event.type === "closed") greeted.delete(session.id);
      delegation?.onEvent(event, session);
    },
    onStop: async (ending, session) => (await loading)?.onStop(ending, session),
    dispose: async () => (await loading)?.dispose(),
  };
}
