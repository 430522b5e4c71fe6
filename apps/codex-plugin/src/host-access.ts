import type { Action, HostAccess, Question } from "@omo/core";
import { confine } from "./sandbox/confine.ts";
import type { SandboxedFiles } from "./sandbox/files.ts";
import { required, type Sandbox } from "./sandbox/state.ts";
import { settingsOf, type Thread } from "./threads.ts";

export const unasked = ({ ask }: Question): string =>
  `${ask}\nThis needs the user's approval, which omo cannot ask for in Codex, so it was refused.`;

async function refusal(action: Action, thread: Thread): Promise<string | undefined> {
  const sandbox = required(thread.sandbox);
  const { profile } = sandbox;
  if (action.kind === "edit" || action.kind === "write" || action.kind === "shell") {
    const forbidden =
      action.kind === "shell" && (await (await import("./sandbox/rules.ts")).ruleAgainst(action, sandbox));
    if (forbidden) return forbidden;
    if ((await settingsOf(thread)).approvalPolicy !== "untrusted") return undefined;
    const own = action.kind === "shell" ? "Codex's shell" : "apply_patch";
    return `Codex's approval policy wants the user to approve this. Use ${own}, which asks them.`;
  }
  if (action.kind === "read" || profile.type === "disabled") return undefined;
  // A search or a fetch runs outside the sandbox, so the sandbox has to allow it everywhere.
  const entries = profile.file_system?.entries ?? [];
  const readsAll =
    entries.some(({ path }) => path.type === "special" && path.value.kind === "root") &&
    entries.every(({ access }) => access !== "deny");
  if (action.kind === "search" && readsAll) return undefined;
  if (action.kind === "fetch" && profile.network === "enabled") return undefined;
  return "This would run outside Codex's sandbox. Use Codex's shell instead.";
}

/** What one call of an omo tool may do in a thread. It stays usable after the call, for background work. */
export function hostAccess(
  thread: Thread,
  files: SandboxedFiles,
  call: Pick<HostAccess, "callId" | "signal">,
): HostAccess {
  const sandbox = (): Sandbox => required(thread.sandbox);
  return {
    ...call,
    files: files.of(sandbox),
    confine: (argv) => confine(sandbox(), argv),
    // Codex asks before an MCP tool that is not read-only, unless access is full, and omo cannot ask.
    whyNotOutside: () =>
      sandbox().profile.type === "disabled"
        ? undefined
        : "It would act outside Codex's sandbox, and omo cannot ask the user there. They can add the server with `codex mcp add`, so that Codex asks, or give full access.",
    async permit(actions, { question }): Promise<void> {
      if (question) throw new Error(unasked(question));
      for (const action of actions) {
        const reason = await refusal(action, thread);
        if (reason) throw new Error(reason);
      }
    },
  };
}
