import type { Call, HostAccess, Question, Tool, ToolResult } from "@omo/core";
import { hostRules, type Site } from "./bridge.ts";
import { commonName, hostCall, timeoutOf } from "./calls.ts";
import type { Conversation, Lent } from "./link.ts";
import { accessFor } from "./permissions.ts";
import { quotesOf } from "./quotes.ts";
import { toolPermissions } from "./tool-rules.ts";

export const omoTool = ({ harness }: Site, name: string): Tool | undefined =>
  harness.tools.find((tool) => tool.name === name);

/** Whether a tool, by the host's name for it, goes into a session's requests. */
export function isOffered(site: Site, { session }: Conversation, name: string): boolean {
  const ours = omoTool(site, name);
  return site.harness.offers(
    ours ? { tool: name, like: ours.like } : { tool: commonName(site.link.dialect, name) },
    session,
  );
}

/** For a command of the host's shell tool. */
export async function shellEnv({ harness }: Site): Promise<object> {
  // A failure here, as after an upgrade under a running host, would fail every command.
  const mark = await import("./shells.ts").then(({ watchShells }) => watchShells()).catch(() => ({}));
  return { ...harness.shellEnv, ...mark };
}

function toolStarted({ harness }: Site, { calls, session }: Conversation, call: Call): void {
  calls.add(call.id);
  harness.emit({ type: "tool-start", id: call.id, tool: call.tool, timeoutMs: timeoutOf(call) }, session);
}

export function toolEnded({ harness }: Site, { calls, session }: Conversation, id: string): void {
  if (calls.delete(id)) harness.emit({ type: "tool-end", id }, session);
}

/** Throws omo's denial of a host tool's call, or returns the call to make and omo's question about it. */
export async function guardHostCall(
  site: Site,
  conversation: Conversation,
  { id, name, input }: { id: string; name: string; input: unknown },
): Promise<{ call: Call; question?: Question }> {
  const { harness, link } = site;
  const { session } = conversation;
  const asked = hostCall(link.dialect, id, name, input, session.cwd);
  const rewritten = await harness.rewriteCall(asked, session);
  const call = rewritten ? hostCall(link.dialect, id, name, rewritten, session.cwd) : asked;
  const verdict = await harness.beforeTool(call, session);
  if (verdict && "deny" in verdict) throw new Error(verdict.deny);
  toolStarted(site, conversation, call);
  return { call, question: verdict };
}

/** What the features make of a host tool's result, or undefined when they leave it alone. */
export async function reviseHostResult(
  site: Site,
  conversation: Conversation,
  call: Call,
  result: ToolResult,
): Promise<string | undefined> {
  toolEnded(site, conversation, call.id);
  let quotes: ToolResult["quotes"];
  const quoting = {
    ...result,
    // With default settings, no feature asks for those of a read.
    get quotes(): ToolResult["quotes"] {
      quotes ??= result.failed ? undefined : quotesOf(call, result.text);
      return quotes;
    },
  };
  const { text, note } = await site.harness.afterTool({ ...call, result: quoting }, conversation.session);
  return note ? `${text ?? result.text}\n\n${note}` : text;
}

/** Runs one of omo's tools under the host's rules. A failure is thrown, which is how both hosts show one. */
export async function runOmoTool(
  site: Site,
  conversation: Conversation,
  { id, tool, input }: { id: string; tool: Tool; input: unknown },
  lent: Lent,
): Promise<ToolResult> {
  const { harness, link } = site;
  for (const request of toolPermissions(await hostRules(link, conversation), tool, input)) await lent.permit(request);
  let refusal: unknown;
  const access = accessFor(link, id, lent);
  const permit: HostAccess["permit"] = (...request) =>
    access.permit(...request).catch((error) => {
      refusal = error;
      throw error;
    });
  toolStarted(site, conversation, { id, tool: tool.name, input, actions: [] });
  const result = await harness.runTool(tool.name, input, conversation.session, { ...access, permit });
  toolEnded(site, conversation, id);
  if (!result.failed) return result;
  // The host knows a user's refusal by its class, and then ends the turn.
  throw refusal instanceof Error
    ? Object.defineProperty(refusal, "message", { value: result.text })
    : new Error(result.text);
}
