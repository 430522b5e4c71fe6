import { relative } from "node:path";
import type { Action, HostAccess, Question } from "@omo/core";
import type { Approvals } from "./approvals.ts";
import { confine } from "./sandbox/confine.ts";
import type { SandboxedFiles } from "./sandbox/files.ts";
import { required, type Sandbox } from "./sandbox/state.ts";
import { settingsOf, type Thread } from "./threads.ts";

/** What Codex would ask, were the action one of its own tools'. Throws what it would refuse. */
async function codexAsks(action: Action, thread: Thread): Promise<Question | undefined> {
  const sandbox = required(thread.sandbox);
  const { profile } = sandbox;
  const isUntrusted = (): boolean => settingsOf(thread).approvalPolicy === "untrusted";
  if (action.kind === "shell") {
    const ruled = await (await import("./sandbox/rules.ts")).rulesAsk(action, sandbox);
    return ruled || isUntrusted() ? { ask: `Run \`${action.command}\`?` } : undefined;
  }
  if (action.kind === "edit" || action.kind === "write") {
    const path = relative(thread.session.root, action.path);
    return isUntrusted() ? { ask: `Change ${path}?`, remember: [`edit: ${path}`] } : undefined;
  }
  if (action.kind === "read" || profile.type === "disabled") return undefined;
  // A search or a fetch runs outside the sandbox, so the sandbox has to allow it everywhere.
  const entries = profile.file_system?.entries ?? [];
  const readsAll =
    entries.some(({ path }) => path.type === "special" && path.value.kind === "root") &&
    entries.every(({ access }) => access !== "deny");
  if (action.kind === "search" && readsAll) return undefined;
  if (action.kind === "fetch" && profile.network === "enabled") return undefined;
  throw new Error("This would run outside Codex's sandbox. Use Codex's shell instead.");
}

/** What one call of an omo tool may do in a thread. It stays usable after the call, for background work. */
export function hostAccess(
  thread: Thread,
  { files, approvals }: { files: SandboxedFiles; approvals: Approvals },
  call: Pick<HostAccess, "callId" | "signal">,
): HostAccess {
  const sandbox = (): Sandbox => required(thread.sandbox);
  const isConfined = (): boolean => sandbox().profile.type !== "disabled";

  const permit: HostAccess["permit"] = async (actions, { question, change }) => {
    const questions = [];
    for (const action of actions) questions.push(await codexAsks(action, thread));
    for (const each of [question, ...questions]) {
      const refusal = each && (await approvals.refusal(each, thread, call.signal, change));
      if (refusal) throw new Error(refusal);
    }
  };

  return {
    ...call,
    permit,
    files: files.of(sandbox),
    confine: (argv) => confine(sandbox(), argv),
    // As Codex does for its own servers, unless access is full.
    permitOutside: async (question) => permit([], { question: isConfined() ? question : undefined }),
    whyNotOutside(): string | undefined {
      const why = isConfined() && approvals.whyNot(thread);
      return why ? `It would act outside Codex's sandbox, which needs the user's approval, but ${why}.` : undefined;
    },
  };
}
