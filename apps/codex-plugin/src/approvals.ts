import type { FileChange, Hooks, Question } from "@omo/core";
import type { Answer, Dialogs } from "@omo/harness/dialogs";
import { changeLines } from "./change-notice.ts";
import type { McpServer } from "./mcp.ts";
import { settingsOf, type Thread, type Threads } from "./threads.ts";

/** Puts the questions of a conversation and its children to the user, one at a time, in a dialog of Codex's. */
export interface Approvals {
  /** Undefined when the user can be asked. */
  whyNot(thread: Thread): string | undefined;
  /** Returns the reason for the model, unless the user agrees. */
  refusal(question: Question, thread: Thread, signal: AbortSignal, change?: FileChange): Promise<string | undefined>;
}

export interface ApprovalOptions extends Pick<McpServer, "choose">, Pick<Hooks, "emit"> {
  threads: Threads;
  attended(): boolean;
}

const [ONCE, ALWAYS, DENY] = ["Allow once", "Always allow, until this conversation is closed", "Deny"];

/** What fits in a terminal of 80 by 24, beside the choices. */
const [ROWS, COLUMNS] = [10, 72];

/** Codex cuts a dialog's text at the window's height, and shows no sign of that. */
function withEndMarked(text: string): string {
  const rows = text.split("\n").reduce((sum, line) => sum + Math.max(Math.ceil(line.length / COLUMNS), 1), 0);
  if (rows <= ROWS) return text;
  return `This is long. If its last line is not "(end of question)", enlarge the window or deny.\n${text}\n(end of question)`;
}

export function createApprovals({ choose, emit, threads, attended }: ApprovalOptions): Approvals {
  let dialogs: Promise<Dialogs> | undefined;

  function whyNot({ session }: Thread): string | undefined {
    if (!attended()) return "nobody can be asked in `codex exec`";
    const { approvalPolicy: policy } = settingsOf(threads.bySession(session.ancestors[0] ?? session));
    const isOff = policy === "never" || policy?.granular?.mcp_elicitations === false;
    return isOff ? "Codex's approval policy allows no questions" : undefined;
  }

  async function show({ ask, remember = [] }: Question, lines: string[], signal: AbortSignal): Promise<Answer> {
    const reach = remember.length > 0 ? [`"Always" covers ${remember.join(", ")}`] : [];
    const message = withEndMarked([...lines, ...reach].join("\n").replace(/[^\P{Cc}\n]/gu, " "));
    const answer = await choose(message, reach.length > 0 ? [ONCE, ALWAYS, DENY] : [ONCE, DENY], signal);
    if (answer === ALWAYS) return "always";
    return answer === ONCE ? "once" : { refusal: `${ask}\nThe user did not approve this.` };
  }

  return {
    whyNot,
    async refusal(question, thread, signal, change): Promise<string | undefined> {
      const why = whyNot(thread);
      if (why) return `${question.ask}\nThis needs the user's approval, but ${why}, so it was refused.`;
      const { session, kind } = thread;
      const who = {
        user: "",
        native: "A subagent asks: ",
        child: `The child ${session.category ?? session.agent} asks: `,
      }[kind];
      const lines = [`${who}${question.ask}`, ...(change ? changeLines(change) : [])];
      dialogs ??= import("@omo/harness/dialogs").then(({ createDialogs }) => createDialogs(emit));
      return (await dialogs).refusal(question, session, signal, () => show(question, lines, signal));
    },
  };
}
