import { isMainThread } from "node:worker_threads";

/** How OpenCode 1 was started. Its TUI runs plugins in a worker; `run` ends as soon as its session is idle. */
export type Mode = "tui" | "run" | "server";

function words(): string[] {
  const args = process.argv.slice(2);
  return args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
}

export const hasFlag = (...flags: string[]): boolean =>
  words().some((word) => flags.includes(word.replace(/=(?!false).*/s, "")));

export function currentMode(): Mode {
  if (!isMainThread || hasFlag("--mini", "--interactive", "-i")) return "tui";
  return words().find((word) => ["run", "serve", "web", "acp"].includes(word)) === "run" ? "run" : "server";
}
