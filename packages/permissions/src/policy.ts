import type { Action, Call, Effect, Rule, Session, ToolName, Verdict } from "@omo/core";
import { type Finding, findingsOf, verdictOf } from "./finding.ts";
import { fileJudge, looksFreely } from "./judge-files.ts";
import { judgeShell } from "./judge-shell.ts";
import { rememberListings } from "./listings.ts";
import type { PolicyOptions } from "./options.ts";
import { realPath, slashed } from "./paths.ts";
import { type Rulebook, rulebookFor } from "./rulebook.ts";
import { trackScratch } from "./scratch.ts";
import { borrowsShell, hidesTool, judgeTool } from "./tools.ts";
import { matches } from "./wildcard.ts";

export interface Circumstances {
  /** The tool is the host's own, so the host asks about it under its own rules. */
  hostTool?: boolean;
  /** It is the same call for the third time running. */
  repeated?: boolean;
}

export interface Policy {
  /** Undefined lets the call go ahead. */
  judge(call: Call, session: Session, circumstances?: Circumstances): Promise<Verdict | undefined>;
  hides(tool: ToolName, session: Session): boolean;
  /** For any other permission, such as `skill` with a skill's id. With no rule, it is allowed. */
  effectOf(session: Session, permission: string, resource: string, how?: { hostAsks?: boolean }): Effect;
  /** Tests whether a file's lines may be shown without a question, as a search must for each hit. */
  readFilter(session: Session): (path: string) => boolean;
  /** Reading below this path, which may end in `*`, no longer counts as leaving the project. For skills and saved output. */
  allowReading(path: string): void;
}

const LOOPBACK = /^(https?:\/\/)?(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/;

function judgeFetch(url: string, book: Rulebook, tool?: string): Finding[] {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // Letter case, a user name, a default port or a final dot must not hide the host.
  const host = parsed?.host.replace(/\.(?=:|$)/, "");
  const rest = parsed && `${host}${parsed.pathname}${parsed.search}`;
  const forms =
    parsed && host ? [`${parsed.protocol}//${rest}`, `${rest}`, `${parsed.protocol}//${host}`, host] : [url];
  const rule = book.decide({
    names: ["webfetch", tool ?? "webfetch"],
    covers: ({ permission, pattern }) =>
      (tool !== undefined || permission !== "*") && forms.some((form) => matches(pattern, form)),
    hostAsks: true,
  });
  return findingsOf(rule, `Fetch ${url}`, `webfetch: ${parsed ? `${parsed.origin}/*` : url}`);
}

function keyOf(session: Session): string {
  let key = `${session.agent}\0${session.category}`;
  for (const { agent, category } of session.ancestors) key += `\0${agent}\0${category}`;
  return key;
}

export function createPolicy(options: PolicyOptions): Policy {
  const readable: string[] = [];
  const shared = {
    options,
    readable,
    list: rememberListings(),
    isScratch: trackScratch(options.temporaryFolders ?? []),
  };
  const books = new Map<string, Rulebook>();
  const hidden = new Map<string, boolean>();

  /** Every request asks about every tool, and a rulebook never changes. */
  function hides(tool: ToolName, session: Session): boolean {
    const key = JSON.stringify([tool.tool, tool.like, keyOf(session)]);
    const answer = hidden.get(key) ?? hidesTool(tool, bookOf(session), options);
    hidden.set(key, answer);
    return answer;
  }

  function bookOf(session: Session): Rulebook {
    const key = keyOf(session);
    const book = books.get(key) ?? rulebookFor(session, options);
    books.set(key, book);
    return book;
  }

  /** No command could be refused, so the parser need not even be loaded. */
  const isUnbound = (book: Rulebook): boolean =>
    !options.defaults &&
    book.objections().length === 0 &&
    !borrowsShell(book.limits[0], options) &&
    !book.limits.some(({ readOnly, onlyWrites }) => readOnly || onlyWrites);

  async function judgeCommand(command: string, cwd: string, tool: string, session: Session): Promise<Finding[]> {
    const context = { ...shared, session, book: bookOf(session) };
    if (isUnbound(context.book)) return [];
    const { analyseShell } = await import("./shell/analyse.ts");
    const effects = analyseShell(command, {
      cwd,
      list: shared.list,
      variables: { ...options.variables, HOME: options.home },
    });
    const { judge } = fileJudge(context);
    return [
      ...[{ kind: "visit" as const, path: cwd }, ...effects.files].flatMap(judge),
      ...judgeShell(command, effects, { ...context, tool }),
      ...effects.urls.filter((url) => !LOOPBACK.test(url)).flatMap((url) => judgeFetch(url, context.book)),
    ];
  }

  async function judgeActions(actions: readonly Action[], tool: string, session: Session): Promise<Finding[]> {
    const book = bookOf(session);
    const files = actions.flatMap((action) => ("path" in action ? action : []));
    const isFree = files.every(
      ({ kind }) => (kind === "read" || kind === "search") && looksFreely(book, options, tool),
    );
    const judge = isFree ? undefined : fileJudge({ ...shared, session, book, tool }).judge;
    const found = [
      files.flatMap(({ kind, path }) => judge?.({ kind: kind === "search" ? "visit" : kind, path }) ?? []),
    ];
    for (const action of actions) {
      if (action.kind === "fetch") found.push(judgeFetch(action.url, book, tool));
      if (action.kind === "shell") found.push(await judgeCommand(action.command, action.cwd, tool, session));
    }
    return found.flat();
  }

  function judgeLost(actions: readonly Action[]): Finding[] {
    const { lost = [] } = options;
    if (lost.length === 0 || !actions.some(({ kind }) => kind === "edit" || kind === "write" || kind === "shell"))
      return [];
    const text = `Go ahead? ${lost.join(", ")} could not be read in full, so a restriction may be missing.`;
    return [{ effect: "ask", text, scope: "damaged config: edits and commands" }];
  }

  return {
    async judge(call, session, { hostTool = false, repeated = false } = {}): Promise<Verdict | undefined> {
      const book = bookOf(session);
      const query = {
        names: ["doom_loop"],
        covers: ({ pattern }: Rule) => matches(pattern, call.tool),
        hostAsks: true,
      };
      const loop = repeated ? book.decide(query) : undefined;
      return verdictOf([
        ...judgeTool(call, book, hostTool),
        ...(await judgeActions(call.actions, call.tool, session)),
        ...judgeLost(call.actions),
        ...findingsOf(loop, `Repeat the same ${call.tool} call a third time`, `doom_loop: ${call.tool}`),
      ]);
    },
    hides,
    effectOf: (session, permission, resource, how) =>
      bookOf(session).decide({ ...how, names: [permission], covers: ({ pattern }) => matches(pattern, resource) })
        ?.effect ?? "allow",
    readFilter: (session) => fileJudge({ ...shared, session, book: bookOf(session) }).mayShow,
    allowReading(path): void {
      const real = slashed(realPath(path));
      if (!readable.includes(real)) readable.push(real, `${real}/*`);
    },
  };
}
