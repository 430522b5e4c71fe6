import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { tasksFolder } from "@omo/background-tasks/feature";
import type { Feature, Limits } from "@omo/core";
import { createPolicy, type Policy, type PolicyOptions } from "@omo/permissions";
import { permissionsFeature } from "@omo/permissions/feature";
import type { Basics, Setup } from "../setup.ts";

/** Only these are filled in when a command is judged, since a verdict quotes the command and must not hold a secret. */
const isPath = (entry: [string, string | undefined]): entry is [string, string] =>
  /(HOME|DIR|ROOT|TMP|TEMP|APPDATA)$/.test(entry[0]) && isAbsolute(entry[1] ?? "");

export const policyBasics = ({ root, home, env, services }: Basics): PolicyOptions => ({
  root,
  home,
  readsByShell: !services.host.tools.includes("read"),
  variables: Object.fromEntries(Object.entries(env).filter(isPath)),
});

export function policyFor(setup: Basics): Policy {
  const { config, edition, env, home, hookEnabled, loaded, services, team } = setup;
  const { sources, lost } = loaded.permissions;
  const writesAnywhere = hookEnabled("prometheus-md-only") ? {} : { onlyWrites: undefined };
  const policy = createPolicy({
    ...policyBasics(setup),
    lost,
    sources: sources.map((source) => ({ ...source, hostEnforced: source.origin === edition })),
    limitsOf: (actor): Limits => ({ ...team.limitsOf(actor), ...writesAnywhere }),
    defaults: !services.host.hasPermissions,
    temporaryFolders: [tmpdir(), "/tmp"],
    disabledTools: config.disabled_tools,
  });
  // Where omo and the hosts save an output that was too long to show.
  policy.allowReading(tasksFolder(home));
  policy.allowReading(join(tmpdir(), "pi-bash-*.log"));
  policy.allowReading(join(env.XDG_DATA_HOME ?? join(home, ".local", "share"), "opencode", "tool-output"));
  return policy;
}

export function wirePermissions({ permissions, isOwnTool }: Setup): Feature[] {
  return [permissionsFeature(permissions, isOwnTool)];
}
