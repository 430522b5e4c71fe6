import { join } from "node:path";
import type { Files } from "@omo/core";
import { localFiles } from "@omo/harness/files";
import type { Json } from "../json-rpc.ts";
import { bundleFolder } from "../places.ts";
import { type Subprocess, startSubprocess } from "../subprocess.ts";
import { inSandbox } from "./confine.ts";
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
  busy: number;
  timer?: NodeJS.Timeout;
}

/** MCP servers run outside Codex's sandbox, so our file access happens in workers that run inside it. */
export function createSandboxedFiles(): SandboxedFiles {
  const workers = new Map<string, Worker>();

  function start(sandbox: Sandbox): Worker {
    const { json, cwd } = sandbox;
    const command = inSandbox(sandbox, [process.execPath, join(bundleFolder(), "files-worker.js")]);
    const worker: Worker = { process: startSubprocess(command, { cwd }), busy: 0 };
    void worker.process.ended.then(() => workers.get(json) === worker && workers.delete(json));
    return worker;
  }

  async function retire(key: string, worker: Worker): Promise<void> {
    if (worker.busy > 0) return;
    if (workers.get(key) === worker) workers.delete(key);
    await worker.process.close();
  }

  async function send(sandbox: Sandbox, method: string, params: Json): Promise<string> {
    // Denials bind to the files that exist when a sandbox starts, so such a sandbox is never reused.
    const reusable = !sandbox.profile.file_system?.entries?.some(({ access }) => access === "deny");
    const worker = workers.get(sandbox.json) ?? start(sandbox);
    if (reusable) workers.set(sandbox.json, worker);
    clearTimeout(worker.timer);
    worker.busy++;
    try {
      return await worker.process.request(method, params);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!REFUSALS.includes(code)) throw error;
      const advice = method === "read" ? "" : " apply_patch can ask the user for approval, where that is allowed.";
      const message = `Codex's sandbox or the file's permissions do not let omo ${method} ${params.path}.${advice}`;
      throw Object.assign(new Error(message), { code });
    } finally {
      worker.busy--;
      if (reusable) worker.timer = setTimeout(retire, IDLE_MS, sandbox.json, worker).unref();
      else await retire(sandbox.json, worker);
    }
  }

  function inside(sandbox: Sandbox): Files {
    return {
      read: async (path) => Buffer.from(await send(sandbox, "read", { path }), "base64"),
      write: async (path, bytes) =>
        void (await send(sandbox, "write", { path, base64: Buffer.from(bytes).toString("base64") })),
      remove: async (path) => void (await send(sandbox, "remove", { path })),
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
