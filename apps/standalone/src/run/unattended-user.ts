import type { User } from "../engine/user.ts";
import { oneLine, printable } from "../printable.ts";

/** Nobody is there: progress goes to stderr, and `yes` settles every question about permission. */
export function unattendedUser(yes: boolean, failRun: () => void): User {
  const states = new Map<string, string>();
  return {
    attended: false,
    failRun,
    notify: (message) => console.error(printable(message)),
    showTask({ id, agent, status, model }): void {
      if (states.get(id) !== status) console.error(`  ${id} ${agent} ${status}${model ? ` (${model})` : ""}`);
      states.set(id, status);
    },
    async approve({ question }): ReturnType<User["approve"]> {
      if (yes) return "once";
      console.error(`  Denied, as nobody is here to ask (--yes approves): ${oneLine(question.ask)}`);
      return { refusal: `Denied: this needs the user's permission, and nobody is there to give it. ${question.ask}` };
    },
  };
}
