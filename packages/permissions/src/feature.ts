import { type Call, type Exchange, type Feature, type Session, sessionState } from "@omo/core";
import type { Policy } from "./policy.ts";

const LOOP_LENGTH = 3;

/** A host's search knows nothing of omo's rules, so hits in files that may not be read are taken out afterwards. */
function withholdHits({ actions, result }: Exchange, session: Session, policy: Policy): { text: string } | undefined {
  if (!actions.some(({ kind }) => kind === "search") || !result.quotes?.length) return undefined;
  const mayShow = policy.readFilter(session);
  const closed = new Set([...new Set(result.quotes.map(({ path }) => path))].filter((path) => !mayShow(path)));
  if (closed.size === 0) return undefined;
  const hits = result.quotes.filter(({ path }) => closed.has(path));
  const kept = hits.map(({ start }, index) => result.text.slice(hits[index - 1]?.end ?? 0, start));
  return { text: [...kept, result.text.slice(hits.at(-1)?.end)].join("[withheld by the read permission]") };
}

/** Enforces a policy on every tool call. `isOwnTool` tells omo's tools from the host's. */
export function permissionsFeature(policy: Policy, isOwnTool: (name: string) => boolean = () => false): Feature {
  const runs = sessionState(() => ({ call: "", ids: new Set<string>() }));

  /** A call can be judged more than once, so it is its ids that are counted. */
  function isRepeated({ id, tool, input, automatic }: Call, session: Session): boolean {
    if (automatic) return false;
    const run = runs.of(session);
    const call = `${tool}\0${JSON.stringify(input)}`;
    if (run.ids.has(id) && call === run.call) return false;
    if (call !== run.call) Object.assign(run, { call, ids: new Set() });
    return run.ids.add(id).size >= LOOP_LENGTH;
  }

  return {
    name: "permissions",
    hidesTool: policy.hides,
    beforeTool: (call, session) =>
      policy.judge(call, session, { hostTool: !isOwnTool(call.tool), repeated: isRepeated(call, session) }),
    afterTool: (exchange, session) => withholdHits(exchange, session, policy),
    onPrompt: (_, session): undefined => void runs.forget(session),
    // Each pass of a loop may well begin with the call that ended the last.
    onStop: (_, session): undefined => void runs.forget(session),
    onEvent(event, session): void {
      if (event.type === "closed") runs.forget(session);
    },
  };
}
