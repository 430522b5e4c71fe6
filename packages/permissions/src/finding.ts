import type { Rule, Verdict } from "@omo/core";

const MAX_LISTED = 6;
const MAX_SUBJECT = 300;

/** One reason not to go ahead. */
export interface Finding {
  effect: "ask" | "deny";
  text: string;
  /** What an "always" answer covers. Without it, the user is asked each time. */
  scope?: string;
}

export const brief = (text: string): string => (text.length > MAX_SUBJECT ? `${text.slice(0, MAX_SUBJECT)}…` : text);

/** `deed` is a phrase such as "Edit src/a.ts". */
export function findingsOf(rule: Rule | undefined, deed: string, scope?: string): Finding[] {
  if (!rule || rule.effect === "allow") return [];
  if (rule.effect === "ask") return [{ effect: "ask", text: `${brief(deed)}?`, scope }];
  const text = `${brief(deed)}: denied by the user's permission rule "${rule.permission}: ${rule.pattern}". Do not try another way; report it if it blocks you.`;
  return [{ effect: "deny", text }];
}

export function verdictOf(findings: readonly Finding[]): Verdict | undefined {
  const denial = findings.find(({ effect }) => effect === "deny");
  if (denial) return { deny: denial.text };
  if (findings.length === 0) return undefined;
  const texts = [...new Set(findings.map(({ text }) => text))];
  const more = texts.length > MAX_LISTED ? [`…and ${texts.length - MAX_LISTED} more.`] : [];
  const ask = [...texts.slice(0, MAX_LISTED), ...more].join("\n");
  const scopes = findings.flatMap(({ scope }) => scope ?? []);
  return scopes.length < findings.length ? { ask } : { ask, remember: [...new Set(scopes)] };
}
