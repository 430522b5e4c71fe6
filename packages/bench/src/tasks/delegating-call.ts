import { delegate, type HostName, native, type Reply } from "@omo/testkit";
import type { Contender } from "../contenders.ts";

/** Gives `explore` a job, with the contender's own tool. The child follows the conversation `child`. */
export function delegatingCall(host: HostName, contender: Contender, background = false): Reply {
  const job = { description: "Look around", prompt: "Do your part. [[child]]" };
  const input = { ...job, subagent_type: "explore" };
  if (contender === "omo") return delegate("child", { ...input, prompt: undefined, run_in_background: background });
  if (contender !== "bare") return native("task", { ...input, load_skills: [], run_in_background: background });
  return host === "opencode1" ? native("task", input) : native("subagent", { ...job, agent: "explore" });
}
