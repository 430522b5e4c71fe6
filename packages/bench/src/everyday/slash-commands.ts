import { setTimeout } from "node:timers/promises";
import { type RealHost, serveOpenCode, stall } from "@omo/testkit";

export interface Slash {
  label: string;
  /** None for a plain message. */
  name?: string;
  args: string;
  /** What the model must be sent. None where it only prints a notice. */
  sends?: string;
}

export const SLASH_COMMANDS: readonly Slash[] = [
  { label: "A plain message", args: "Tidy up", sends: "Tidy up" },
  { label: "A user's command", name: "review-0", args: "errors", sends: "Review errors." },
  { label: "A skill", name: "routine-1", args: "", sends: "Read the guide" },
  { label: "/agent", name: "agent", args: "hephaestus Tidy up", sends: "Tidy up" },
  { label: "/start-work", name: "start-work", args: "", sends: "plan-0" },
  { label: "/ralph-loop", name: "ralph-loop", args: "Tidy up", sends: "Tidy up" },
  { label: "/ulw-loop", name: "ulw-loop", args: "Tidy up", sends: "Tidy up" },
  { label: "/init-deep", name: "init-deep", args: "", sends: "AGENTS.md" },
  { label: "/cancel-ralph", name: "cancel-ralph", args: "" },
  { label: "/stop-continuation", name: "stop-continuation", args: "" },
];
/** Lets a server finish with the last command. */
const SETTLE_MS = 50;

/** The time until the model is asked, or else until the host has finished. */
export type SlashTimer = (slash: Slash) => Promise<number>;

async function untilAsked(host: RealHost, { label, sends }: Slash, ended: Promise<unknown>): Promise<number> {
  const asked = host.model.recording.request("main");
  const request = await Promise.race([asked, ended.then(() => undefined)]);
  if (sends && !request?.messages.some(({ text }) => text.includes(sends))) {
    throw new Error(`${label} did not reach the model on ${host.name}:\n${request?.latest.slice(-500)}`);
  }
  return request?.receivedAt ?? performance.now();
}

function fromLaunch(host: RealHost): SlashTimer {
  return async (slash) => {
    const { name, args } = slash;
    const prompt = name ? `${host.name === "codex" ? "$omo:" : "/"}${name} ${args}`.trim() : args;
    const start = performance.now();
    const running = host.start({ main: [stall()] }, { prompt });
    const end = await untilAsked(host, slash, running.done);
    running.kill();
    await running.exited;
    return end - start;
  };
}

async function inServer(host: RealHost): Promise<SlashTimer> {
  const server = await serveOpenCode(host);
  return async (slash) => {
    const session = await server.session();
    host.model.play({ main: [stall()] });
    await setTimeout(SETTLE_MS);
    const [idle, start] = [session.idle(), performance.now()];
    const sent = slash.name ? session.command(slash.name, slash.args) : session.prompt(slash.args);
    // OpenCode 1 answers a command that only prints a notice with an error.
    const ended = slash.sends ? sent.then(() => idle) : sent.catch(() => {});
    const end = await untilAsked(host, slash, ended);
    await session.interrupt();
    await sent.catch(() => {});
    return end - start;
  };
}

/** OpenCode's start would hide a command's cost, so there it goes to a running server. */
export async function slashTimer(host: RealHost): Promise<SlashTimer> {
  const timer = host.name.startsWith("opencode") ? await inServer(host) : fromLaunch(host);
  await timer({ label: "A first message", args: "Hello", sends: "Hello" });
  return timer;
}
