import { isMainThread } from "node:worker_threads";

/** How OpenCode 1 was started. Its TUI runs plugins in a worker; `run` ends as soon as its session is idle. */
export type Mode = "tui" | "run" | "server";

export function currentMode(): Mode {
  if (!isMainThread) return "tui";
  const args = process.argv.slice(2);
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.some((flag) => ["--mini", "--interactive", "-i"].includes(flag))) return "tui";
  return flags.find((word) => ["run", "serve", "web", "acp"].includes(word)) === "run" ? "run" : "server";
}
