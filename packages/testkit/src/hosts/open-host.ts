import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { type Folder, folderAt, temporaryFolder } from "../folder.ts";
import type { ModelRequest } from "../model/request.ts";
import type { Script } from "../model/script.ts";
import { type Recording, type ScriptedModel, startModel } from "../model/server.ts";
import type { HostOptions, Launcher, Site, Turn } from "./driver.ts";
import { DRIVERS, type HostName } from "./names.ts";
import { type Exit, type Started, startProcess } from "./process.ts";

export interface RunOptions extends Partial<Turn> {
  stdin?: string;
  /** The run is killed, and rejects, after this long. */
  timeoutMs?: number;
}

export interface Run extends Exit, Pick<Recording, "requests" | "of"> {
  /** A conversation's request, counted from 0 or back from -1. Throws, with the host's output, when there is none. */
  sent(conversation: string, index: number): ModelRequest;
}

export interface Running extends Started, Pick<Recording, "requests" | "of" | "request"> {
  done: Promise<Run>;
}

/** A real host in a scratch HOME, which lasts from run to run. */
export interface RealHost extends Pick<Launcher, "command"> {
  name: HostName;
  home: Folder;
  project: Folder;
  env: Record<string, string>;
  model: ScriptedModel;
  /** One unattended turn. It rejects when a step throws, but not for the exit code. */
  run(script: Script, options?: RunOptions): Promise<Run>;
  /** The same, for a test that acts while the host is running. */
  start(script: Script, options?: RunOptions): Running;
  /** The host's program with other arguments, such as `serve`. */
  launch(args: readonly string[]): Started;
  /** Ends its processes and removes its folders. */
  close(): Promise<void>;
}

function scratchEnvironment(scratch: Folder, url: string): Record<string, string> {
  const home = scratch.path("home");
  const tmp = folderAt(scratch.path("tmp")).root;
  // Whatever a host or a plugin tries to fetch goes to the scripted model's server, which refuses it.
  const proxy = new URL(url).origin;
  const direct = "127.0.0.1,localhost";
  return {
    PATH: process.env.PATH ?? "",
    ...(process.env.SystemRoot && { SystemRoot: process.env.SystemRoot, USERPROFILE: home, TEMP: tmp }),
    HOME: home,
    TMPDIR: tmp,
    PWD: scratch.path("project"),
    NO_COLOR: "1",
    DO_NOT_TRACK: "1",
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    NO_PROXY: direct,
    http_proxy: proxy,
    https_proxy: proxy,
    no_proxy: direct,
  };
}

function explain(problem: string, { stdout, stderr }: Started["output"], { requests }: Recording): Error {
  const seen = requests.map(({ conversation, model, latest }) => `${conversation} on ${model}: ${latest.slice(-300)}`);
  const sections = [problem, "Requests:", ...seen, "stdout:", stdout.slice(-2000), "stderr:", stderr.slice(-4000)];
  return new Error(sections.join("\n"));
}

export async function openHost(name: HostName, given: HostOptions = {}): Promise<RealHost> {
  const driver = DRIVERS[name];
  const options = {
    ...given,
    models: given.models ?? [driver.defaultModel],
    format: given.format ?? driver.formats[0],
  };
  if (!driver.formats.includes(options.format)) throw new Error(`${name} does not speak the ${options.format} format.`);

  const model = await startModel({ models: options.models, translate: driver.translate });
  const scratch = temporaryFolder();
  const home = folderAt(scratch.path("home"), {
    ...(options.config && { ".omo/omo.jsonc": options.config }),
    ...options.home,
  });
  const project = folderAt(scratch.path("project"), options.files);
  const env = { ...scratchEnvironment(scratch, model.url), ...options.env };
  const site: Site = { home, project, env, options, url: model.url };
  const processes: Started[] = [];

  async function close(): Promise<void> {
    for (const started of processes) started.kill();
    await Promise.allSettled([model.close(), ...processes.map(({ exited }) => exited)]);
    if (process.env.OMO_TEST_KEEP) process.stderr.write(`Kept ${scratch.root}\n`);
    // A process in a group of its own may write for a moment longer. Unlike `rmSync`, a retry lists the folder again.
    else await rm(scratch.root, { recursive: true, force: true, maxRetries: 10 });
  }

  let launcher: Launcher;
  try {
    execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: project.root, env });
    launcher = await driver.setUp(site);
  } catch (error) {
    await close();
    throw error;
  }

  function launch(args: readonly string[], stdin?: string): Started {
    const started = startProcess([...launcher.command, ...args], { cwd: project.root, env, stdin });
    processes.push(started);
    return started;
  }

  function start(script: Script, { prompt = "Hello.", stdin, timeoutMs = 90_000, ...turn }: RunOptions = {}): Running {
    const recording = model.play(script);
    const { requests, of } = recording;
    const started = launch(launcher.args({ prompt, ...turn }), launcher.promptOnStdin ? prompt : stdin);
    const failure = (problem: string): Error => explain(`${name} ${problem}.`, started.output, recording);
    let timer: NodeJS.Timeout;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(failure(`was still running after ${timeoutMs} ms`)), timeoutMs);
    });
    const finished = started.exited.then((exit): Run => {
      const sent: Run["sent"] = (conversation, index) => {
        const request = of(conversation).at(index);
        if (!request) throw failure(`ended with ${exit.code} and sent no request ${index} for ${conversation}`);
        return request;
      };
      return { ...exit, requests, of, sent };
    });
    const done = Promise.race([recording.broken, late, finished]).finally(() => clearTimeout(timer));
    done.catch(started.kill);
    const request: Running["request"] = (conversation, index = 0) =>
      Promise.race([recording.request(conversation, index), done.then((run) => run.sent(conversation, index))]);
    return { ...started, requests, of, request, done };
  }

  const run: RealHost["run"] = (script, runOptions) => start(script, runOptions).done;
  return { name, home, project, env, model, command: launcher.command, run, start, launch, close };
}
