import type { ChildProcess } from "node:child_process";
import { EventEmitter, on, once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Json } from "../model/request.ts";
import type { RealHost } from "./open-host.ts";

export interface ServedSession {
  id: string;
  /** Resolves once the host has the message, not when the turn ends. */
  prompt(text: string): Promise<void>;
  command(name: string, args?: string): Promise<void>;
  compact(): Promise<void>;
  interrupt(): Promise<void>;
  /** Waits until it next goes idle. Call it before what makes it work. */
  idle(): Promise<void>;
}

/** `opencode serve` of either version, driven as a TUI or an editor would. */
export interface OpenCodeServer {
  api(method: string, path: string, body?: object): Promise<Json>;
  session(): Promise<ServedSession>;
  /** The data of the next event of that type that passes the test. */
  event(type: string, test?: (data: Json) => boolean): Promise<Json>;
  /** Answers the next permission prompt, and returns it. */
  answer(reply: "once" | "always" | "reject"): Promise<Json>;
  /** Notices are printed here. */
  stderr(): string;
  process: ChildProcess;
}

const PASSWORD = "test";

async function listen(host: RealHost): Promise<{ url: string } & Pick<OpenCodeServer, "stderr" | "process">> {
  Object.assign(host.env, { OPENCODE_PASSWORD: PASSWORD, OPENCODE_SERVER_PASSWORD: PASSWORD });
  const { process: child, output, exited } = host.launch(["serve", "--hostname", "127.0.0.1", "--port", "0"]);
  const died = exited.then(() => Promise.reject(new Error(`The server ended: ${output.stderr}`)));
  for (;;) {
    const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout) ?? [];
    if (url) return { url, stderr: () => output.stderr, process: child };
    await Promise.race([once(child.stdout as Readable, "data"), died]);
  }
}

export async function serveOpenCode(host: RealHost): Promise<OpenCodeServer> {
  const v1 = host.name === "opencode1";
  const { url, ...launched } = await listen(host);
  const headers = { "content-type": "application/json", authorization: `Basic ${btoa(`opencode:${PASSWORD}`)}` };
  const send = (method: string, path: string, body?: object): Promise<Response> =>
    fetch(`${url}${v1 ? "" : "/api"}${path}`, { method, headers, body: body && JSON.stringify(body) });

  const api: OpenCodeServer["api"] = async (method, path, body) => {
    const response = await send(method, path, body);
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    const parsed = text ? JSON.parse(text) : undefined;
    return v1 ? parsed : parsed?.data;
  };

  const busy = new Set<string>();
  const events = new EventEmitter();
  createInterface(Readable.fromWeb((await send("GET", "/event")).body as never))
    // The stream breaks when the test ends the server.
    .on("error", () => {})
    .on("line", (line) => {
      const {
        type,
        properties,
        data = properties,
      } = line.startsWith("data:") ? JSON.parse(line.slice(5)) : ({} as Json);
      const ends = /^session\.(idle|execution\.(succeeded|failed|interrupted))$/.test(type);
      // OpenCode 1 goes idle twice after an abort.
      if (ends && (busy.delete(data.sessionID) || !v1)) events.emit("idle", data);
      if (data?.status?.type === "busy") busy.add(data.sessionID);
      if (type) events.emit(type, data);
    });

  const event: OpenCodeServer["event"] = async (type, test = () => true) => {
    for await (const [data] of on(events, type)) if (test(data)) return data;
  };

  return {
    api,
    event,
    ...launched,
    async answer(reply): Promise<Json> {
      const request = await event("permission.asked");
      const path = `${v1 ? "" : `/session/${request.sessionID}`}/permission/${request.id}/reply`;
      await api("POST", path, v1 ? { reply } : { decision: reply });
      return request;
    },
    async session(): Promise<ServedSession> {
      const { id } = await api("POST", "/session", { title: "test" });
      const post = (path: string, body: object = {}): Promise<void> => api("POST", `/session/${id}/${path}`, body);
      return {
        id,
        prompt: (text) => (v1 ? post("prompt_async", { parts: [{ type: "text", text }] }) : post("prompt", { text })),
        command: (name, text = "") => post("command", v1 ? { command: name, arguments: text } : { name, text }),
        async compact(): Promise<void> {
          if (!v1) return post("compact");
          const { model } = await api("GET", `/session/${id}`);
          return post("summarize", { providerID: model.providerID, modelID: model.id });
        },
        interrupt: () => post(v1 ? "abort" : "interrupt"),
        idle: () => event("idle", ({ sessionID }) => sessionID === id),
      };
    },
  };
}
