import { type Actor, type Effect, type Limits, NO_LIMITS, type Rule, type Session } from "@omo/core";
import type { PolicyOptions } from "./options.ts";
import { matchesAll, matchesName } from "./wildcard.ts";

const RANK: Readonly<Record<Effect, number>> = { allow: 0, ask: 1, deny: 2 };

export interface Query {
  /** The permission, and any tool names whose rules count as well. */
  names: readonly string[];
  /** Whether a rule is about the thing being judged. */
  covers(rule: Rule): boolean;
  /** The host's own rules will ask about it, so a second question is not needed. */
  hostAsks?: boolean;
}

/** The rules and limits that bind one session. */
export interface Rulebook {
  /** The session's own first, then its ancestors'. */
  limits: readonly [Limits, ...Limits[]];
  /** The strictest of the rules that have the last word in their source. */
  decide(query: Query): Rule | undefined;
  /** The asks and denials that no later rule for everything has overridden. */
  restrictions(query: Omit<Query, "covers">): Rule[];
  deniesAll(names: readonly string[]): boolean;
  /** Every ask and denial for these permissions, or for any if none is named. Without one, judging can be skipped. */
  objections(names?: readonly string[]): Rule[];
}

interface Volume {
  /** Global rules, then an agent's. */
  layers: (readonly Rule[])[];
  grants: boolean;
  hostEnforced: boolean;
}

export function strictest<Item extends { effect: Effect }>(items: readonly (Item | undefined)[]): Item | undefined {
  return items.reduce(
    (worst, item) => (item && (!worst || RANK[item.effect] > RANK[worst.effect]) ? item : worst),
    undefined,
  );
}

/** `write` follows the rules for `edit`, unless the same layer has one of its own. */
export function lastMatch(layer: readonly Rule[], { names, covers }: Query): Rule | undefined {
  const isWrite = names[0] === "write";
  const inherits = isWrite && !layer.some((rule) => rule.permission === "write" && covers(rule));
  const all = inherits ? [...names, "edit"] : names;
  return layer.findLast((rule) => all.some((name) => matchesName(rule.permission, name)) && covers(rule));
}

export function rulebookFor(session: Session, { sources = [{ rules: [] }], limitsOf }: PolicyOptions): Rulebook {
  const limitsFor = (actor: Actor): Limits => limitsOf?.(actor) ?? NO_LIMITS;
  const volumes = [session, ...session.ancestors].flatMap((actor) =>
    sources.map(({ rules, agents = {}, tightenOnly, hostEnforced = false }, index): Volume => {
      const named = Object.entries(agents).flatMap(([name, own]) =>
        name.toLowerCase() === actor.agent.toLowerCase() ? own : [],
      );
      const own = index === 0 ? [...named, ...limitsFor(actor).rules] : named;
      // An ancestor passes on what was set for it. The global rules reach the child directly, under its own overrides.
      return actor === session
        ? { layers: [rules, own], grants: !tightenOnly, hostEnforced }
        : { layers: [own], grants: false, hostEnforced: false };
    }),
  );

  const counts = (rule: Rule, { grants, hostEnforced }: Volume, hostAsks = false): boolean =>
    rule.effect === "allow" ? grants : !(rule.effect === "ask" && hostEnforced && hostAsks);

  /** The rules for these names, from the last one that covers everything. */
  function inForce({ layers }: Volume, names: readonly string[]): Rule[] {
    const rules = layers.flatMap((layer) => {
      const ownsAll = layer.some((rule) => rule.permission === "write" && matchesAll(rule.pattern));
      const all = names[0] === "write" && !ownsAll ? [...names, "edit"] : names;
      return layer.filter((rule) => all.some((name) => matchesName(rule.permission, name)));
    });
    return rules.slice(
      Math.max(
        0,
        rules.findLastIndex(({ pattern }) => matchesAll(pattern)),
      ),
    );
  }

  const objections = volumes.flatMap(({ layers }) => layers.flat()).filter(({ effect }) => effect !== "allow");

  return {
    objections: (names) =>
      objections.filter(({ permission }) => names?.some((name) => matchesName(permission, name)) ?? true),
    limits: [limitsFor(session), ...session.ancestors.map(limitsFor)],
    decide: (query) =>
      strictest(
        volumes.map((volume) => {
          const rule = volume.layers.reduceRight<Rule | undefined>(
            (found, layer) => found ?? lastMatch(layer, query),
            undefined,
          );
          return rule && counts(rule, volume, query.hostAsks) ? rule : undefined;
        }),
      ),
    restrictions: ({ names, hostAsks }) =>
      volumes.flatMap((volume) =>
        inForce(volume, names).filter((rule) => rule.effect !== "allow" && counts(rule, volume, hostAsks)),
      ),
    deniesAll: (names) =>
      volumes.some((volume) => {
        const rules = inForce(volume, names);
        return rules.some(({ pattern }) => matchesAll(pattern)) && rules.every(({ effect }) => effect === "deny");
      }),
  };
}
