import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { RealHost } from "./open-host.ts";

export interface TuiOptions {
  args?: readonly string[];
  columns?: number;
  rows?: number;
}

/** A host's interface, in a tmux server of its own. */
export interface Tui {
  screen(): string;
  /** Resolves with the screen once it matches. A string matches anywhere in it. */
  shows(wanted: string | RegExp | ((screen: string) => boolean)): Promise<string>;
  type(text: string): void;
  /** By tmux's names, such as `Enter`, `Escape`, `Down` or `C-d`. */
  press(...keys: string[]): void;
  /** Types a message and sends it. */
  send(text: string): Promise<void>;
  /** Resolves with the exit code. */
  exited(): Promise<number>;
  tmux(...args: string[]): string;
  close(): Promise<void>;
}

const PATIENCE_MS = 45_000;
// A terminal reports no event when it has been drawn.
const LOOK_EVERY_MS = 40;

/** The arguments that open a host's interface with a first message, and with no question before it. */
export function interfaceArgs({ name, project }: RealHost, prompt: string): string[] {
  if (!name.startsWith("codex")) return [...(name === "opencode2" ? ["--standalone"] : []), "--prompt", prompt];
  const settings = [
    `projects={${JSON.stringify(project.root)}={trust_level="trusted"}}`,
    'notice.model_migrations={"gpt-5.5"="gpt-6-sol"}',
  ];
  return [...settings.flatMap((setting) => ["-c", setting]), prompt];
}

export function openTui(host: RealHost, { args = [], columns = 80, rows = 30 }: TuiOptions = {}): Tui {
  const { NO_COLOR: _, ...env }: Record<string, string> = { ...host.env, LANG: "C.UTF-8" };
  const socket = join(env.TMPDIR ?? "", `tui-${Math.random().toString(36).slice(2, 8)}`);
  const tmux: Tui["tmux"] = (...words) =>
    execFileSync("tmux", ["-u", "-S", socket, "-f", "/dev/null", ...words], { env, encoding: "utf8" });
  const options = { "remain-on-exit": "on", "extended-keys": "on", "escape-time": "0", status: "off" };
  tmux(
    ...Object.entries(options).flatMap((option) => ["set", "-g", ...option, ";"]),
    ...["new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", host.project.root, ...host.command, ...args],
  );
  const screen = (): string => tmux("capture-pane", "-p", "-t", "%0");

  const shows: Tui["shows"] = async (wanted) => {
    const matches = (text: string): boolean => {
      if (typeof wanted === "function") return wanted(text);
      return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
    };
    for (const deadline = Date.now() + PATIENCE_MS; ; await delay(LOOK_EVERY_MS)) {
      const text = screen();
      if (matches(text)) return text;
      if (Date.now() > deadline) throw new Error(`The screen never showed ${wanted}:\n${text}`);
    }
  };
  const type: Tui["type"] = (text) => void tmux("send-keys", "-t", "%0", "-l", "--", text);
  const press: Tui["press"] = (...keys) => void tmux("send-keys", "-t", "%0", ...keys);
  const pane = (fact: string): string => tmux("display", "-p", "-t", "%0", `#{${fact}}`).trim();
  const status = (): string => pane("pane_dead_status");
  const isDead = (): boolean => pane("pane_dead") === "1";

  return {
    screen,
    shows,
    type,
    press,
    tmux,
    async send(text): Promise<void> {
      // Pasted, so that no list of completions opens and takes the Enter.
      tmux("set-buffer", "--", text, ";", "paste-buffer", "-p", "-t", "%0");
      await shows(text.slice(0, 20).trimEnd());
      press("Enter");
    },
    async exited(): Promise<number> {
      // Debian's tmux can miss the signal that a pane's process has ended, and then notices it with the next one.
      await shows(() => isDead() && tmux("run-shell", "true") === "" && status() !== "");
      return Number(status());
    },
    async close(): Promise<void> {
      // Waited for, or it would still be writing to a HOME that is being removed.
      if (!isDead()) process.kill(Number(pane("pane_pid")), "SIGTERM");
      await shows(isDead).finally(() => tmux("kill-server"));
    },
  };
}
