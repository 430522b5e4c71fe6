import type { Action, Call, FileChange, HostAccess, Question, Rule, Tool, ToolResult } from "@omo/core";
import { hostRules, type Site } from "./bridge.ts";
import { commonName, hostName, timeoutOf } from "./calls.ts";
import type { Conversation, Permission } from "./link.ts";
import { permissionsFor } from "./permissions.ts";
import { quotesOf } from "./quotes.ts";
import { hides, ruleFor } from "./rules.ts";

/** What the host lends to one call of an omo tool. */
export interface Lent extends Pick<HostAccess, "callId" | "signal" | "afterEdit"> {
  permit(request: Permission): Promise<void>;
  /** Applies the host's rules to the requests, and sees that the user is asked even where they allow. */
  permitAsking(
    requests: Permission[],
    question: Question,
    actions: readonly Action[],
    change?: FileChange,
  ): Promise<void>;
}

export const omoTool = ({ harness }: Site, name: string): Tool | undefined =>
  harness.tools.find((tool) => tool.name === name);

/** The host's permission that covers one of omo's tools. */
export function permissionOf({ link }: Site, { name, like }: Tool): string {
  return like === "write" || like === "patch" ? "edit" : hostName(link.dialect, like ?? name);
}

/** Whether a tool, by the host's name for it, goes into a session's requests. */
export async function toolFilter(site: Site, conversation: Conversation): Promise<(name: string) => boolean> {
  const { harness, link } = site;
  const { session } = conversation;
  const rules = await hostRules(link, conversation);
  const offered = (tool: Tool): boolean => harness.offers({ tool: tool.name, like: tool.like }, session);
  const barred = (tool: Tool): boolean => hides(rules, tool.name) || hides(rules, permissionOf(site, tool));
  return (name) => {
    const ours = omoTool(site, name);
    if (ours) return offered(ours) && !barred(ours);
    const tool = commonName(link.dialect, name);
    // When the host's rules take away omo's replacement, the host's own tool stays.
    const standsIn = (other: Tool): boolean => !!other.replaces?.includes(tool) && barred(other) && offered(other);
    return harness.offers({ tool }, session) || harness.tools.some(standsIn);
  };
}

function toolStarted({ harness }: Site, { calls, session }: Conversation, call: Call): void {
  calls.add(call.id);
  harness.emit({ type: "tool-start", id: call.id, tool: call.tool, timeoutMs: timeoutOf(call) }, session);
}

export function toolEnded({ harness }: Site, { calls, session }: Conversation, id: string): void {
  if (calls.delete(id)) harness.emit({ type: "tool-end", id }, session);
}

/** Throws omo's denial of a host tool's call, or returns its question. */
export async function guardHostCall(site: Site, conversation: Conversation, call: Call): Promise<Question | undefined> {
  const verdict = await site.harness.beforeTool(call, conversation.session);
  if (verdict && "deny" in verdict) throw new Error(verdict.deny);
  toolStarted(site, conversation, call);
  return verdict;
}

/** What the features make of a host tool's result, or undefined when they leave it alone. */
export async function reviseHostResult(
  site: Site,
  conversation: Conversation,
  call: Call,
  result: ToolResult,
): Promise<string | undefined> {
  toolEnded(site, conversation, call.id);
  const quotes = result.failed ? undefined : quotesOf(call, result.text);
  const { text, note } = await site.harness.afterTool({ ...call, result: { ...result, quotes } }, conversation.session);
  return note ? `${text ?? result.text}\n\n${note}` : text;
}

/** A rule for every tool asks about this one too, unless its actions are put to the user anyway. */
function needsPermission(tool: Tool, rules: readonly Rule[]): boolean {
  const rule = ruleFor(rules, tool.name, "*");
  return rule !== undefined && rule.effect !== "allow" && (rule.permission !== "*" || !tool.like);
}

/** Runs one of omo's tools under the host's rules. A failure is thrown, which is how both hosts show one. */
export async function runOmoTool(
  site: Site,
  conversation: Conversation,
  tool: Tool,
  input: unknown,
  { permit, permitAsking, ...lent }: Lent,
): Promise<ToolResult> {
  const { harness, link } = site;
  if (needsPermission(tool, await hostRules(link, conversation))) {
    await permit({ permission: tool.name, patterns: ["*"], always: ["*"] });
  }
  let refusal: unknown;
  const access: HostAccess = {
    ...lent,
    async permit(actions, { change, question }): Promise<void> {
      const requests = actions.flatMap((action) => permissionsFor(link, action, change));
      try {
        if (question) await permitAsking(requests, question, actions, change);
        else for (const request of requests) await permit(request);
      } catch (error) {
        refusal = error;
        throw error;
      }
    },
  };
  toolStarted(site, conversation, { id: lent.callId, tool: tool.name, input, actions: [] });
  const result = await harness.runTool(tool.name, input, conversation.session, access);
  toolEnded(site, conversation, lent.callId);
  if (!result.failed) return result;
  // The host knows a user's refusal by its class, and then ends the turn.
  throw refusal instanceof Error
    ? Object.defineProperty(refusal, "message", { value: result.text })
    : new Error(result.text);
}
