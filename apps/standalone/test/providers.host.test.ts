import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createHttp2Server } from "node:http2";
import { text } from "node:stream/consumers";
import { crc32, deflateSync } from "node:zlib";
import { read } from "@omo/testkit/vitest";
import { expect, onTestFinished } from "vitest";
import { standalone } from "./standalone.ts";

// The formats that the scripted model does not speak. Each is a chunk of the bundle that nothing else loads.

const ANSWER = "I have read it.";
const INPUT = { path: "a.txt" };
const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const uint32 = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
const checked = (...parts) => Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);

function awsEvent([type, payload]) {
  const header = (name, value) =>
    `${String.fromCharCode(name.length)}${name}\x07\0${String.fromCharCode(value.length)}${value}`;
  const head = Buffer.from(header(":message-type", "event") + header(":event-type", type));
  const body = Buffer.from(JSON.stringify(payload));
  return checked(checked(uint32(16 + head.length + body.length), uint32(head.length)), head, body);
}

const gemini = (calls) => {
  const part = calls ? { functionCall: { name: "read", args: INPUT } } : { text: ANSWER };
  return sse({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] });
};

const bedrock = (calls) => {
  const at = { contentBlockIndex: 0 };
  const events = {
    messageStart: { role: "assistant" },
    ...(calls && { contentBlockStart: { ...at, start: { toolUse: { toolUseId: "c1", name: "read" } } } }),
    contentBlockDelta: { ...at, delta: calls ? { toolUse: { input: JSON.stringify(INPUT) } } : { text: ANSWER } },
    contentBlockStop: at,
    messageStop: { stopReason: calls ? "tool_use" : "end_turn" },
  };
  return Buffer.concat(Object.entries(events).map(awsEvent));
};

const interactions = (calls) => {
  const step = calls ? { type: "function_call", id: "c1", name: "read" } : { type: "model_output" };
  const delta = calls ? { type: "arguments_delta", arguments: JSON.stringify(INPUT) } : { type: "text", text: ANSWER };
  return sse(
    { event_type: "step.start", index: 0, step },
    { event_type: "step.delta", index: 0, delta },
    { event_type: "step.stop", index: 0 },
    { event_type: "interaction.completed", interaction: { status: calls ? "requires_action" : "completed" } },
  );
};

const piMessages = (calls) => {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const toolCall = { type: "toolCall", id: "c1", name: "read", arguments: INPUT };
  const [start, end] = calls
    ? [
        { type: "toolcall_start", id: "c1", toolName: "read" },
        { type: "toolcall_end", toolCall },
      ]
    : [{ type: "text_start" }, { type: "text_end", content: ANSWER }];
  const usage = { ...none, totalTokens: 0, cost: { ...none, total: 0 } };
  const done = { type: "done", reason: calls ? "toolUse" : "stop", usage };
  return sse({ type: "start" }, { ...start, contentIndex: 0 }, { ...end, contentIndex: 0 }, done);
};

const claim = { "https://api.openai.com/auth": { chatgpt_account_id: "a" } };

/** `like` is the path at which the scripted model answers in the same way. */
const FORMATS = {
  "google-generative-ai": { reply: gemini, topP: '"topP":0.5' },
  "google-vertex": { reply: gemini, topP: '"topP":0.5' },
  "google-interactions": { reply: interactions, topP: '"top_p":0.5', headers: { authorization: "Bearer k" } },
  "bedrock-converse-stream": { reply: bedrock, topP: '"topP":0.5', serve: createHttp2Server },
  "pi-messages": { reply: piMessages },
  "mistral-conversations": { like: "/chat/completions", topP: '"top_p":0.5' },
  "azure-openai-responses": { like: "/responses", topP: '"top_p":0.5' },
  "openai-codex-responses": { like: "/responses", apiKey: `a.${btoa(JSON.stringify(claim))}.c` },
};

standalone(
  "a tool call and its result make the round trip in every other provider's format",
  {
    files: { "a.txt": "quokka\n" },
    config: { agents: { sisyphus: { top_p: 0.5 } } },
    hostConfig: { transport: "sse", retry: { enabled: false } },
    env: { AWS_ACCESS_KEY_ID: "a", AWS_SECRET_ACCESS_KEY: "b", AWS_EC2_METADATA_DISABLED: "true" },
  },
  async (host) => {
    for (const [api, { reply, like, topP = "", serve = createServer, ...login }] of Object.entries(FORMATS)) {
      const bodies = [];
      const server = serve(async (request, response) => {
        const compressed = request.headers["content-encoding"] === "zstd";
        const body = await text(
          compressed ? request.pipe((await import("node:zlib")).createZstdDecompress()) : request,
        );
        bodies.push(body);
        const relayed = like && (await fetch(host.model.url + like, { method: "POST", body }));
        response.writeHead(200, { "content-type": "text/event-stream" });
        response.end(relayed ? await relayed.text() : reply(bodies.length === 1));
      });
      onTestFinished(() => void server.close());
      await once(server.listen(0, "127.0.0.1"), "listening");
      const baseUrl = `http://127.0.0.1:${server.address().port}`;
      const lab = { api, baseUrl, apiKey: "k", ...login, models: [{ id: "m" }] };
      host.home.write({ ".omo/agent/models.json": { providers: { lab } } });

      const run = await host.run({ main: [read("a.txt"), ANSWER] }, { args: ["--model", "lab/m"] });
      expect.soft(run.stdout, `${api}: ${run.stderr}`).toBe(`${ANSWER}\n`);
      expect.soft(bodies[1], api).toContain("quokka");
      expect.soft(bodies[0], api).toContain(topP);
    }
    expect(host.model.refused).toEqual([]);
  },
);

standalone("a large image is scaled down before it is sent", {}, async (host) => {
  const [width, height] = [4000, 8];
  const chunk = (type, data) => Buffer.concat([uint32(data.length), checked(Buffer.from(type), data)]);
  const png = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([uint32(width), uint32(height), Buffer.from([8, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.alloc((width + 1) * height))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  host.project.write({ "wide.png": png });
  const run = await host.run({ main: [read("wide.png")] });
  const [, sent] = /data:image\/png;base64,([^"]+)/.exec(JSON.stringify(run.sent("main", 1).body));
  expect(Buffer.from(sent, "base64").readUInt32BE(16)).toBe(2000);
});
