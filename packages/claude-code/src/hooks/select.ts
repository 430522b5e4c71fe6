import type { Problem, Trust } from "@omo/config";
import { fieldsOf } from "../json-files.ts";
import type { Plugin } from "../plugins.ts";
import type { Settings } from "../settings.ts";
import { describeHook, type Hook, parseHooks } from "./definitions.ts";

interface Choice {
  on: boolean;
  plugins: readonly Plugin[];
}

interface Sources {
  settings: readonly Settings[];
  inProject: Choice;
  /** What the user gets where no project has a say. */
  elsewhere: Choice;
  trust: Pick<Trust, "allows">;
  problems: Problem[];
}

const GUARDS = ["PreToolUse", "UserPromptSubmit"];

const envOf = ({ data }: Settings): [string, string][] =>
  Object.entries(fieldsOf(data.env)).map(([name, value]) => [name, String(value)]);

const allDisabled = (settings: readonly Settings[]): boolean =>
  settings.findLast(({ data }) => typeof data.disableAllHooks === "boolean")?.data.disableAllHooks === true;

/** The hooks that may run. Until it is trusted, a project adds none, changes none and takes no guard away. */
export function selectHooks({ settings, inProject, elsewhere, trust, problems }: Sources): {
  hooks: Hook[];
  hookEnv: Record<string, string>;
} {
  if (!inProject.on && !elsewhere.on) return { hooks: [], hookEnv: {} };
  const files = settings.map((each) => {
    const variables: Hook["variables"] = each.owner === "project" ? { CLAUDE_PROJECT_DIR: each.folder } : {};
    return { ...each, hooks: parseHooks(each.data.hooks, { file: each.file, variables, agent: each.agent }, problems) };
  });
  const users = files.filter(({ owner }) => owner === "user");
  const hooksOf = (sources: readonly { hooks: Hook[] }[]): Hook[] => sources.flatMap(({ hooks }) => hooks);

  function isTrusted(from: (typeof files)[number]): boolean {
    const { file, hooks, data } = from;
    // Values may be secrets, so they bind the trust without being shown.
    const env = envOf(from);
    const revives = data.disableAllHooks === false && allDisabled(users) ? ["disableAllHooks: false"] : [];
    const runs = [...hooks.map(describeHook), ...env.map(([name]) => `sets ${name} for hooks`), ...revives];
    const content = JSON.stringify([hooks.map(({ handler }) => handler), env]);
    return runs.length === 0 || trust.allows({ kind: "hook", file, runs, content });
  }

  const matters = inProject.on && !allDisabled(files) && hooksOf([...files, ...inProject.plugins]).length > 0;
  const allowed = matters ? files.filter((each) => each.owner === "user" || isTrusted(each)) : users;
  const hooks = matters && !allDisabled(allowed) ? hooksOf([...allowed, ...inProject.plugins]) : [];

  const usual = elsewhere.on && !allDisabled(users) ? hooksOf([...users, ...elsewhere.plugins]) : [];
  const lifted = usual.filter((hook) => GUARDS.includes(hook.event) && !hooks.includes(hook));
  const [first] = lifted;
  const mayLift =
    !first || trust.allows({ kind: "switching off your hooks", file: first.file, runs: lifted.map(describeHook) });
  return { hooks: mayLift ? hooks : [...hooks, ...lifted], hookEnv: Object.fromEntries(allowed.flatMap(envOf)) };
}
