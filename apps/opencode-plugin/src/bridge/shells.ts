import { ChildProcess } from "node:child_process";
import { guardGroup } from "@omo/core/process";

/** Its value is the id of the host's process, so that a host started from such a shell takes it for another's. */
const MARK = "OMO_HOST_PID";
const WATCHED = Symbol.for("omo.shells");

interface Spawning extends ChildProcess {
  spawn(options: { detached?: boolean; env?: Record<string, string> }): unknown;
  [WATCHED]?: boolean;
}

/**
 * The host starts each shell command in a process group of its own, which a kill of the host leaves running, and tells
 * no plugin its id. This ends the commands with the host. Returns the variable by which it knows them.
 */
export function watchShells(): Record<string, string> {
  const mark = String(process.pid);
  const prototype = ChildProcess.prototype as Spawning;
  if (!prototype[WATCHED]) {
    const { spawn } = prototype;
    prototype[WATCHED] = true;
    prototype.spawn = function (this: Spawning, options): unknown {
      const result = spawn.call(this, options);
      if (this.pid && options.detached && options.env?.[MARK] === mark) this.once("exit", guardGroup(this.pid).release);
      return result;
    };
  }
  return { [MARK]: mark };
}
