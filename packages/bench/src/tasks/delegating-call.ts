import { randomUUID } from "node:crypto";
import { delegate, type HostName, native, type Reply } from "@omo/testkit";
import type { Contender } from "../contenders.ts";

/** Gives `explore` a job, with the contender's own tool. The child follows the conversation `child`. */
export function delegatingCall(host: HostName, contender: Contender, background = false): Reply {
  // oh-my-opencode-slim refuses a job that it has had before.
  const job = { description: `Look at ${randomUUID().slice(0, 8)}`, prompt: "Do your part. [[child]]" };
  const input = { ...job, subagent_type: "explore" };
  if (contender === "omo") return delegate("child", { ...input, prompt: undefined, run_in_background: background });
  if (contender === "oh-my-openagent")
    return native("task", { ...input, load_skills: [], run_in_background: background });
  // oh-my-opencode-slim gives its own agents to the host's tool.
  const agent = contender === "bare" ? "explore" : "explorer";
  const hosts = { ...job, ...(background && { background }) };
  return host === "opencode1"
    ? native("task", { ...hosts, subagent_type: agent })
    : native("subagent", { ...hosts, agent });
}
