import type { Limits, Rule, Session } from "@omo/core";
import { brief, type Finding, findingsOf } from "./finding.ts";
import type { PolicyOptions } from "./options.ts";
import { lastMatch, type Rulebook, strictest } from "./rulebook.ts";
import type { ShellCommand, ShellEffects } from "./shell/effects.ts";
import { borrowsShell } from "./tools.ts";
import { matches, matchesAll } from "./wildcard.ts";

export interface ShellContext {
  session: Session;
  book: Rulebook;
  options: PolicyOptions;
  tool: string;
}

/** The user allowed this very command for the agent, as with `npm test` for a reviewer. */
function isVouchedFor({ text, nature }: ShellCommand, { rules }: Limits): boolean {
  const rule = lastMatch(rules, { names: ["bash"], covers: ({ pattern }) => matches(pattern, text) });
  return nature === "unknown" && rule !== undefined && rule.effect !== "deny" && !matchesAll(rule.pattern);
}

/** An agent that may change nothing, or only some files, runs only what is known to read. */
function beyondReading(effects: ShellEffects, { session, book, options }: ShellContext): Finding[] {
  const borrowed = borrowsShell(book.limits[0], options);
  return book.limits.flatMap((limits, index) => {
    const isBorrowed = borrowed && index === 0;
    if (!limits.readOnly && !limits.onlyWrites && !isBorrowed) return [];
    const command = effects.commands.find((each) => each.nature !== "reads" && !isVouchedFor(each, limits));
    const writes = isBorrowed && effects.files.some(({ kind }) => kind !== "read" && kind !== "visit");
    const suspect = command ? `\`${brief(command.text)}\`` : writes ? "this command" : effects.risky;
    const why = effects.unclear ?? (suspect && `${suspect} may change something`);
    const who = limits.readOnly
      ? `${session.agent} is read-only here`
      : `${session.agent} may use the shell only to read`;
    const text = `${who}, and ${why}. Use plain reading commands with literal arguments, such as rg, cat, ls, find, sed -n or git log.`;
    return why ? { effect: "deny", text } : [];
  });
}

/** A pattern with shell syntax in it, such as `rm -rf ~/*`, is also about the command as it was written. */
const fits = (pattern: string, text: string, written: string): boolean =>
  matches(pattern, text) || (/["'~$<>{\\]|\*\./.test(pattern) && matches(pattern, written));

/** Applies the `bash` rules to each command of a script, and the agent's limits to the whole. */
export function judgeShell(source: string, effects: ShellEffects, context: ShellContext): Finding[] {
  const { book, tool } = context;
  const query = { names: ["bash", tool], hostAsks: true };
  const restrictions = book.restrictions(query);
  const limited = beyondReading(effects, context);
  if (restrictions.length === 0) return limited;

  const ruleFor = (text: string, written = text): Rule | undefined =>
    book.decide({ ...query, covers: ({ pattern }) => fits(pattern, text, written) });
  /** Another spelling is caught by a rule that names it, but is not held to the rule for everything else. */
  const namedRuleFor = (text: string, written = text): Rule | undefined => {
    const rule = book.decide({
      ...query,
      covers: ({ pattern }) => !matchesAll(pattern) && fits(pattern, text, written),
    });
    return rule && restrictions.includes(rule) ? rule : undefined;
  };

  function judgeCommand({ text, aliases, source: written, knownStart, family, transparent }: ShellCommand): Finding[] {
    const others = aliases.filter((alias) => alias !== text).map((alias) => namedRuleFor(alias));
    const rule = strictest([(transparent ? namedRuleFor : ruleFor)(text, written), ...others]);
    const found = findingsOf(
      rule,
      `Run \`${text}\``,
      `bash: ${!rule || matchesAll(rule.pattern) ? family : rule.pattern}`,
    );
    const possible =
      knownStart && restrictions.find(({ pattern }) => pattern.startsWith(knownStart) && pattern !== `${knownStart}*`);
    if (!possible || possible === rule) return found;
    return [
      ...found,
      { effect: "ask", text: `Run \`${brief(text)}\`, which may turn out to be "${possible.pattern}"?` },
    ];
  }

  const whole = source.trim();
  // Only a pattern that spans commands, such as `curl * | sh`, is about the whole script.
  const spanning = restrictions.find(({ pattern }) => /[|;&>]/.test(pattern) && matches(pattern, whole));
  const bare =
    effects.commands.every(({ transparent }) => transparent) && effects.files.some(({ kind }) => kind !== "visit");
  const unclear: Finding[] = effects.unclear
    ? [{ effect: "ask", text: `Run \`${brief(whole)}\`? The rules cannot be checked, since ${effects.unclear}.` }]
    : [];
  // `PATH=.; git status` is not the `git status` that a list of allowed commands means.
  const unlisted = effects.reconfigures;
  return [
    ...limited,
    ...effects.commands.flatMap(judgeCommand),
    ...findingsOf(spanning ?? (bare || unlisted ? ruleFor(whole) : undefined), `Run \`${whole}\``),
    ...unclear,
  ];
}
