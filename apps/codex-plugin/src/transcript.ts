import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { HostSkill } from "@omo/core";
import type { Json } from "./json-rpc.ts";
import { codexHome } from "./places.ts";

/** What Codex tells no plugin about a thread, but writes into its transcript. */
export interface Recorded {
  provider?: string;
  approvalPolicy?: Json;
  effort?: string;
  serviceTier?: string;
  /** The agent whose instructions the thread got last. */
  agent?: string;
  forkedFrom?: string;
  /** `exec`, `cli` and so on. */
  source?: Json;
  contextWindow?: number;
  /** Those that Codex lists to the model. */
  skills?: HostSkill[];
}

export interface Transcript {
  /** From a hook. Without one the file is looked for. */
  path?: string;
  /** As of the last read. */
  recorded: Recorded;
  /** Empty for an ephemeral thread. */
  read(): Promise<Recorded>;
}

const NEWLINE = 10;
const WANTED = /"(session_meta|turn_context|thread_settings_applied|task_started|compacted)"|"role":"developer"/;

export const agentTag = (name: string): string => `<omo_agent name=${JSON.stringify(name)}>`;

/** A thread's id starts with its time of birth, and its transcript lies in the folder of that local day. */
async function locate(id: string): Promise<string | undefined> {
  const born = new Date(Number.parseInt(id.replaceAll("-", "").slice(0, 12), 16));
  const day = [born.getFullYear(), born.getMonth() + 1, born.getDate()].map((part) => `${part}`.padStart(2, "0"));
  const folder = join(codexHome(), "sessions", ...day);
  const name = (await readdir(folder).catch(() => [])).find((file) => file.endsWith(`${id}.jsonl`));
  return name && join(folder, name);
}

/** Codex writes `- name: (file: r0/name/SKILL.md)`, below a table that gives the folder of `r0`. */
function skillsIn(list: string): HostSkill[] {
  const roots = new Map(Array.from(list.matchAll(/^- `(r\d+)` = `(.+)`$/gm), ([, alias, folder]) => [alias, folder]));
  return Array.from(list.matchAll(/^- (.+?): (?:(.*) )?\(file: (.+)\)$/gm), ([, id = "", description, path = ""]) => {
    const file = path.replace(/^r\d+(?=[/\\])/, (alias) => roots.get(alias) ?? alias);
    return { id, description, from: { file } };
  });
}

function factsIn({ type, payload }: Json): Recorded {
  if (type === "session_meta")
    return { provider: payload.model_provider, forkedFrom: payload.forked_from_id, source: payload.source };
  if (type === "compacted") return { agent: undefined };
  if (payload?.type === "task_started") return { contextWindow: payload.model_context_window ?? undefined };
  if (type === "turn_context") return { approvalPolicy: payload.approval_policy, effort: payload.effort };
  const settings = payload?.thread_settings;
  if (settings) {
    const { model_provider_id: provider, approval_policy: approvalPolicy, service_tier: serviceTier } = settings;
    return { provider, approvalPolicy, serviceTier };
  }
  if (type !== "response_item" || payload.role !== "developer") return {};
  const texts: string[] = payload.content.map(({ text }: Json) => text ?? "");
  const list = texts.find((text) => text.startsWith("<skills_instructions>"));
  const name = /^<omo_agent name=(".*")>\n/.exec(texts[0] ?? "")?.[1];
  return { ...(list && { skills: skillsIn(list) }), ...(name && { agent: JSON.parse(name) }) };
}

/** Each read takes only the lines that were added since the last. */
export function followTranscript(id: string): Transcript {
  const recorded: Recorded = {};
  let offset = 0;
  let reading: Promise<unknown> = Promise.resolve();

  async function catchUp(path: string): Promise<void> {
    let parts: Buffer[] = [];
    for await (const chunk of createReadStream(path, { start: offset }) as AsyncIterable<Buffer>) {
      const end = chunk.lastIndexOf(NEWLINE) + 1;
      if (end > 0) {
        const whole = Buffer.concat([...parts, chunk.subarray(0, end)]);
        for (const line of whole.toString().split("\n")) if (WANTED.test(line)) take(line);
        offset += whole.length;
        parts = [];
      }
      parts.push(chunk.subarray(end));
    }
  }

  function take(line: string): void {
    try {
      Object.assign(recorded, factsIn(JSON.parse(line)));
    } catch {
      // A crash can leave half a line, which Codex skips too.
    }
  }

  async function read(): Promise<Recorded> {
    transcript.path ??= await locate(id);
    if (transcript.path) {
      await catchUp(transcript.path).catch((error) => {
        if (error.code !== "ENOENT") throw new Error(`Cannot read ${transcript.path}: ${error.message}`);
      });
    }
    return recorded;
  }

  const transcript: Transcript = {
    recorded,
    read(): Promise<Recorded> {
      const next = reading.then(read, read);
      reading = next;
      return next;
    },
  };
  return transcript;
}
