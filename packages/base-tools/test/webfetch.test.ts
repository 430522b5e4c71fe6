import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { withTools } from "./tools.ts";

/** Each route is a status, headers and a body. */
async function site(routes) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const [status, headers, body] = routes[url] ?? [404, {}, "No such page"];
    response.writeHead(status, headers).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, asked, server };
}

const typed = (type, body) => [200, { "content-type": type }, body];

test("HTML becomes Markdown with code, tables and absolute links", async () => {
  const html = `<!doctype html><head><meta charset="iso-8859-1"><style>p{}</style></head><script>x()</script>
    <h1>Café <a href="#top">#</a></h1><p>Call a_b, see <a href="../api">the API</a>.<img src="data:image/png;base64,AAAA"><svg><text>s</text></svg>
    <pre><code class="language-js">a &lt; b\n  c</code></pre><table><tr><th>k<th>v<tr><td>a|b<td></table>`;
  const { origin } = await site({
    "/docs/page": typed("text/html", Buffer.from(html, "latin1")),
    "/data": typed("application/json", '{"a":"<b>"}'),
  });
  const { call } = await withTools();
  expect((await call("webfetch", { url: `${origin}/docs/page` })).text).toBe(
    `# Café #\n\nCall a_b, see [the API](${origin}/api).\n\n\`\`\`js\na < b\n  c\n\`\`\`\n\n| k | v |\n| --- | --- |\n| a\\|b |  |`,
  );
  expect((await call("webfetch", { url: `${origin}/data` })).text).toBe('{"a":"<b>"}');
});

test("a redirect is judged like the first URL", async () => {
  const to = (location) => [302, { location }];
  const { origin, asked } = await site({
    "/a": to("/open"),
    "/b": to("/closed"),
    "/loop": to("/loop"),
    "/file": to("file:///notes"),
    "/open": typed("text/plain", "Hi"),
  });
  const beforeTool = ({ actions }) =>
    actions.some(({ url }) => url.endsWith("/closed")) ? { deny: "Denied." } : undefined;
  const { call } = await withTools({ features: [{ name: "guard", beforeTool }] });
  const get = async (path) => (await call("webfetch", { url: origin + path })).text;
  expect([await get("/a"), await get("/b")]).toEqual([`Redirected to ${origin}/open\n\nHi`, "Denied."]);
  expect(asked).not.toContain("/closed");
  expect(await get("/loop")).toContain("more than 10 times");
  expect(await get("/file")).toContain("not an http or https URL");
});

test("a public page cannot redirect to this machine", async () => {
  const { origin } = await site({});
  const fetch = vi.spyOn(globalThis, "fetch").mockImplementation(async () => Response.redirect(origin));
  onTestFinished(() => fetch.mockRestore());
  const { call } = await withTools();
  expect((await call("webfetch", { url: "https://docs.example" })).text).toContain("private network");
  expect(fetch).toHaveBeenCalledTimes(1);
});

test("long pages come in parts, and what cannot be read says why", async () => {
  const { origin, server } = await site({
    "/long": typed("text/plain", `${"a".repeat(36_000)}rest`),
    "/huge": [200, { "content-encoding": "gzip" }, gzipSync("a".repeat(6_000_000))],
    "/pdf": typed("application/pdf", "%PDF"),
  });
  const { call } = await withTools();
  const get = async (path, offset) => (await call("webfetch", { url: origin + path, offset })).text;
  expect(await get("/long")).toMatch(/Go on with offset 36000\.$/);
  let requests = 0;
  server.on("request", () => requests++);
  expect([await get("/long", 36_000), requests]).toEqual(["rest", 0]);
  expect([await get("/long", 36_000), requests]).toEqual(["rest", 1]);
  await get("/long");
  await get("/long");
  expect(requests).toBe(3);
  expect(await get("/huge")).toContain("larger than 5 MB");
  expect(await get("/pdf")).toContain("not text (application/pdf)");
  expect(await call("webfetch", { url: `${origin}/gone` })).toMatchObject({
    failed: true,
    text: `HTTP 404 from ${origin}/gone\nNo such page`,
  });
  server.removeAllListeners("request").on("request", ({ socket }) => socket.destroy());
  expect(await get("/long")).toContain(`Cannot fetch ${origin}/long: `);
});
