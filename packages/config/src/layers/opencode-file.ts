import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isInside, withoutUndefined } from "@omo/core";
import type { EditionId } from "../config.ts";
import { canonicalToolName, splitNames } from "../names.ts";
import { jsonFiles, type Places } from "../paths.ts";
import { type Document, type Report, reportTo } from "../problem.ts";
import { type Data, entriesOf, isRecord, mapValues, own, type Path } from "../records.ts";
import { COLOURS, THEME_COLOURS } from "../schema/agents.ts";
import { settingsSchema } from "../schema/settings.ts";
import { sift } from "../sift.ts";
import { type Findings, type Layer, noteDocument, type Scope } from "./layer.ts";
import { normalisePermissions, rulesOf } from "./rules.ts";
import { tidy } from "./tidy.ts";

/** A scope's `opencode.json` files, low to high. OpenCode looks no higher than the project's root. */
export function openCodeFiles({ owner, folder }: Scope, { root, cwd, env, openCodeFolders }: Places): string[] {
  const within = (parent: string): string[] => jsonFiles(parent, "opencode").reverse();
  if (owner === "project") return isInside(folder, root) ? [folder, join(folder, ".opencode")].flatMap(within) : [];
  const named = env.OPENCODE_CONFIG ? [resolve(cwd, env.OPENCODE_CONFIG)].filter(existsSync) : [];
  return [...new Set([...openCodeFolders.flatMap(within), ...named])];
}

function advise(path: Path, accepted: unknown, report: Report, key = path.at(-1)): void {
  const form = `"${key}": ${JSON.stringify(accepted)}`;
  report("notice", path, `OpenCode 1 refuses to start on this form. It accepts ${form}`);
}

function adviseOnRules(holder: Data, path: Path, report: Report): void {
  if (holder.permissions === undefined) return;
  const accepted: Record<string, Data> = {};
  for (const { permission, pattern, effect } of rulesOf(normalisePermissions(holder))) {
    accepted[permission] = { ...own(accepted, permission), [pattern]: effect };
  }
  advise([...path, "permissions"], accepted, report, "permission");
}

export function adviseOnAgent(agent: Data, path: Path, report: Report): void {
  const { tools, mode, color } = agent;
  adviseOnRules(agent, path, report);
  if (Array.isArray(tools) || typeof tools === "string") {
    const listed = splitNames(tools).map((name) => [canonicalToolName(name.replace(/\(.*/s, "")), true]);
    advise([...path, "tools"], { "*": false, ...Object.fromEntries(listed) }, report);
  }
  if (mode === "sub") advise([...path, "mode"], "subagent", report);
  const hex = own(COLOURS, `${color}`);
  if (hex && !own(THEME_COLOURS, `${color}`)) advise([...path, "color"], hex, report);
}

/** Takes in OpenCode 2's names for an agent's fields. */
export function inOurSpelling(agent: unknown): unknown {
  if (!isRecord(agent)) return agent;
  const { system, disabled, ...fields } = agent;
  const { providerID, model, id = model, variant } = isRecord(fields.model) ? fields.model : ({} as Data);
  const named = typeof providerID === "string" && typeof id === "string" ? { model: `${providerID}/${id}` } : {};
  return withoutUndefined({ prompt: system, disable: disabled, variant, ...fields, ...named });
}

/** OpenCode hands the agent keys that it does not know to the provider, so there they are not lost. */
export function sparingHostKeys(report: Report, edition: EditionId): Report {
  return (kind, path, message) => {
    const foreign = kind === "unsupported" || message === "Unknown key. Ignored.";
    if (!foreign || edition !== "opencode") report(kind, path, message);
  };
}

/** OpenCode 1 lists the places of skills under `paths` and `urls`. */
function skillsOf(skills: unknown): unknown {
  if (!isRecord(skills) || !(skills.paths || skills.urls)) return skills;
  const { paths = [], urls = [], sources = [], ...rest } = skills;
  return { ...rest, sources: [sources, paths, urls].flat() };
}

/** The older way to deny a tool everywhere is `"tools": {"bash": false}`. */
function permissionOf({ tools, permission }: Data): unknown {
  if (!isRecord(tools)) return permission;
  const switches = mapValues(tools, (on) => (on === true ? "allow" : "deny"));
  return { ...switches, ...(isRecord(permission) || permission === undefined ? permission : { "*": permission }) };
}

/** The agents, permissions and skills of an `opencode.json`. The rest of it is the host's business. */
export function openCodeLayer(document: Document, scope: Scope, { edition }: Places, findings: Findings): Layer {
  noteDocument(document, findings);
  const { file } = document;
  const data = isRecord(document.data) ? document.data : {};
  const { permissions } = data;
  const [agent, agents] = [data.agent, data.agents].map((all) => (isRecord(all) ? mapValues(all, inOurSpelling) : all));
  const ours = { agent, agents, permissions, permission: permissionOf(data), skills: skillsOf(data.skills) };
  const report = sparingHostKeys(reportTo(document, findings.problems), edition);
  const lose = (): void => void findings.lost.add(file);
  const settings = sift(settingsSchema, withoutUndefined(ours), [], { report, lose }) as Data;
  tidy(settings, report);

  const advice = reportTo(document, findings.hostAdvice);
  for (const [name, fields] of entriesOf(settings.agent)) adviseOnAgent(fields, ["agent", name], advice);
  adviseOnRules(settings, [], advice);
  return { ...scope, file, origin: "opencode", settings, report };
}
