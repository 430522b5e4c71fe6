import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Limits, Rule, Session } from "@omo/core";
import picomatch from "picomatch";
import { brief, type Finding, findingsOf } from "./finding.ts";
import { filesBelow, type List, pathFollower } from "./listings.ts";
import { defaultRule, type PolicyOptions } from "./options.ts";
import { ENV_HINT, isEnvFile, orUndefined, realPath, resolved, routeTo, slashed, statOf } from "./paths.ts";
import { lastMatch, type Rulebook, strictest } from "./rulebook.ts";
import type { IsScratch } from "./scratch.ts";
import type { FileUse } from "./shell/effects.ts";
import { editGrants } from "./tools.ts";
import { matches, matchesAll } from "./wildcard.ts";

const VERBS = { visit: "Use", read: "Read", write: "Write", edit: "Change", folder: "Create" } as const;
const MAX_SECRETS_BYTES = 2 ** 20;

export interface FileContext {
  session: Session;
  book: Rulebook;
  options: PolicyOptions;
  /** Patterns for paths outside the project that may be read. */
  readable: readonly string[];
  list: List;
  isScratch: IsScratch;
  /** The tool whose own rules count too. Undefined for files named in a command, which `*` rules leave to `bash`. */
  tool?: string;
}

export interface FileJudge {
  judge(use: FileUse): Finding[];
  /** By the rules for its content alone, wherever it is. */
  mayShow(path: string): boolean;
}

/** Nothing could be said against a read or a search, wherever it is. */
export function looksFreely(book: Rulebook, options: PolicyOptions, tool = "read"): boolean {
  return !options.defaults && book.objections(["read", tool, "external_directory"]).length === 0;
}

export function fileJudge({ session, book, options, readable, list, isScratch, tool }: FileContext): FileJudge {
  const [root, project] = [realPath(session.root), realPath(options.root)];
  const roots = [...new Set([root, session.root, project, options.root])];
  const follow = pathFollower(list);
  const isFree = looksFreely(book, options, tool);
  const routeOf = (path: string): string | undefined =>
    roots.reduce<string | undefined>((route, each) => route ?? routeTo(path, each), undefined);
  const shown = (path: string): string => routeTo(path, root) ?? path;
  const expanded = (pattern: string): string => pattern.replace(/^(~|\$HOME)(?=\/|$)/, () => slashed(options.home));

  /** An absolute pattern is matched in every root, so that it holds in a copy of the project too. */
  function coverage(path: string): (rule: Rule) => boolean {
    const route = routeOf(path);
    const absolute = (route === undefined ? [path] : roots.map((each) => join(each, route))).map(slashed);
    const local = route === undefined ? [...absolute, slashed(relative(root, path))] : [route, `./${route}`];
    return (rule) => {
      const pattern = expanded(rule.pattern);
      const forms = /^(\/|[A-Za-z]:)/.test(pattern) ? absolute : local;
      const folder = pattern.replace(/\/$/, "");
      return forms.some(
        (form) => matches(pattern, form) || matches(pattern, `${form}/`) || form.startsWith(`${folder}/`),
      );
    };
  }

  const namesFor = (permission: string): string[] =>
    tool && tool !== "edit" && tool !== "write" ? [permission, tool] : [permission];
  const applies = (rule: Rule): boolean => tool !== undefined || rule.permission !== "*";

  /** A quick test that every path passes which an ask or a denial covers: it holds the plain words of the pattern. */
  function mayBeLimited(names: readonly string[]): (text: string) => boolean {
    const isTelling = (word: string): boolean => !/^\.*$/.test(word) && !roots.some((each) => each.includes(word));
    const required = book
      .objections(names)
      .filter(applies)
      .map(({ pattern }) =>
        expanded(pattern)
          .split(/[*?/ ]/)
          .filter(isTelling),
      );
    return (text) => required.some((words) => words.every((word) => text.includes(word)));
  }
  const mayLimitReading = mayBeLimited(namesFor("read"));
  const mayLimitChanging = mayBeLimited([...namesFor("edit"), "write"]);

  function ruleFor(permission: string, paths: readonly string[]): Rule | undefined {
    const rules = [...new Set(paths)].map((path) => {
      const covers = coverage(path);
      return book.decide({
        names: namesFor(permission),
        covers: (rule) => applies(rule) && covers(rule),
        hostAsks: true,
      });
    });
    return strictest(rules);
  }

  function leaving(kind: FileUse["kind"], real: string): Finding[] {
    const onlyLooks = kind === "read" || kind === "visit";
    if (routeTo(real, root) !== undefined || (onlyLooks && routeTo(real, project) !== undefined)) return [];
    const folder = statOf(real)?.isDirectory() ? real : dirname(real);
    const rule = book.decide({ names: ["external_directory"], covers: coverage(real), hostAsks: true });
    const isOpen = onlyLooks && readable.some((pattern) => matches(pattern, slashed(real)));
    if (!rule && isScratch(real, kind)) return [];
    if (isOpen && (!rule || matchesAll(rule.pattern))) return [];
    // "Always" for a file at the top of the disk or the home folder must not open all that is below.
    const scope = dirname(folder) === folder || folder === options.home ? real : join(folder, "*");
    return findingsOf(
      rule ?? defaultRule(options),
      `${VERBS[kind]} ${real}, outside the project`,
      `external_directory: ${slashed(scope)}`,
    );
  }

  function reading(path: string, real: string, shows?: FileUse["shows"]): Finding[] {
    const isSecret = options.defaults && (isEnvFile(path) || isEnvFile(real));
    if (!isSecret && !mayLimitReading(path) && !mayLimitReading(real)) return [];
    const rule = ruleFor("read", [path, real]);
    const found = findingsOf(rule, `Read ${shown(real)}`, `read: ${rule?.pattern}`);
    const lifted = rule?.effect === "allow" && (rule.permission === "*" || rule.pattern.includes("env"));
    const stats = isSecret && !lifted ? statOf(real) : undefined;
    if (!stats?.isFile()) return found;
    const text = shows && stats.size <= MAX_SECRETS_BYTES ? orUndefined(() => readFileSync(real, "utf8")) : undefined;
    if (text !== undefined && !shows?.(text)) return found;
    return [
      ...found,
      { effect: "ask", text: `Read ${shown(real)}, which may hold secrets?`, scope: `secrets: ${real}` },
    ];
  }

  function breach(limits: Limits, kind: FileUse["kind"], real: string | undefined): string | undefined {
    const query = { names: [kind === "edit" ? "edit" : "write"], covers: real ? coverage(real) : (): boolean => false };
    if (limits.readOnly && !lastMatch(editGrants(limits), query)) return "is read-only";
    const { onlyWrites } = limits;
    if (!onlyWrites) return undefined;
    const route = real && routeTo(real, root);
    const leadsThere = (glob: string): boolean => `${picomatch.scan(glob).base}/`.startsWith(`${route}/`);
    const fits =
      route &&
      (kind === "folder" ? onlyWrites.some(leadsThere) : picomatch.isMatch(route, [...onlyWrites], { dot: true }));
    return fits ? undefined : `may only write ${onlyWrites.join(", ")}`;
  }

  function limited(kind: FileUse["kind"], real: string | undefined): Finding[] {
    const actors = [session, ...session.ancestors];
    return book.limits.flatMap((limits, index) => {
      const why = breach(limits, kind, real);
      const who = `${actors[index]?.agent}${index > 0 ? ", which delegated this work," : ""}`;
      const what = real ? brief(shown(real) || "this folder") : "a file whose name is computed";
      return why ? { effect: "deny", text: `Cannot change ${what}: ${who} ${why}.` } : [];
    });
  }

  function changing(kind: FileUse["kind"], path: string, real: string): Finding[] {
    if (!mayLimitChanging(path) && !mayLimitChanging(real)) return [];
    const rule = ruleFor(kind === "edit" ? "edit" : "write", [path, real]);
    return findingsOf(rule, `${VERBS[kind]} ${shown(real) || "files in the project"}`, `edit: ${rule?.pattern}`);
  }

  /** A file whose name is only known when the command runs could be any that a rule restricts. */
  function computed(kind: FileUse["kind"]): Finding[] {
    const permission = kind === "folder" ? "write" : kind;
    const names = [permission];
    const rules = kind === "visit" ? [] : book.restrictions({ names, hostAsks: true }).filter(applies);
    const [first] = rules;
    const rule: Rule | undefined = first && { ...first, effect: book.deniesAll(names) ? "deny" : "ask" };
    const asksAnyway = rules.every(({ effect }) => effect === "ask");
    const scope = asksAnyway
      ? `${kind === "read" ? "read" : "edit"}: ${first?.pattern}`
      : `computed names: ${permission}`;
    return findingsOf(rule, `${VERBS[kind]} a file whose name is computed, which the rules cannot check`, scope);
  }

  /** What the rules say of the entries below a folder. It is only walked when some rule could single one out. */
  function beneath({ kind, deep, shows }: FileUse, folder: string): Finding[] {
    if (!deep) return [];
    const permission = kind === "read" ? "read" : "edit";
    const selective = book
      .restrictions({ names: [permission], hostAsks: true })
      .some(({ pattern }) => !matchesAll(pattern));
    const seeksSecrets = kind === "read" && options.defaults === true;
    if (!selective && !seeksSecrets) return [];
    const mayBeRuled = kind === "read" ? mayLimitReading : mayLimitChanging;
    const files = filesBelow(folder, list, {
      reaches: (name, isFolder) =>
        (isFolder || selective || isEnvFile(name)) && (deep === true || deep(name, isFolder)),
      matters: (text) => (seeksSecrets && ENV_HINT.test(text)) || (selective && mayBeRuled(text)),
    });
    const findings = [...files].flatMap((path) =>
      kind === "read" ? reading(path, path, shows) : changing(kind, path, path),
    );
    return findings.map((finding) => ({
      ...finding,
      text: `${finding.text} (It is in ${shown(folder) || "."}; the command can exclude it.)`,
    }));
  }

  return {
    judge(use): Finding[] {
      const { kind } = use;
      const changes = kind !== "read" && kind !== "visit";
      if (!changes && isFree) return [];
      if (use.path === undefined) return changes ? [...limited(kind, undefined), ...computed(kind)] : computed(kind);
      const [path, { real, mayBeFolder }] = [resolved(use.path), follow(use.path)];
      if (kind === "visit") return leaving(kind, real);
      const own = changes ? [...limited(kind, real), ...changing(kind, path, real)] : reading(path, real);
      return own.concat(leaving(kind, real), mayBeFolder ? beneath(use, real) : []);
    },
    // A question about every file would leave a search with nothing to show, and searches have rules of their own.
    mayShow: (path) => reading(path, realPath(path)).every(({ scope }) => scope === "read: *"),
  };
}
