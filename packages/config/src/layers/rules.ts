import type { Effect, Rule } from "@omo/core";
import type { PermissionMap, WrittenPermissions } from "../config.ts";
import { canonicalToolName } from "../names.ts";
import type { Data } from "../records.ts";

const asMap = (written: unknown): PermissionMap =>
  (typeof written === "string" ? { "*": written } : written) as PermissionMap;

function rulesOfMap(map: PermissionMap = {}): Rule[] {
  return Object.entries(map).flatMap(([name, value]) =>
    Object.entries(asMap(value)).map(([pattern, effect]) => ({
      permission: canonicalToolName(name),
      pattern,
      effect: effect as Effect,
    })),
  );
}

/** Makes `permission` a map and `permissions` a list. */
export function normalisePermissions({ permission, permissions }: Data): WrittenPermissions {
  const list =
    permissions === undefined || Array.isArray(permissions)
      ? permissions
      : rulesOfMap(asMap(permissions)).map((rule) => ({
          action: rule.permission,
          resource: rule.pattern,
          effect: rule.effect,
        }));
  return { permission: asMap(permission), permissions: list };
}

export function rulesOf({ permission, permissions = [] }: WrittenPermissions): Rule[] {
  const listed = permissions.map(({ action, resource, effect }) => ({
    permission: canonicalToolName(action),
    pattern: resource,
    effect,
  }));
  return [...rulesOfMap(permission), ...listed];
}

/** Takes the rules that are not in force out of what is displayed. */
export function hideRules(holder: WrittenPermissions, inert: (permission: string, effect: Effect) => boolean): void {
  const shown = (name: string, effect: unknown): boolean => !inert(canonicalToolName(name), effect as Effect);
  if (holder.permissions) holder.permissions = holder.permissions.filter(({ action, effect }) => shown(action, effect));
  if (!holder.permission) return;
  const kept = Object.entries(holder.permission).flatMap(([name, value]) => {
    const patterns = Object.entries(asMap(value)).filter(([, effect]) => shown(name, effect));
    return patterns.length === 0 ? [] : [[name, typeof value === "string" ? value : Object.fromEntries(patterns)]];
  });
  holder.permission = Object.fromEntries(kept);
}
