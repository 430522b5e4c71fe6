import { constants } from "node:os";
import { killTrackedDetachedChildren } from "@earendil-works/pi-coding-agent/utils/shell.js";
import { type Ending, errorMessage, isOpenTodo, type Usage } from "@omo/core";
import { callSummary } from "../call-summary.ts";
import { applyFlags, openHistory, startEngine } from "../engine/start.ts";
import { openUserConversation, type UserConversation } from "../engine/user-conversation.ts";
import { openWorkspace, type Workspace } from "../engine/workspace.ts";
import { enterDirectory, type SessionFlags } from "../flags.ts";
import { printable } from "../printable.ts";
import { pipedInput } from "./piped-input.ts";
import { unattendedUser } from "./unattended-user.ts";

export interface RunFlags extends SessionFlags {
  /** 0 for no limit. */
  timeoutMs: number;
  json: boolean;
  yes: boolean;
}

/** What `--json` prints. */
interface Report {
  status: "completed" | "incomplete" | "error" | "timeout" | "interrupted";
  result?: string;
  error?: string;
  sessionId?: string;
  agent?: string;
  model?: string;
  usage?: Usage;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
type Stop = (typeof SIGNALS)[number] | "timeout";

const exitCodeOf = (signal: (typeof SIGNALS)[number]): number => 128 + constants.signals[signal];

/** Fires with a `Stop` as its reason. A second signal ends the process at once. */
function watchForStop(timeoutMs: number): AbortSignal {
  const controller = new AbortController();
  if (timeoutMs) setTimeout(() => controller.abort("timeout"), timeoutMs);
  for (const name of SIGNALS) {
    process.on(name, () => (controller.signal.aborted ? process.exit(exitCodeOf(name)) : controller.abort(name)));
  }
  process.on("exit", killTrackedDetachedChildren);
  return controller.signal;
}

/** Takes turns until neither a feature nor a child has more for the agent. */
async function work(
  { harness }: Workspace,
  conversation: UserConversation,
  message: string,
  signal: AbortSignal,
): Promise<Ending> {
  const plan = await conversation.plan(message, signal);
  await conversation.adopt(message, plan);
  if ("notice" in plan) {
    if (plan.failed) throw new Error(plan.notice);
    return { why: "done", reply: plan.notice };
  }
  let ending = await conversation.turn(() => conversation.pi.prompt(plan.text), signal);
  for (;;) {
    const next = await harness.onStop(ending, conversation.session(), { hold: true, signal });
    if (next === undefined) return signal.aborted ? { why: "aborted" } : ending;
    ending = await conversation.turn(() => conversation.carryOn(next), signal);
  }
}

function outcomeOf(ending: Ending, conversation: UserConversation): Report {
  if (ending.why === "aborted") return { status: "interrupted", error: "Interrupted." };
  if (ending.why === "error")
    return { status: "error", error: `${conversation.session().model}: ${ending.error.message}` };
  const { readOnly, onlyWrites } = conversation.agent().limits;
  const open = conversation.todos().filter(isOpenTodo);
  // A planner's todos are its result.
  if (open.length === 0 || readOnly || onlyWrites) return { status: "completed", result: ending.reply };
  const error = `The agent stopped with todos open:\n${open.map(({ content }) => `- ${content}`).join("\n")}`;
  return { status: "incomplete", result: ending.reply, error };
}

async function attempt(flags: RunFlags, signal: AbortSignal): Promise<Report> {
  enterDirectory(flags);
  const stopped = new Promise<never>((_, reject) => signal.addEventListener("abort", reject));
  const reading = Promise.all([startEngine(), pipedInput({ optional: flags.message !== "" })]);
  const [{ models }, piped] = await Promise.race([reading, stopped]);
  const message = [flags.message, piped].filter(Boolean).join("\n\n");
  if (!message.trim()) throw new Error('Give a message, as in omo run "fix the failing test", or pipe one in.');

  let failed = false;
  const user = unattendedUser(flags.yes, () => {
    failed = true;
  });
  const workspace = await openWorkspace(process.cwd(), models, user);
  try {
    const conversation = await openUserConversation(workspace, {
      history: openHistory(flags),
      defaultAgent: flags.agent ?? workspace.harness.loaded.config.default_run_agent,
    });
    const { pi, services } = conversation;
    for (const { message } of services.diagnostics) user.notify(message);
    await pi.bindExtensions({ onError: workspace.reportExtensionError });
    applyFlags(conversation, models, flags);
    pi.subscribe((event) => {
      if (event.type === "tool_execution_start") user.notify(`> ${event.toolName} ${callSummary(event.args)}`);
      if (event.type === "auto_retry_start")
        user.notify(`Retrying in ${event.delayMs / 1000} s: ${event.errorMessage}`);
    });
    const ending = await work(workspace, conversation, message, signal);
    const { id: sessionId, agent, model } = conversation.session();
    await conversation.close();
    const outcome = outcomeOf(ending, conversation);
    if (failed && outcome.status === "completed") outcome.status = "incomplete";
    return { ...outcome, sessionId, agent, model, usage: workspace.spent };
  } finally {
    await workspace.close();
  }
}

/** `omo run`: the answer goes to stdout and all else to stderr. Returns the exit code. */
export async function run(flags: RunFlags): Promise<number> {
  const signal = watchForStop(flags.timeoutMs);
  const report = await attempt(flags, signal).catch(
    (error): Report => ({ status: "error", error: errorMessage(error) }),
  );
  const stop: Stop | undefined = report.status === "completed" ? undefined : signal.reason;
  if (stop === "timeout") Object.assign(report, { status: stop, error: `Timed out after ${flags.timeoutMs} ms.` });
  else if (stop) Object.assign(report, { status: "interrupted", error: "Interrupted." });

  const success = report.status === "completed";
  if (flags.json) console.log(JSON.stringify({ success, ...report, durationMs: Math.round(performance.now()) }));
  else if (report.result) console.log(process.stdout.isTTY ? printable(report.result) : report.result);
  if (report.error) console.error(printable(report.error));
  if (stop && stop !== "timeout") return exitCodeOf(stop);
  return success ? 0 : 1;
}
