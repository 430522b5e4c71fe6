import type { RequestPlan } from "./agent.ts";
import type { Call, Exchange, Question, ToolName, Verdict } from "./call.ts";
import { errorMessage } from "./error-message.ts";
import type { Feature, Maybe } from "./feature.ts";
import type { Host } from "./host.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

/** Runs one hook on every feature and joins the answers. */
export interface Dispatch {
  /** A feature that fails is reported once and skipped. */
  collect<Value>(hook: (feature: Feature) => Maybe<Value> | Promise<void> | void): Promise<Value[]>;
  /** Asks no further once a feature has answered. */
  first<Value>(hook: (feature: Feature) => Maybe<Value>): Promise<Value | undefined>;
  each(hook: (feature: Feature) => void): void;
  offers(tool: ToolName, session: Session): boolean;
  guard(call: Call, session: Session): Promise<Verdict | undefined>;
  rewrite(exchange: Exchange, session: Session): Promise<{ text?: string; notes: string[] }>;
  plan(session: Session, step: { retry?: boolean }): Promise<RequestPlan>;
}

export function createDispatch(features: readonly Feature[], host: Pick<Host, "notify" | "bars">): Dispatch {
  const reported = new Set<string>();

  function report(feature: Feature, error: unknown): void {
    const message = `${feature.name} failed: ${errorMessage(error)}`;
    if (!reported.has(message)) host.notify(message, "warning");
    reported.add(message);
  }

  async function collect<Value>(
    hook: (feature: Feature) => Maybe<Value> | Promise<void> | void,
    most = Number.POSITIVE_INFINITY,
  ): Promise<Value[]> {
    const answers: Value[] = [];
    for (const feature of features) {
      try {
        // Most features lack most hooks, and each wait would let the host's other work come first.
        const given = hook(feature);
        const answer = given === undefined ? undefined : await given;
        if (answer !== undefined) answers.push(answer);
        if (answers.length === most) break;
      } catch (error) {
        report(feature, error);
      }
    }
    return answers;
  }

  // Every request asks about every tool, and few features have a say. Features are added once, after this is made.
  let sorted = { of: 0, hiders: [] as Feature[], replacers: [] as Tool[] };
  function withASay(): typeof sorted {
    if (sorted.of !== features.length) {
      const replacers = features.flatMap(({ tools = [] }) => tools.filter(({ replaces }) => replaces));
      sorted = { of: features.length, hiders: features.filter(({ hidesTool }) => hidesTool), replacers };
    }
    return sorted;
  }

  function hidden(tool: ToolName, session: Session): boolean {
    if (host.bars?.(tool, session)) return true;
    for (const feature of withASay().hiders) {
      try {
        if (feature.hidesTool?.(tool, session)) return true;
      } catch (error) {
        report(feature, error);
        return true;
      }
    }
    return false;
  }

  function offers(name: ToolName, session: Session): boolean {
    const replaces = (tool: Tool): boolean | undefined =>
      tool.replaces?.includes(name.tool) && !hidden({ tool: tool.name, like: tool.like }, session);
    return !withASay().replacers.some(replaces) && !hidden(name, session);
  }

  return {
    collect,
    offers,
    async first<Value>(hook: (feature: Feature) => Maybe<Value>): Promise<Value | undefined> {
      const [answer] = await collect(hook, 1);
      return answer;
    },
    each(hook): void {
      for (const feature of features) {
        try {
          hook(feature);
        } catch (error) {
          report(feature, error);
        }
      }
    },
    async guard(call, session): Promise<Verdict | undefined> {
      // A replaced tool stays callable, since not every host can hide it.
      if (hidden(call, session)) return { deny: `The ${session.agent} agent cannot use ${call.tool}.` };
      const questions: Question[] = [];
      for (const feature of features) {
        if (!feature.beforeTool) continue;
        try {
          const verdict = await feature.beforeTool(call, session);
          if (verdict && "deny" in verdict) return verdict;
          if (verdict) questions.push(verdict);
        } catch (error) {
          return { deny: `The ${feature.name} guard failed, so the call was refused: ${errorMessage(error)}` };
        }
      }
      return questions.length > 1 ? { ask: questions.map(({ ask }) => ask).join("\n") } : questions[0];
    },
    async rewrite(exchange, session): Promise<{ text?: string; notes: string[] }> {
      let { result } = exchange;
      async function revise(feature: Feature): Promise<string | undefined> {
        const { text, note } = (await feature.afterTool?.({ ...exchange, result }, session)) ?? {};
        // Quotes point into the old text.
        if (text !== undefined) result = { ...result, text, quotes: undefined };
        return note;
      }
      const notes = await collect((feature) => feature.afterTool && revise(feature));
      return { text: result === exchange.result ? undefined : result.text, notes };
    },
    async plan(session, step): Promise<RequestPlan> {
      const plans = await collect((feature) => feature.beforeRequest?.(session, step));
      return {
        settings: Object.assign({}, ...plans.map(({ settings }) => settings)),
        finalStep: plans.find(({ finalStep }) => finalStep)?.finalStep,
        dropThinking: plans.find(({ dropThinking }) => dropThinking)?.dropThinking,
      };
    },
  };
}
