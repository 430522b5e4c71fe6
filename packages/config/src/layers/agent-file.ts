import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorMessage, isInside } from "@omo/core";
import { readFrontMatter } from "../front-matter/read.ts";
import { BUILT_IN_AGENTS, canonicalAgentName, fillVariables, splitNames } from "../names.ts";
import type { Places } from "../paths.ts";
import { ASKS_FIRST, type Document, mayRestrict, type Report, reportTo } from "../problem.ts";
import { readDocument } from "../read-text.ts";
import { type Data, isRecord, isUnsafeKey } from "../records.ts";
import { agentSchema } from "../schema/agents.ts";
import { sift } from "../sift.ts";
import { type Findings, type Layer, noteDocument, type Scope } from "./layer.ts";
import { adviseOnAgent, inOurSpelling, sparingHostKeys } from "./opencode-file.ts";
import { mayReach, type Reach } from "./reach.ts";
import { tidy } from "./tidy.ts";

/** A Markdown file whose body is an agent's prompt. */
export interface AgentFile extends Scope {
  file: string;
  /** Without it, the front matter's `name`, else the file's or its folder's. */
  name?: string;
  /** Goes before the name, as in `plugin:`. */
  prefix?: string;
  /** Goes before the name of a built-in agent, which the file is not meant to change. */
  prefixIfBuiltIn?: string;
  /** Values for `${NAME}` in the prompt. */
  variables?: Readonly<Record<string, string>>;
  /** Keys of the front matter that the caller reads itself. */
  handled?: readonly string[];
  /** Unless the front matter sets one. */
  mode?: "primary" | "subagent" | "all";
  /** OpenCode reads it too. */
  hostLoaded?: boolean;
  /** It is an agent only if its front matter has `description` or `mode`. */
  optional?: boolean;
}

/** The standalone keeps these in `~/.omo/agent`, which is also a folder of agents. */
const INSTRUCTION_FILE = /^(?:(?:APPEND_)?SYSTEM|CLAUDE|AGENTS\.override)\.(?:md|MD)$/;

function listFolder(
  folder: string,
  scope: Scope,
  hostReads: boolean,
  findings: Findings,
  above: string[] = [],
): AgentFile[] {
  try {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
    return readdirSync(folder)
      .filter((entry) => !/^\.|^(readme|agents)\.md$/i.test(entry))
      .filter((entry) => hostReads || !INSTRUCTION_FILE.test(entry))
      .sort()
      .flatMap((entry): AgentFile[] => {
        const path = join(folder, entry);
        const name = [...above, entry].join("/");
        if (/\.md$/i.test(entry)) {
          return [{ ...scope, file: path, name: name.slice(0, -3), hostLoaded: hostReads && entry.endsWith(".md") }];
        }
        const file = join(path, "AGENT.md");
        if (existsSync(file)) return [{ ...scope, file, name }];
        // OpenCode names an agent in a subfolder by its path. Links are not followed there, as they can loop.
        const descends = hostReads && lstatSync(path).isDirectory();
        return descends ? listFolder(path, scope, hostReads, findings, [...above, entry]) : [];
      });
  } catch (error) {
    findings.problems.push({ kind: "file", file: folder, key: "", message: `Not read: ${errorMessage(error)}.` });
    return [];
  }
}

/** A scope's Markdown agents, low to high. */
export function findAgentFiles(scope: Scope, { root, openCodeFolders }: Places, findings: Findings): AgentFile[] {
  const under = (parent: string, hostReads: boolean): AgentFile[] =>
    ["agent", "agents"].flatMap((name) => listFolder(join(parent, name), scope, hostReads, findings));
  const { owner, folder } = scope;
  const hosts = owner === "user" ? openCodeFolders : isInside(folder, root) ? [join(folder, ".opencode")] : [];
  const atRoot = owner === "project" && folder === root ? [join(root, "AGENT.md")].filter(existsSync) : [];
  return [
    ...atRoot.map((file) => ({ ...scope, file, optional: true })),
    ...hosts.flatMap((parent) => under(parent, true)),
    ...under(join(folder, ".omo"), false),
  ];
}

/** Its data is the front matter, with the body as `prompt`. */
function parseAgent(text: string, { file, variables = {}, handled = [] }: AgentFile): Document {
  const { data, body, problem, lineOf } = readFrontMatter(text);
  const lost = problem !== undefined && mayRestrict(text);
  const message = lost ? `${problem} ${ASKS_FIRST}` : problem;
  const fields = Object.fromEntries(
    Object.entries(data).filter(([key, value]) => value !== null && !handled.includes(key)),
  );
  const prompt = fillVariables(body.trim(), variables);
  return {
    file,
    data: prompt ? { ...fields, prompt } : fields,
    problems: message ? [{ kind: "file", file, line: 1, key: "", message }] : [],
    lost,
    lineOf,
  };
}

/** Takes in the spellings of Claude Code's agents. */
function checkFields(written: Data, report: Report, lose: () => void): Data {
  const { name: _name, maxTurns, disallowedTools, ...rest } = inOurSpelling(written) as Data;
  const fields = maxTurns === undefined ? rest : { maxSteps: maxTurns, ...rest };
  const agent = sift(agentSchema, fields, ["agents", ""], { report, lose }) as Data;
  if (disallowedTools === undefined) return agent;
  const denied = splitNames([disallowedTools].flat().map(String).flatMap(splitNames));
  const switches = Object.fromEntries(denied.map((tool) => [tool.replace(/\(.*/s, ""), false]));
  if (agent.tools === undefined || isRecord(agent.tools)) return { ...agent, tools: { ...agent.tools, ...switches } };
  return { ...agent, onlyTools: agent.tools, tools: switches };
}

/** `written` is the front matter's `name`. */
export function agentName(
  { file, name: given, prefix = "", prefixIfBuiltIn = "" }: AgentFile,
  written: string,
): string {
  const byPath = basename(file) === "AGENT.md" ? basename(dirname(file)) : basename(file, ".md");
  const name = `${prefix}${given ?? (written || byPath)}`;
  return BUILT_IN_AGENTS.includes(canonicalAgentName(name)) ? `${prefixIfBuiltIn}${name}` : name;
}

export function agentLayer(source: AgentFile, reach: Reach, findings: Findings): Layer[] {
  const { file, owner, folder } = source;
  if (!mayReach(file, source, "linked agent", reach)) return [];
  const document = readDocument(file, (text) => parseAgent(text, source));
  const data = document.data as Data;
  if (source.optional && !(data.description || data.mode)) {
    // In a folder of agents, a broken file was most likely meant as one.
    if (source.mode) findings.problems.push(...document.problems);
    if (source.mode && data.name)
      reportTo(document, findings.problems)("unknown", [], "Without a `description` this is not an agent.");
    return [];
  }
  noteDocument(document, findings);
  // Without its front matter, an agent would run with no limits.
  if (document.lost || Object.keys(data).length === 0) return [];

  const written = typeof data.name === "string" ? data.name.trim() : "";
  const name = agentName(source, written);
  const direct = reportTo(document, findings.problems);
  if (isUnsafeKey(name)) {
    direct("invalid", [], `The name "${name}" is reserved, so this agent was ignored.`);
    return [];
  }
  const toFile = source.hostLoaded ? sparingHostKeys(direct, reach.places.edition) : direct;
  const report: Report = (kind, path, message) => toFile(kind, path.slice(2), message);
  const fields = checkFields(data, report, () => void findings.lost.add(file));
  const settings = { agents: { [name]: source.mode ? { mode: source.mode, ...fields } : fields } };
  tidy(settings, report);
  if (source.hostLoaded) adviseOnAgent(fields, [], reportTo(document, findings.hostAdvice));
  // OpenCode files an agent under its front matter's name, so it knows nothing of ours when that differs.
  const origin = source.hostLoaded && (written || name) === name ? "opencode" : "omo";
  return [{ owner, folder, file, origin, settings, report, markdown: true }];
}
