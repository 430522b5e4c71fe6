import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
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
  /** They are still in its history. */
  briefed?: boolean;
  forkedFrom?: string;
  /** Grows once a reply and all of its tool calls are done. */
  settledSteps: number;
  contextWindow?: number;
  /** Its latest turn was started by something other than `codex exec`. */
  isInteractive?: boolean;
  /** Those that Codex lists to the model. */
  skills?: HostSkill[];
}

export interface Transcript {
  /** From a hook. Without one the file is looked for. */
  path?: string;
  /** Empty for an ephemeral thread. */
  read(): Recorded;
}

const NEWLINE = 10;
const CHUNK_BYTES = 1 << 20;
const SETTLED = '"type":"token_count"';
const WANTED = /"(session_meta|turn_context|thread_settings_applied|task_started|compacted)"|"role":"developer"/;

export const agentTag = (name: string): string => `<omo_agent name=${JSON.stringify(name)}>`;

/** A thread's id starts with its time of birth, and its transcript lies in the folder of that local day. */
function locate(id: string): string | undefined {
  const born = new Date(Number.parseInt(id.replaceAll("-", "").slice(0, 12), 16));
  const day = [born.getFullYear(), born.getMonth() + 1, born.getDate()].map((part) => `${part}`.padStart(2, "0"));
  const folder = join(codexHome(), "sessions", ...day);
  const name = (existsSync(folder) ? readdirSync(folder) : []).find((file) => file.endsWith(`${id}.jsonl`));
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

function factsIn({ type, payload }: Json): Partial<Recorded> {
  if (type === "session_meta") return { provider: payload.model_provider, forkedFrom: payload.forked_from_id };
  if (type === "compacted") return { briefed: false };
  if (payload?.type === "task_started") {
    const isInteractive = payload.turn_attribution?.turn_trigger !== "exec";
    return { contextWindow: payload.model_context_window ?? undefined, isInteractive };
  }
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
  return { ...(list && { skills: skillsIn(list) }), ...(name && { agent: JSON.parse(name), briefed: true }) };
}

/** Each read takes only the lines that were added since the last. */
export function followTranscript(id: string): Transcript {
  const recorded: Recorded = { settledSteps: 0 };
  let offset = 0;

  function take(line: string): void {
    try {
      if (line.includes(SETTLED)) recorded.settledSteps++;
      else if (WANTED.test(line)) Object.assign(recorded, factsIn(JSON.parse(line)));
    } catch {
      // A crash can leave half a line, which Codex skips too.
    }
  }

  function catchUp(path: string, size: number): void {
    const file = openSync(path, "r");
    try {
      for (let length = CHUNK_BYTES; offset < size; ) {
        const buffer = Buffer.allocUnsafe(Math.min(length, size - offset));
        const chunk = buffer.subarray(0, readSync(file, buffer, { position: offset }));
        const end = chunk.lastIndexOf(NEWLINE) + 1;
        for (const line of chunk.toString("utf8", 0, end).split("\n")) take(line);
        offset += end;
        if (chunk.length < length) return;
        if (end === 0) length *= 2;
      }
    } finally {
      closeSync(file);
    }
  }

  const transcript: Transcript = {
    read(): Recorded {
      transcript.path ??= locate(id);
      const size = transcript.path && statSync(transcript.path, { throwIfNoEntry: false })?.size;
      if (transcript.path && size && size > offset) catchUp(transcript.path, size);
      return recorded;
    },
  };
  return transcript;
}
