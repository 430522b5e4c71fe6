import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { installed, type Json, temporaryFolder } from "@omo/testkit";
import type { Step } from "./conversations.ts";
import { PROMPT, type Replay } from "./omo.ts";

export const PEER = "@tarquinen/opencode-dcp";

/** Its peer dependencies conflict, and the ones in conflict serve only its TUI. */
export const installPeer = (): Promise<string> =>
  installed(PEER, "3.1.14", { beside: { "@opencode-ai/plugin": "1.19.6" } });

/**
 * The peer prunes only when the model calls its `compress` tool, so the script stands in for the model:
 * - `idle` never calls it;
 * - `strategies` calls it every 25 steps on one short message, which runs its deduplication and its purge of errors;
 * - `summaries` replaces those 25 steps, but for the last 10, with a summary of about 500 tokens, which loses them.
 */
export type Habit = "idle" | "strategies" | "summaries";
const EVERY = 25;
const SPARED = 10;

export interface Peer {
  replay(steps: readonly Step[], habit: Habit): Promise<Replay & { lastMs(): number }>;
  close(): void;
}

function messageOf(sessionID: string, step?: Step): Json {
  const id = `msg_${String(step ? step.step + 1 : 0).padStart(6, "0")}`;
  const time = { created: (step?.step ?? -1) + 2 };
  const part = (name: string, fields: object): object => ({
    id: `prt_${id}${name}`,
    sessionID,
    messageID: id,
    ...fields,
  });
  const model = { providerID: "local", modelID: "scripted" };
  if (!step) {
    return {
      info: { id, sessionID, role: "user", agent: "build", model, time },
      parts: [part("", { type: "text", text: PROMPT })],
    };
  }
  const { tool, input, result, said } = step;
  const outcome = result.failed
    ? { status: "error", error: result.text }
    : { status: "completed", output: result.text };
  return {
    info: { id, sessionID, role: "assistant", agent: "build", ...model, time },
    parts: [
      part("a", { type: "step-start" }),
      part("b", { type: "text", text: said }),
      part("c", { type: "tool", callID: step.id, tool, state: { input: { ...Object(input) }, ...outcome } }),
    ],
  };
}

function partsOf({ parts }: Json): string[] {
  return parts.flatMap(({ text, tool, state }: Json) =>
    state ? [tool + JSON.stringify(state.input), state.output ?? state.error] : (text ?? []),
  );
}

/** The peer's plugin in this process, called as OpenCode 1 calls it, with a scratch HOME and its updates off. */
export async function openPeer(): Promise<Peer> {
  const home = temporaryFolder({ ".config/opencode/dcp.jsonc": { autoUpdate: false, pruneNotification: "off" } });
  const folders = { XDG_CONFIG_HOME: home.path(".config"), XDG_DATA_HOME: home.path("data") };
  const entry = pathToFileURL(join(await installPeer(), PEER, "dist", "index.js")).href;
  Object.assign(process.env, { HOME: home.root, ...folders, OPENCODE_CONFIG_DIR: "" });
  // It builds a tokenizer anew for each text, which would take minutes here. The counts feed only its statistics.
  createRequire(entry)("@anthropic-ai/tokenizer").countTokens = (text: string): number => text.length / 4;
  const { default: plugin } = await import(entry);

  async function replay(steps: readonly Step[], habit: Habit): ReturnType<Peer["replay"]> {
    const sessionID = `ses_${randomUUID()}`;
    let known = 0;
    let ms = 0;
    const history = (): Json[] => [undefined, ...steps.slice(0, known)].map((step) => messageOf(sessionID, step));
    const client = { session: { get: async () => ({ data: {} }), messages: async () => ({ data: history() }) } };
    const hooks = await plugin({ client, directory: home.root });
    const ref = (index: number): string => `m${String(index + 2).padStart(4, "0")}`;

    async function compress(): Promise<void> {
      const end = known - SPARED - 1;
      const size = ({ input, result }: Step): number => JSON.stringify(input).length + result.text.length;
      const shortest = ref(steps.slice(end, known - 1).sort((a, b) => size(a) - size(b))[0]?.step ?? end);
      const content =
        habit === "summaries"
          ? { startId: ref(Math.max(end - EVERY + 1, 0)), endId: ref(end), summary: "A finding. ".repeat(165) }
          : { startId: shortest, endId: shortest, summary: "Done." };
      const context = { sessionID, messageID: history().at(-1).info.id, ask: async () => {}, metadata: () => {} };
      await hooks.tool.compress.execute({ topic: "Earlier work", content: [content] }, context);
    }

    const request: Replay = async (count) => {
      known = count;
      if (habit !== "idle" && count > 0 && count % EVERY === 0) await compress();
      const output = { messages: history(), system: [""] };
      const start = performance.now();
      await hooks["experimental.chat.messages.transform"]({}, output);
      ms = performance.now() - start;
      await hooks["experimental.chat.system.transform"]({ sessionID }, output);
      return {
        system: output.system.join("") + hooks.tool.compress.description,
        parts: output.messages.flatMap(partsOf),
      };
    };
    return Object.assign(request, { lastMs: () => ms });
  }

  return { replay, close: home.remove };
}
