import type { TrustItem } from "@omo/config";
import type { Actor, Effect, HostSkill, Session } from "@omo/core";
import type { Delegating } from "@omo/core/template";
import type { ConnectionOptions } from "@omo/mcp-registry";
import type { Access } from "@omo/mcp-registry/feature";
import type { Library } from "../library.ts";
import type { Place } from "../sources.ts";

export interface SkillsOptions extends Delegating {
  library: Library;
  place: Place;
  /** With `hostAsks`, a question that the host puts itself about the `skill` tool counts as allowed. */
  effectOf(session: Session, id: string, hostAsks?: boolean): Effect;
  /** The skills that are part of an agent's prompt. */
  preloaded(actor: Actor): readonly string[];
  /** False for a skill of the host's that the user has switched off. */
  accepts?(skill: HostSkill): boolean;
  allows(item: TrustItem): boolean;
  /** Called with the folder of a skill that was loaded. */
  allowReading(folder: string): void;
  mcp: Omit<ConnectionOptions, "cwd"> & { access: Access; disabled: readonly string[] };
}
