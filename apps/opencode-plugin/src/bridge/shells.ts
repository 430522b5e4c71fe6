import { ChildProcess } from "node:child_process";
import { guardGroup } from "@omo/core/process";

/** As a symbol, it goes with a command's environment as far as `spawn`, and the command never sees it. */
const MARK = Symbol.for("omo.shell");
const WATCHED = Symbol.for("omo.shells");

interface Spawning extends ChildProcess {
  spawn(options: { detached?: boolean; env?: { [MARK]?: boolean } }): unknown;
  [WATCHED]?: boolean;
}

function guard(command: ChildProcess, pid: number): void {
  try {
    command.once("exit", guardGroup(pid).release);
  } catch {
    // The command is already running, and the host must get hold of it even when no further process can be started.
  }
}

/**
 * The host starts each shell command in a process group of its own, which a kill of the host leaves running, and tells
 * no plugin its id. This ends the commands with the host. Returns the mark for their environment.
 */
export function watchShells(): object {
  const prototype = ChildProcess.prototype as Spawning;
  if (!prototype[WATCHED]) {
    const { spawn } = prototype;
    prototype[WATCHED] = true;
    prototype.spawn = function (this: Spawning, options): unknown {
      const result = spawn.call(this, options);
      if (this.pid && options?.detached && options.env?.[MARK]) guard(this, this.pid);
      return result;
    };
  }
  return { [MARK]: true };
}
