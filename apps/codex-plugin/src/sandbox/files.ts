import { join } from "node:path";
import type { Files } from "@omo/core";
import { localFiles } from "@omo/harness/files";
import { bundleFolder } from "../places.ts";
import { type Subprocess, startSubprocess } from "../subprocess.ts";
import { inSandbox } from "./confine.ts";
import { createDeltas, type Deltas } from "./deltas.ts";
import type { Sandbox } from "./state.ts";

/** While a sandbox lives, Codex keeps empty stand-ins for `.git` and the like in the project, so workers rest early. */
const IDLE_MS = 20_000;
const REFUSALS: readonly unknown[] = ["EROFS", "EACCES", "EPERM"];

export interface SandboxedFiles {
  /** Each access asks for the sandbox anew, since background work outlasts a change of it. */
  of(sandbox: () => Sandbox): Files;
  /** Ends the idle workers. The next use starts a new one. */
  rest(): Promise<void>;
}

interface Worker {
  process: Subprocess;
  deltas: Deltas;
  busy: number;
  timer?: NodeJS.Timeout;
}

/** MCP servers run outside Codex's sandbox, so our file access happens in workers that run inside it. */
export function createSandboxedFiles(): SandboxedFiles {
  const workers = new Map<string, Worker>();

  function start(sandbox: Sandbox): Worker {
    const { json, cwd } = sandbox;
    const command = inSandbox(sandbox, [process.execPath, join(bundleFolder(), "files-worker.js")]);
    const worker: Worker = { process: startSubprocess(command, { cwd }), deltas: createDeltas(), busy: 0 };
    void worker.process.ended.then(() => workers.get(json) === worker && workers.delete(json));
    return worker;
  }

  async function retire(key: string, worker: Worker): Promise<void> {
    if (worker.busy > 0) return;
    if (workers.get(key) === worker) workers.delete(key);
    await worker.process.close();
  }

  async function send(sandbox: Sandbox, method: keyof Files, path: string, bytes?: Uint8Array): Promise<Buffer> {
    // Denials bind to the files that exist when a sandbox starts, so such a sandbox is never reused.
    const reusable = !sandbox.profile.file_system?.entries?.some(({ access }) => access === "deny");
    const worker = workers.get(sandbox.json) ?? start(sandbox);
    if (reusable) workers.set(sandbox.json, worker);
    clearTimeout(worker.timer);
    worker.busy++;
    try {
      const reply = await worker.process.request(method, { path, content: bytes && worker.deltas.pack(bytes) });
      return method === "read" ? worker.deltas.unpack(reply) : Buffer.alloc(0);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!REFUSALS.includes(code)) throw error;
      const advice = method === "read" ? "" : " apply_patch can ask the user for approval, where that is allowed.";
      const message = `Codex's sandbox or the file's permissions do not let omo ${method} ${path}.${advice}`;
      throw Object.assign(new Error(message), { code });
    } finally {
      worker.busy--;
      if (reusable) worker.timer = setTimeout(retire, IDLE_MS, sandbox.json, worker).unref();
      else await retire(sandbox.json, worker);
    }
  }

  function inside(sandbox: Sandbox): Files {
    return {
      read: (path) => send(sandbox, "read", path),
      write: async (path, bytes) => void (await send(sandbox, "write", path, bytes)),
      remove: async (path) => void (await send(sandbox, "remove", path)),
    };
  }

  return {
    of(sandbox): Files {
      const current = (): Files => (sandbox().profile.type === "disabled" ? localFiles : inside(sandbox()));
      return {
        read: async (path) => current().read(path),
        write: async (path, bytes) => current().write(path, bytes),
        remove: async (path) => current().remove(path),
      };
    },
    async rest(): Promise<void> {
      await Promise.all([...workers].map(([key, worker]) => retire(key, worker)));
    },
  };
}
