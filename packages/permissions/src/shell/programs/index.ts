import type { Arg } from "../effects.ts";
import { EDITORS } from "./editors.ts";
import { git } from "./git.ts";
import type { Behaviour, Programs } from "./program.ts";
import { READERS } from "./readers.ts";
import { SEARCHERS } from "./searchers.ts";
import { WRAPPERS } from "./wrappers.ts";
import { WRITERS } from "./writers.ts";

const PROGRAMS: Programs = { ...READERS, ...SEARCHERS, ...EDITORS, ...WRITERS, ...WRAPPERS, git };

export function behaviourOf(name: string, args: readonly Arg[], input?: Arg): Behaviour {
  const program = Object.hasOwn(PROGRAMS, name) ? PROGRAMS[name] : undefined;
  return program?.(args, input) ?? { nature: "unknown", mentions: args };
}
