import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { gate } from "../gate.ts";
import { anthropic } from "./anthropic.ts";
import { chat } from "./chat.ts";
import { type Json, type ModelRequest, summarise, type WireFormat } from "./request.ts";
import { responses } from "./responses.ts";
import { follow, type Reply, type Script, type ToolCall } from "./script.ts";
import type { Wire } from "./wire.ts";

const WIRES: Record<WireFormat, Wire> = { chat, responses, anthropic };

export interface ModelOptions {
  script?: Script;
  /** What `GET /v1/models` lists. Any name is answered. */
  models?: readonly string[];
  /** Puts a neutral call into a host's terms. */
  translate?(call: ToolCall, request: ModelRequest): ToolCall;
}

/** All that the model saw while it followed one script. */
export interface Recording {
  requests: ModelRequest[];
  /** The requests of one conversation. */
  of(conversation: string): ModelRequest[];
  /** Waits for a conversation's request, counted from 0. */
  request(conversation: string, index?: number): Promise<ModelRequest>;
  /** Rejects when a step throws, as a failed `expect` does. It never resolves. */
  broken: Promise<never>;
}

export interface ScriptedModel {
  /** Ends in `/v1`. */
  url: string;
  /** Of the script being followed. */
  recording: Recording;
  /** Where hosts tried to go with this server as their proxy. It lets nothing through. */
  refused: string[];
  /** Starts afresh with another script. */
  play(script: Script): Recording;
  close(): Promise<void>;
}

interface Playback extends Recording {
  replyTo(request: ModelRequest): Promise<Reply>;
  abort(error: unknown): void;
}

function startPlayback(script: Script): Playback {
  const requests: ModelRequest[] = [];
  const next = follow(script);
  const failure = gate<unknown>();
  const broken = failure.opened.then((error) => Promise.reject(error));
  broken.catch(() => {});
  let arrival = gate();
  const of: Recording["of"] = (name) => requests.filter(({ conversation }) => conversation === name);
  const request: Recording["request"] = async (name, index = 0) =>
    of(name)[index] ?? arrival.opened.then(() => request(name, index));
  return {
    requests,
    of,
    request,
    broken,
    abort: failure.open,
    replyTo(request): Promise<Reply> {
      requests.push(request);
      arrival.open();
      arrival = gate();
      return next(request);
    },
  };
}

function sendJson(response: ServerResponse, status: number, body: object, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** Serves a script on loopback as OpenAI chat completions, OpenAI Responses and Anthropic messages, all streamed. */
export async function startModel({
  script = {},
  models = ["scripted"],
  translate,
}: ModelOptions = {}): Promise<ScriptedModel> {
  let playback = startPlayback(script);
  let answers = 0;
  const refused: string[] = [];

  async function send(reply: Reply, request: ModelRequest, response: ServerResponse): Promise<void> {
    if (reply.error) {
      const { status, message, headers } = reply.error;
      return sendJson(response, status, { type: "error", error: { type: "scripted", message } }, headers);
    }
    const id = ++answers;
    const { head, tail } = WIRES[request.format].stream({
      id: `reply_${id}`,
      model: request.model,
      text: reply.text ?? "",
      thinking: reply.thinking,
      calls: (reply.calls ?? []).map((call, index) => ({
        ...(call.native || !translate ? call : translate(call, request)),
        id: `call_${id}_${index}`,
      })),
      usage: reply.usage ?? { input: 100, output: 5 },
    });
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (!reply.until && !reply.cut) return void response.end([...head, ...tail].join(""));
    await new Promise((flushed) => response.write(head.join(""), flushed));
    await reply.until;
    if (reply.cut) response.destroy();
    else response.end(tail.join(""));
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.replace(/\?.*/, "") ?? "";
    if (path === "/v1/models") {
      return sendJson(response, 200, { object: "list", data: models.map((id) => ({ id, object: "model" })) });
    }
    const format = (Object.keys(WIRES) as WireFormat[]).find((name) => WIRES[name].path === path);
    if (!format || incoming.method !== "POST") {
      if (!path.startsWith("/")) refused.push(path);
      return sendJson(response, 404, { error: { message: `The scripted model does not serve ${path}` } });
    }
    // A host may be stopped while it is still sending.
    const body: Json = await json(incoming).catch((error) => (incoming.complete ? Promise.reject(error) : undefined));
    if (!body) return;
    const receivedAt = performance.now();
    const prompt = WIRES[format].parse(body);
    const dropped = new Promise<boolean>((resolve) => response.on("close", () => resolve(!response.writableEnded)));
    const { headers } = incoming;
    const request: ModelRequest = {
      ...prompt,
      ...summarise(prompt),
      format,
      model: body.model,
      body,
      headers,
      receivedAt,
      dropped,
    };
    await send(await playback.replyTo(request), request, response);
    request.answeredAt = performance.now();
  }

  const server = createServer((incoming, response) => {
    const { abort } = playback;
    handle(incoming, response).catch((error) => {
      abort(error);
      if (response.headersSent) response.destroy();
      else sendJson(response, 400, { error: { message: `The script failed: ${error}` } });
    });
  });
  server.on("connect", (incoming, socket) => {
    refused.push(incoming.url ?? "");
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    refused,
    get recording(): Recording {
      return playback;
    },
    play(next): Recording {
      playback = startPlayback(next);
      return playback;
    },
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
    },
  };
}
