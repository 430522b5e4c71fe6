import { fileURLToPath } from "node:url";
import type { Json } from "../json-rpc.ts";
import { withCommand } from "../own-command.ts";

export interface SandboxEntry {
  path:
    | { type: "path"; path: string }
    | { type: "glob_pattern"; pattern: string }
    | { type: "special"; value: { kind: string; subpath?: string } };
  access: "read" | "write" | "deny";
}

export interface PermissionProfile {
  /** `managed`, `disabled` (full access) or `external`. */
  type: string;
  file_system?: { type: "restricted" | "unrestricted"; entries?: SandboxEntry[]; glob_scan_max_depth?: number };
  network?: "restricted" | "enabled";
}

/** The sandbox of the thread that made a call. */
export interface Sandbox {
  profile: PermissionProfile;
  cwd: string;
  /** The Codex executable. */
  codex: string;
  /** As `codex sandbox` takes it. */
  json: string;
}

export function sandboxOf(meta: Json): Sandbox | undefined {
  const state = meta["codex/sandbox-state"] ?? meta["codex/sandbox-state-meta"];
  const codex = meta["codex/sandbox-launcher"]?.codexExecutable;
  if (!state?.permissionProfile || !state.sandboxCwd || !codex) return undefined;
  return { profile: state.permissionProfile, cwd: fileURLToPath(state.sandboxCwd), codex, json: JSON.stringify(state) };
}

export function required(sandbox: Sandbox | undefined): Sandbox {
  if (!sandbox)
    throw new Error(withCommand("Codex did not say which sandbox applies, so omo refuses. Run `omo doctor`."));
  return sandbox;
}
