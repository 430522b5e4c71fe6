import { tmpdir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isInside } from "@omo/core";
import type { PermissionProfile, Sandbox, SandboxEntry } from "./state.ts";

type Access = SandboxEntry["access"];

/** A sandbox as a `[permissions.<name>]` table of Codex's config, or none at all. */
export type Policy =
  "full-access" | { filesystem: Record<string, Access>; network: boolean; globDepth: number | undefined };

const STRICTNESS: readonly Access[] = ["read", "write", "deny"];
const SPECIAL_FOLDERS: Record<string, string> = { ":root": sep, ":tmpdir": tmpdir(), ":slash_tmp": "/tmp" };
const SPECIAL_KEYS = [...Object.keys(SPECIAL_FOLDERS), ":minimal"];

const cannot = (what: string): Error => new Error(`omo cannot give a child this thread's sandbox: ${what}.`);

const within = (folder: string, path: string): boolean => isInside(path, folder);

function keyOf({ path }: SandboxEntry): string {
  if (path.type === "path") return path.path;
  if (path.type === "glob_pattern") return path.pattern;
  const key = `:${path.value?.kind}`;
  if (!SPECIAL_KEYS.includes(key) || path.value.subpath) throw cannot(`it has the rule ${JSON.stringify(path)}`);
  return key;
}

function policyOf({ type, file_system, network }: PermissionProfile): Policy {
  if (type === "disabled") return "full-access";
  if (type !== "managed" || !file_system) throw cannot(`it is of the kind "${type}"`);
  const filesystem: Record<string, Access> = file_system.type === "unrestricted" ? { ":root": "write" } : {};
  for (const entry of file_system.entries ?? []) {
    const key = keyOf(entry);
    if (!STRICTNESS.includes(entry.access)) throw cannot(`it grants "${entry.access}" on ${key}`);
    // Codex settles a tie for one path the same way: deny, then write, then read.
    const rival = filesystem[key] ?? "read";
    filesystem[key] = STRICTNESS.indexOf(rival) > STRICTNESS.indexOf(entry.access) ? rival : entry.access;
  }
  return { filesystem, network: network === "enabled", globDepth: file_system.glob_scan_max_depth ?? undefined };
}

/** The rules for a project, carried over to its copy. The original can then only be read. */
function moved(filesystem: Record<string, Access>, from: string, to: string): Record<string, Access> {
  const rules = Object.entries(filesystem).map(([key, access]) => ({ key, access, path: SPECIAL_FOLDERS[key] ?? key }));
  const located = rules.filter(({ key }) => key !== ":minimal");
  const inside = located.filter(({ path }) => within(from, path));
  const reachesInside = ({ path }: { path: string }): boolean =>
    within(from, path) || (/[*?[{]/.test(path) && within(path.replace(/[^\\/]*[*?[{].*/, ""), from));
  if (located.some((rule) => rule.access === "deny" && reachesInside(rule))) {
    throw cannot("it hides files in the project, which an isolated copy would expose");
  }
  const [nearest] = located.filter(({ path }) => within(path, from)).sort((a, b) => b.path.length - a.path.length);
  const result = { ...filesystem };
  if (nearest && nearest.access !== "deny") Object.assign(result, { [from]: "read", [to]: nearest.access });
  // A worktree's `.git` names its repository, so it is as protected as the original's.
  if (result[to] === "write") result[join(to, ".git")] = "read";
  for (const { key, path, access } of inside) {
    Object.assign(result, { [key]: "read", [join(to, relative(from, path))]: access });
  }
  return result;
}

/** The caller's sandbox, or a narrower one. Throws when it cannot be reproduced. */
export function childPolicy(
  sandbox: Sandbox,
  { readOnly, move }: { readOnly: boolean; move?: { from: string; to: string } },
): Policy {
  const policy = policyOf(sandbox.profile);
  if (policy === "full-access") {
    return readOnly ? { filesystem: { ":root": "read" }, network: true, globDepth: undefined } : policy;
  }
  const rules = Object.entries(move ? moved(policy.filesystem, move.from, move.to) : policy.filesystem);
  const narrowed = rules.map(([key, access]) => [key, readOnly && access === "write" ? "read" : access]);
  return { ...policy, filesystem: Object.fromEntries(narrowed) };
}

/** Whether the sandbox that Codex really gave a child grants nothing beyond the policy. */
export function obeys(sandbox: Sandbox, wanted: Policy): boolean {
  if (wanted === "full-access") return true;
  const given = policyOf(sandbox.profile);
  if (given === "full-access" || (given.network && !wanted.network)) return false;
  // Codex may add paths to read for its own helpers, and an administrator may add denials.
  const denied = Object.keys(wanted.filesystem).filter((key) => wanted.filesystem[key] === "deny");
  const isHarmless = (key: string, access: Access): boolean =>
    access === "deny" || (access === "read" && !denied.some((hidden) => isAbsolute(hidden) && within(hidden, key)));
  const asked = Object.entries(given.filesystem).filter(
    ([key, access]) => key in wanted.filesystem || !isHarmless(key, access),
  );
  return isDeepStrictEqual(Object.fromEntries(asked), wanted.filesystem);
}
