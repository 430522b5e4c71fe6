import { skillShown, textArgument } from "../bridge/calls.ts";
import type { Part, ToolPart } from "./api.ts";
import type { Client } from "./client.ts";

// The host draws a diff only for a tool named `edit`, and a child's progress only for one named `task`. So omo's calls
// are stored under those names, with the call that the model made in their metadata.

export const DELEGATE = "delegate_task";

interface Made {
  tool: string;
  input: object;
}

export const callMade = ({ tool, state }: ToolPart): Made =>
  (state.metadata?.omoCall as Made | undefined) ?? { tool, input: state.input };

export function savePart(client: Client, part: ToolPart): Promise<void> {
  return client("PATCH", `/session/${part.sessionID}/message/${part.messageID}/part/${part.id}`, part);
}

function drawAs(client: Client, part: ToolPart, tool: string, input: object, more?: object): Promise<void> {
  const metadata = { ...part.state.metadata, ...more, omoCall: callMade(part) };
  return savePart(client, { ...part, tool, state: { ...part.state, input, metadata } });
}

interface Delegation {
  /** As the host last had it. */
  part?: ToolPart;
  prompt?: string;
  child?: { id: string; agent: string };
  /** While it is set, the host cannot store a result that a save would overwrite. */
  held?: boolean;
  saving: Promise<unknown>;
}

/** The calls of `delegate_task` in one session that are still to be drawn, by their ids. */
export type Delegations = Map<string, Delegation>;

function delegationOf(delegations: Delegations, callId: string): Delegation {
  const delegation = delegations.get(callId) ?? { saving: Promise.resolve() };
  delegations.set(callId, delegation);
  return delegation;
}

async function drawTask(client: Client, delegations: Delegations, { part, child, held }: Delegation): Promise<void> {
  if (!part || (part.state.status === "running" && !held)) return;
  const { input } = callMade(part);
  const background = Object(input).run_in_background === true;
  if (part.state.status !== "running" && (child || !background)) delegations.delete(part.callID);
  if (part.tool === "task" && (!child || part.state.metadata?.sessionId === child.id)) return;
  const text = (key: string): string | undefined => textArgument(input, key) || undefined;
  const shown = {
    subagent_type: text("category") ?? text("subagent_type") ?? child?.agent,
    description: text("description") ?? text("prompt")?.trim().split("\n", 1)[0]?.slice(0, 60),
    prompt: text("prompt"),
  };
  await drawAs(client, part, "task", shown, { sessionId: child?.id, background });
}

function redraw(client: Client, delegations: Delegations, delegation: Delegation): void {
  // A call that cannot be drawn still works.
  delegation.saving = delegation.saving.then(() => drawTask(client, delegations, delegation)).catch(String);
}

/** Call with each new state of a part. */
export async function draw(client: Client, delegations: Delegations, part: Part): Promise<void> {
  if (part.type !== "tool" || part.state.status === "pending") return;
  const { omoEdited: filePath, omoCall } = part.state.metadata ?? {};
  if (part.tool === DELEGATE || delegations.has(part.callID)) {
    redraw(client, delegations, Object.assign(delegationOf(delegations, part.callID), { part }));
  } else if (part.state.status === "completed" && !omoCall) {
    const { input } = part.state;
    if (filePath) await drawAs(client, part, "edit", { filePath });
    // Without a name it shows as loading for good.
    else if (part.tool === "skill" && !("name" in input))
      await drawAs(client, part, "skill", { name: skillShown(input) });
  }
}

/** The port does not say which call a child belongs to, but its brief holds that call's prompt. */
export function childStarted(
  client: Client,
  delegations: Delegations,
  child: Delegation["child"],
  brief: string,
): void {
  const [own] = [...delegations.values()]
    .filter((each) => !each.child && each.prompt && brief.includes(each.prompt))
    .sort((a, b) => (b.prompt?.length ?? 0) - (a.prompt?.length ?? 0));
  if (own) redraw(client, delegations, Object.assign(own, { child }));
}

/** Runs a call of `delegate_task`, which may be drawn meanwhile. */
export async function drawnWhile<Result>(
  client: Client,
  delegations: Delegations,
  { id, input }: { id: string; input: unknown },
  run: () => Promise<Result>,
): Promise<Result> {
  const delegation = delegationOf(delegations, id);
  redraw(client, delegations, Object.assign(delegation, { held: true, prompt: textArgument(input, "prompt")?.trim() }));
  try {
    return await run();
  } finally {
    delegation.held = false;
    await delegation.saving;
  }
}
